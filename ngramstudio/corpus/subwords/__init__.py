"""Pieces of words, as a SentencePiece model or a tokenizer.json cuts them."""
