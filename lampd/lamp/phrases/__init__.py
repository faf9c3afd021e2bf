"""The owner's own words: phrases that were taught, and those that were learnt from a correction."""
