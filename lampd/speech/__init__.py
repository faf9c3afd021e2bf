"""Turns sound into text: the microphone, the wake word and the recognisers."""
