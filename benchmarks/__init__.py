"""Holds the soak and the growth runs, beside the cases that `lampd bench` uses."""
