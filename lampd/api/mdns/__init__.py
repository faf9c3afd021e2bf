"""Announces the lamp on the home network."""
