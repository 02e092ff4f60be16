"""The tables that textbooks print, from a text or from pasted counts."""
