"""Makes the lamp heard, and has the panel answer when it cannot be."""
