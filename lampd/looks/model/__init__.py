"""Asks the lamp model for a program, and repairs its answer."""
