"""Who wrote a text: one language model per author, on several views of the same tokens."""
