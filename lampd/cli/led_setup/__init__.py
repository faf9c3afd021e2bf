"""``lampd setup leds`` finds WLED devices, and names them in the settings file."""
