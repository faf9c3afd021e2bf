"""Holds the NPU in a separate process, as some HailoRT calls keep the GIL and may never return."""
