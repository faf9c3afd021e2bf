"""The ways in from outside: HTTP, WebSocket, the page, MQTT and ``import lampd``."""
