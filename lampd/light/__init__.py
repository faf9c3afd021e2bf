"""Programs, and the frames they make. No I/O and no clock: time is an argument."""
