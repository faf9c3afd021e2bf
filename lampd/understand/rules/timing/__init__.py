"""Reads requests about timers, alarms and times."""
