"""Runs Whisper on a Hailo NPU. Only `worker/`, a process of its own, touches HailoRT."""
