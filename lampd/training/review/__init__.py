"""Labels requests by what they ask for: the nearest examples vote, then a model decides."""
