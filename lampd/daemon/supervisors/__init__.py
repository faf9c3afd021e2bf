"""Each supervisor starts a part, reports its health and retries it."""
