"""Analyses the sound in the room for light that follows music."""
