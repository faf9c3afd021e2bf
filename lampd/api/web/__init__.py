"""HTTP and WebSocket: parse, call the pipeline, present."""
