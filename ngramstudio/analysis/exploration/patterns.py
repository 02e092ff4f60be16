"""Typed patterns such as `as * as`, `un*`, `is|was`, `not *{0,3} but` and `/colou?rs?/`."""

import fnmatch
import math
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, product
from typing import Any

import numpy as np

from ngramstudio.base.arrays import Flags
from ngramstudio.base.errors import InputError
from ngramstudio.base.lazy import remembered
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import TextOptions, Vocabulary
from ngramstudio.corpus.typed import read_ngram
from ngramstudio.corpus.vocabulary import MARKERS, SPACE
from ngramstudio.corpus.word_rules import ELIDED

Slot = Flags | None  # per word id, whether it fits; None is any word
Pattern = list[list[Slot]]  # each way to fill the gaps, shortest first; empty if there is no token

_LONGEST_GAP, _MOST_VARIANTS = 20, 200
_LONGEST_EXPRESSION, _MOST_COPIES = 500, 10_000
_PATIENCE = 1.0  # seconds for an expression to decide on one word
_BATCH = 200  # words between two looks at Cancel

_ESCAPE = re.compile(r"\\([*?|/{])")
_WILDCARD = re.compile(r"(?<!\\)(\*|\?(?=\?*[\w*]))")  # a final ? is a question mark
_ADDRESS_SIGN = re.compile(r"@|://|^www\.")
_BAR = re.compile(r"(?<!\\)\|")
_REPEATED = re.compile(r"(.+)(?<!\\)\{(\d{1,9})(?:,(\d{1,9}))?\}")
_CHARACTER_PIECE = re.compile(
    r"((?<!\\)(?:/[^/\s]+/|\*)(?:\{\d+(?:,\d+)?\})?|</?s>|<unk>|[\s␣]+)"  # or else plain letters
)


@dataclass(frozen=True)
class _Test:
    """The words that start with `prefix` and pass `fits`; without `fits`, that word alone."""

    prefix: str
    fits: Callable[[str], Any] | None = None


_Term = tuple[_Test, ...] | None  # one token that passes any of these; None is any word
_Variant = tuple[_Term, ...]


def read_pattern(
    text: str, vocabulary: Vocabulary, options: TextOptions, progress: Progress = SILENT
) -> Pattern:
    """Panels ask for one pattern together, so they share the result. Do not change it."""
    return _pattern(vocabulary, text, options, progress)


@remembered
def _pattern(
    vocabulary: Vocabulary, text: str, options: TextOptions, progress: Progress
) -> Pattern:
    slot = cache(partial(_slot, vocabulary, progress))
    return [list(map(slot, variant)) for variant in _parse(text, options)]


def pattern_length(text: str, options: TextOptions) -> int:
    """The fewest tokens that a match can have."""
    return min(map(len, _parse(text, options)), default=0)


def as_pattern(words: Iterable[str], options: TextOptions) -> str:
    """A pattern that matches just these tokens."""
    return options.tokeniser.spell(map(escaped, words))


def escaped(word: str) -> str:
    return re.sub(r"[*?|{]|^/", r"\\\g<0>", word)


def _parse(text: str, options: TextOptions) -> list[_Variant]:
    by_character = options.tokeniser.by_character
    variants: list[_Variant] = [()]
    for piece in filter(None, _CHARACTER_PIECE.split(text)) if by_character else text.split():
        if by_character and not piece.replace(SPACE, "").strip():
            variants = _joined(variants, [((_Test(SPACE),),)])
        else:
            variants = _joined(variants, _repetitions(piece, options))
    return sorted(filter(None, variants), key=len)


def _joined(heads: list[_Variant], tails: list[_Variant]) -> list[_Variant]:
    if len(heads) * len(tails) > _MOST_VARIANTS:
        raise InputError("This pattern can match in too many ways. Use fewer or shorter gaps.")
    return list(dict.fromkeys(head + tail for head, tail in product(heads, tails)))


def _repetitions(piece: str, options: TextOptions) -> list[_Variant]:
    if not (repeated := _REPEATED.fullmatch(piece)):
        return _alternatives(piece, options)
    least, most = int(repeated[2]), int(repeated[3] or repeated[2])
    if not least <= most <= _LONGEST_GAP:
        raise InputError(
            f"Write a gap like *{{0,3}}: the fewest, then the most, up to {_LONGEST_GAP}."
        )
    once = _alternatives(repeated[1], options)
    runs: list[list[_Variant]] = [[()]]
    for _ in range(most):
        runs.append(_joined(runs[-1], once))
    return list(chain.from_iterable(runs[least:]))


