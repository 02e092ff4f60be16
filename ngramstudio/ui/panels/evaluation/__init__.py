"""Comparing models, and reading a text through their eyes."""
