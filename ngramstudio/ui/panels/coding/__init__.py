"""Sorting concordance lines by hand, and counting their labels."""
