"""Fetches, converts and runs Whisper on the CPU."""
