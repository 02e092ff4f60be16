"""Merging two or more models, comparing two, pruning one, and listing its n-grams."""
