"""What may come next, and the arithmetic behind it."""
