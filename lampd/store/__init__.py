"""Stores the lamp's state and the journal of requests in SQLite."""
