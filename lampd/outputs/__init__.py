"""Frames out."""
