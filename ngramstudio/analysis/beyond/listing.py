"""What the lists of findings share: a word to look for, and a count of what was found."""

from ngramstudio.base.formatting import plural
from ngramstudio.corpus import TextOptions
from ngramstudio.corpus.typed import read_word


def typed_word(text: str, options: TextOptions) -> str:
    """As the corpus spells it."""
    return read_word(text, options) or text.strip()


def counted(total: int, listed: int, noun: str) -> str:
    """How many were found, and how many of them are in the table."""
    found = plural(total, noun)
    return f"{found}; the first {listed:,} are listed" if listed < total else found
