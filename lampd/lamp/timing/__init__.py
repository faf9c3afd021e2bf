"""Timers and alarms, and what requests and passing time do to them."""
