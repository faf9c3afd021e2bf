"""Loads and runs the small linear classifiers that `lampd train` makes."""
