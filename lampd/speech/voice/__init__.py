"""Turns text into speech, with Piper in a process of its own or with a Wyoming server."""
