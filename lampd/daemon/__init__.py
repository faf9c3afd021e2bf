"""The running lamp: clocks, threads, and the order of the stages."""
