"""The Textbook workspace."""
