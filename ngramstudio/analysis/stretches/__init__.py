"""Stretches of any length that a text shares with a corpus."""
