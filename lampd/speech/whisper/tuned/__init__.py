"""Runs our tuned Whisper on ONNX Runtime, with a search that knows what is said to a lamp."""
