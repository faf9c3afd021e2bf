"""Serves the lamp over HTTPS too, which a phone's browser demands before it opens a microphone."""
