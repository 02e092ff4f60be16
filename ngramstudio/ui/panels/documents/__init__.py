"""Panels that show what was read, and how."""
