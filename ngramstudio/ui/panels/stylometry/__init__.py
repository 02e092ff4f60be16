"""Delta's maps and trees, its arithmetic, and Zeta."""
