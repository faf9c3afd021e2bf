"""Turns a stream of sound into requests, by deciding what is for the lamp and when it ends."""