def _alternatives(piece: str, options: TextOptions) -> list[_Variant]:
    if len(piece) > 2 and piece[0] == piece[-1] == "/":
        return [((_expression(piece[1:-1], options),),)]
    choices = [choice for choice in _BAR.split(piece) if choice] or [piece]
    variants = [tuple(_terms(choice, options)) for choice in choices]
    single = [variant[0] for variant in variants if len(variant) == 1]
    if len(single) < 2:
        return variants
    merged = None if None in single else tuple(test for term in single for test in term or ())
    return [(merged,), *(variant for variant in variants if len(variant) > 1)]


def _terms(text: str, options: TextOptions) -> Iterator[_Term]:
    if text == "*":
        yield None
    elif options.tokeniser.by_character or not _WILDCARD.search(text):
        text = _ESCAPE.sub(r"\1", text)
        for word in (text,) if text in MARKERS else read_ngram(text, options):
            yield (_Test(word),)
    elif len(parts := _word_parts(text, options)) > 1:
        for part in parts:
            yield from _terms(part, options)
    else:
        yield (_glob(options.tokeniser.plain_spelling(text)),)


def _word_parts(text: str, options: TextOptions) -> list[str]:
    """A piece with wildcards, cut where the text would be: at hyphens and after elision."""
    if options.tokeniser.as_written or (options.addresses and _ADDRESS_SIGN.search(text)):
        return [text]
    elided, apostrophe, rest = text.replace("’", "'").partition("'")
    if options.elision and rest and elided.lower() in ELIDED:
        return [elided + apostrophe, rest]
    return [text] if options.hyphens else list(filter(None, re.split("(-)", text)))


def _glob(text: str) -> _Test:
    parts = _WILDCARD.split(text)  # letters and wildcards in turn
    prefix = _ESCAPE.sub(r"\1", parts[0])
    parts[::2] = [re.sub(r"[*?\[]", r"[\g<0>]", _ESCAPE.sub(r"\1", part)) for part in parts[::2]]
    return _Test(prefix, re.compile(fnmatch.translate("".join(parts))).match)


def _expression(source: str, options: TextOptions) -> _Test:
    import regex  # unlike `re`, it can give up, and lets other threads run meanwhile

    if len(source) > _LONGEST_EXPRESSION or _unrolled(source) > _MOST_COPIES:
        raise InputError("This regular expression is too large. Shorten it, or lower its repeats.")
    try:
        flags = 0 if options.case == "keep" else regex.IGNORECASE
        compiled = regex.compile(source, flags, cache_pattern=False)
    except Exception as error:  # besides its own error, the parser lets out several built-in ones
        raise InputError(f"/{source}/ is not a regular expression: {error}.") from None

    def fits(word: str) -> Any:
        try:
            return compiled.fullmatch(word, concurrent=True, timeout=_PATIENCE)
        except (TimeoutError, MemoryError, RuntimeError):
            raise InputError(f"/{source}/ takes too long. Avoid repeats inside repeats.") from None

    return _Test("", fits)


def _unrolled(source: str) -> int:
    """At most how many copies of one part compiling makes. That cannot be timed out."""
    return math.prod(int(n) + 1 for n in re.findall(r"\{(\d+)", source)) << source.count(")+")


def _slot(vocabulary: Vocabulary, progress: Progress, term: _Term) -> Slot:
    if term is None:
        return None
    flags, words = np.zeros(len(vocabulary), np.bool_), vocabulary.words
    for test in term:
        if test.fits is None:
            flags[[vocabulary.id(test.prefix)] * (test.prefix in vocabulary)] = True
            continue
        ids = vocabulary.starting_with(test.prefix) if test.prefix else np.arange(len(words))
        ids = ids[ids >= len(MARKERS)]
        for at in range(0, len(ids), _BATCH):
            progress.check()
            flags[[id_ for id_ in ids[at : at + _BATCH].tolist() if test.fits(words[id_])]] = True
    return flags
