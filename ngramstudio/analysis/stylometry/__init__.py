"""Documents compared by their commonest words: Delta, its maps and trees, and Zeta."""
