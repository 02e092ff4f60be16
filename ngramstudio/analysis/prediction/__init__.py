"""What a model expects after a text, why, and how well it predicts a whole one."""
