"""The panels of the Trends workspace."""
