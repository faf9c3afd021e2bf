"""Looks after the parts that may be missing: it starts them, reports on them and retries them."""
