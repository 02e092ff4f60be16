"""The panels of the Explore workspace."""
