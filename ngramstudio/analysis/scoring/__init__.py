"""A score for every line, record, sentence, word or token, and choosing texts by it."""
