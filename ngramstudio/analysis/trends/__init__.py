"""How a corpus changes along a field: frequencies, risers and fallers, and cross-entropy."""
