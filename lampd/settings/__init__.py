"""The settings, and how they are read."""

from lampd.settings.loading import load_settings
from lampd.settings.values import Settings, is_loopback

__all__ = ["Settings", "is_loopback", "load_settings"]
