"""Tunes Whisper for the lamp: synthesises speech, puts it in rooms, and trains adapters."""
