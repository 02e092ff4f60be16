"""Did this person write it? Likelihood ratios against a background of other writers."""
