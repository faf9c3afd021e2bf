"""Holds the lamp's state, and works out what each action does to it, with no I/O or clock."""
