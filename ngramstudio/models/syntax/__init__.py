"""Models that predict a word from hidden tags and partial parses (Chelba and Jelinek 2000)."""
