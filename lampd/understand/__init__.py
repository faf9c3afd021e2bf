"""Works out what a request means, and whether it follows up on the last."""
