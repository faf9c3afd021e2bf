"""Sends frames to LED devices, and draws them as images of the lamp."""
