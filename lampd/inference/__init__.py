"""Runs other people's models: Ollama, the sentence encoder, and their downloads."""
