"""Joins the sound in the room to the light that follows it."""
