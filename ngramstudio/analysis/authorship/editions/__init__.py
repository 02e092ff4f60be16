"""What belongs to a text's edition and not to its writer: finding it, and leaving it out."""
