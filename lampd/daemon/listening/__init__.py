"""A stream of sound in, requests to the pipeline out: who is addressed, and when they are done."""
