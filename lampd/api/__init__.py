"""Lets the outside world in, by HTTP, WebSocket, the page, MQTT and ``import lampd``."""
