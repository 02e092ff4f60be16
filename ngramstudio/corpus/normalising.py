"""From a token as written to the word that is counted: what looks the same counts the same."""

import re
import unicodedata

from ngramstudio.corpus.vocabulary import BATCH, MARKERS

ESCAPED = {marker: "\\" + marker for marker in MARKERS[:2]}

APOSTROPHES = "’‘ʼ´`′＇"

# Soft hyphen, zero-width space, direction marks, word joiner, Arabic tatweel, emoji styles.
# The zero-width non-joiner stays, since Persian spelling needs it.
_INVISIBLE = "\xad\u200b\u200e\u200f\u061c\u2060\ufeff\u0640\ufe0e\ufe0f"
_INVISIBLE += "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_PLAIN = dict.fromkeys(_INVISIBLE, "") | dict.fromkeys(APOSTROPHES, "'")
_PLAIN |= {"ſ": "s", "\u2010": "-", "\u2011": "-"}
_PICTURES = "\u231a-\u23fa\u2600-\u27bf\u2b05-\u2b55\U0001f000-\U0001faff"  # mostly emoji
_PICTURE = re.compile(f"[{_PICTURES}]")
_NEEDLESS_JOINER = re.compile(f"\u200d(?![{_PICTURES}\u2194\u2195])")  # it makes one emoji of two
_LIGATURE = re.compile("[\u0132\u0133\ufb00-\ufdef\ufe70-\ufefc]")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_TURKISH_LETTERS = "ıİğĞ"
_TURKISH_WORD = re.compile(rf"\b(?=\w*I)(?=\w*[{_TURKISH_LETTERS}])\w+")
_TURKISH_SHARE = 0.15  # about a third of Turkish word types hold an ı


def is_word(token: str) -> bool:
    """Whether the token holds a letter, digit or emoji, unlike punctuation and other symbols."""
    return token.isalnum() or _LETTER_OR_DIGIT.search(token) is not None or is_emoji(token)


def is_emoji(token: str) -> bool:
    if not _PICTURE.match(token):
        return False
    import regex  # it knows Unicode's properties

    return regex.match(r"\p{Emoji}", token) is not None


def looks_turkish(forms: list[str]) -> bool:
    sample = forms[:BATCH]
    return sum("ı" in form for form in sample) > _TURKISH_SHARE * len(sample)


def fold_case(text: str, case: str) -> str:
    """The text in one of the cases that `TextOptions` names."""
    if case == "keep":
        return text
    if case == "upper":
        return text.upper()
    if case == "turkish":
        text = text.replace("I", "ı")
    elif any(letter in text for letter in _TURKISH_LETTERS):
        text = _TURKISH_WORD.sub(lambda word: word[0].replace("I", "ı"), text)
    return text.replace("İ", "i").lower()


def standard_letters(text: str) -> str:
    """The text without ligatures or invisible marks, and with one s, apostrophe and hyphen."""
    if text.isascii():
        return text.replace("`", "'")
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    for written, plain in _PLAIN.items():
        text = text.replace(written, plain)
    return unicodedata.normalize("NFC", _NEEDLESS_JOINER.sub("", text))
