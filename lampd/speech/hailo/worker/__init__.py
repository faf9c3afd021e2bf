"""The process that holds the NPU. Some HailoRT calls keep the GIL and may never return."""
