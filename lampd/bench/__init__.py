"""Measures lampd on the machine that it is installed on. The daemon never imports it."""
