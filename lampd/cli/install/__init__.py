"""Installs lampd as a systemd service."""
