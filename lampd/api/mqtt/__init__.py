"""Home Assistant's way in."""
