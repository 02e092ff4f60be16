"""The order of a dictionary: the language's own, or else with case and accents folded."""

import ctypes
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from ngramstudio.base.alphabet import folded
from ngramstudio.base.arrays import Ints, inverse
from ngramstudio.base.lazy import remembered
from ngramstudio.corpus.options import TextOptions
from ngramstudio.corpus.packed_words import PackedWords, batches
from ngramstudio.corpus.vocabulary import Vocabulary

_LOCALES = {"hbs": "hr"}


def dictionary_ranks(vocabulary: Vocabulary, options: TextOptions) -> Ints:
    """Each id's place in the order in which words are listed for people."""
    language, known = collation_of(options), vocabulary.dictionary_ranks
    if language not in known:
        known[language] = _ranks(vocabulary, language)
    return known[language]


def collation_of(options: TextOptions) -> str:
    """The language whose order applies, if any."""
    return options.language or ("tr" if options.case == "turkish" else "")


@remembered
def _ranks(vocabulary: Vocabulary, language: str) -> Ints:
    sort_keys = _collator(language) if language else _folded
    keys = PackedWords.of(map(sort_keys, batches(vocabulary.words)))
    return inverse(keys.order(vocabulary.alphabetical))


def _folded(words: list[str]) -> list[str]:
    return folded("\n".join(words)).split("\n")


@cache
def _collator(language: str) -> Callable[[list[str]], list[str]]:
    """icu4py wraps no collator, but its wheels bring ICU's library, which has them."""
    import icu4py

    package = Path(icu4py.__file__).parent
    bundled = [*package.parent.glob("icu4py.libs/*"), *package.glob(".dylibs/*")]
    paths = [path for path in bundled if re.search("icui18n|icuin", path.name)]
    if not paths:
        return _folded
    library, version = ctypes.CDLL(str(paths[0])), icu4py.icu_version.partition(".")[0]
    open_, sort_key = library[f"ucol_open_{version}"], library[f"ucol_getSortKey_{version}"]
    open_.restype = ctypes.c_void_p
    collator = ctypes.c_void_p(
        open_(_LOCALES.get(language, language).encode(), ctypes.byref(ctypes.c_int()))
    )

    def sort_keys(words: list[str]) -> list[str]:
        keys, key = [], ctypes.create_string_buffer(256)  # longer keys are cut short
        for word in words:
            utf16 = word.encode("utf-16-le")
            size = sort_key(collator, utf16, len(utf16) // 2, key, len(key))
            keys.append(key.raw[:size].hex())
        return keys

    return sort_keys
