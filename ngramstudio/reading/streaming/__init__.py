"""Reading texts a batch at a time, in constant memory."""
