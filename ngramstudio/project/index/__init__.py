"""An index on disk: a corpus of any size, as a folder of arrays that are mapped into memory."""
