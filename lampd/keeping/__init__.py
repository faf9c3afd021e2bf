"""Keeps the lamp across restarts."""
