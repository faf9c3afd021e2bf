"""Keeps timers and alarms, and works out what requests and passing time do to them."""
