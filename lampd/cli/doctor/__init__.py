"""Finds what is wrong with an installation. It downloads nothing and changes nothing."""
