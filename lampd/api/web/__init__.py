"""Serves HTTP and WebSocket clients: each route parses its input, calls the daemon and replies."""
