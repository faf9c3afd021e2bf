class HailoRTStatusException(Exception):
    """The extension's own: no HailoRTException, and its text is the bare status."""
