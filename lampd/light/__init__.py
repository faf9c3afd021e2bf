"""Defines light programs and renders their frames. It has no I/O and no clock."""
