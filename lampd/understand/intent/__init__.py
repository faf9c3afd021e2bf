"""Decides whether a request adjusts what is showing (FOLLOWUP) or asks for something NEW."""
