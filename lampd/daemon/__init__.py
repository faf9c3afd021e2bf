"""Runs the lamp: it owns the clocks and threads, and takes each request through the stages."""
