"""Frequency lists, concordances, collocates, keywords, dispersion and the overview."""
