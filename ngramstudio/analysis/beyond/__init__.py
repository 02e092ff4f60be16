"""The tables of what an n-gram model cannot see, and of the mixture that adds it."""
