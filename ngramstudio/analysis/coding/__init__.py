"""Concordance lines sorted by hand: their labels and notes, and the counts of those."""
