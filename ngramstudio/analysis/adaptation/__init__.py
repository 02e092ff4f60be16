"""Fitting a model to a job: merging it with another, comparing the two, and making it smaller."""
