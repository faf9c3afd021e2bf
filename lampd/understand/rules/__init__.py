"""Reads a request by rules on its words."""
