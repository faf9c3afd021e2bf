"""The lamp's state, and what each action does to it. It has no I/O and no clock."""
