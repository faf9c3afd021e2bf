"""Connects the lamp to Home Assistant through an MQTT broker."""
