"""Reads sound from a microphone or a file, and finds the speech and the wake word in it."""
