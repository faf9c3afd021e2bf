"""The small linear classifiers that `lampd train` makes."""
