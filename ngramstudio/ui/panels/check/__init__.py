"""The panel that checks a model for faults."""
