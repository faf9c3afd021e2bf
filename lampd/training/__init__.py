"""Offline work on the trained models. The daemon never imports it."""
