"""Ways of looking at the same tokens. Each is a stream with a model of its own for each author."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from ngramstudio.analysis.authorship.lexicon import SharedVocabulary
from ngramstudio.analysis.authorship.scoring import fresh
from ngramstudio.base.arrays import Flags, Ints, offsets, ranges
from ngramstudio.base.errors import InputError
from ngramstudio.corpus import BOS, EOS, UNK, Stream, Vocabulary
from ngramstudio.corpus.vocabulary import SPACE
from ngramstudio.models import Estimator, make_estimator

_KNESER_NEY = make_estimator("kneser-ney", {"discount": 0.75})
_IDEOGRAPHS = "\u2e80"  # from here on, one character is a syllable or a morpheme
_NEW_CHARACTER = "<new>"


@dataclass(frozen=True)
class View:
    name: str
    title: str
    description: str
    build: Callable[[SharedVocabulary], Stream]
    order: int
    weight: float  # before the known texts have their say
    spread: float  # the usual deviation of its scores, for when there is no cohort to measure it
    topical: bool  # whether it sees content words
    estimator: Estimator = _KNESER_NEY
    skips_repeats: bool = False  # an n-gram that was scored a moment ago is not scored again


def _words(lexicon: SharedVocabulary) -> Stream:
    return lexicon.stream


def _vocabulary(lexicon: SharedVocabulary) -> Stream:
    stream = lexicon.stream
    return _only(stream, fresh(stream.ids, len(stream.vocabulary)))


def _endings(lexicon: SharedVocabulary) -> Stream:
    def ending(word: str) -> str:
        return "…" + word[-1 if word[-1] >= _IDEOGRAPHS else -2 :]

    return lexicon.masked(lexicon.commonest(150), ending)


def _skeleton(lexicon: SharedVocabulary) -> Stream:
    return lexicon.masked(lexicon.commonest(30))


def _punctuation(lexicon: SharedVocabulary) -> Stream:
    return lexicon.masked(lexicon.kept & ~lexicon.material.lexical)


def _function_words(lexicon: SharedVocabulary) -> Stream:
    common = lexicon.commonest(100)
    return _only(lexicon.masked(common), common[lexicon.ids])


def _letters(lexicon: SharedVocabulary) -> Stream:
    ids = np.where(lexicon.ordinary | (lexicon.ids <= EOS), lexicon.ids, np.int32(UNK))
    words = _only(replace(lexicon.material.stream, ids=ids), fresh(ids, len(lexicon.words)))
    spellings = [SPACE] * (UNK + 1) + [word + SPACE for word in lexicon.words[UNK + 1 :]]
    sizes = np.array([len(spelling) for spelling in spellings], np.int32)
    points = np.frombuffer("".join(spellings).encode("utf-32-le"), "<u4")
    uses = np.bincount(points, np.repeat(lexicon.counts, sizes))
    alphabet = np.flatnonzero(uses)
    symbols, table = list(map(chr, alphabet.tolist())), np.full(len(uses), UNK, np.int32)
    if uses[ord(_IDEOGRAPHS) :].sum() > uses.sum() / 3:
        # New characters are common here. As UNK they would favour whoever has most masked names.
        table[:] = len(symbols) + UNK + 1
        symbols.append(_NEW_CHARACTER)
    table[alphabet] = np.arange(len(alphabet)) + UNK + 1
    letters = table[points]
    letters[: UNK + 1] = BOS, EOS, UNK
    starts, lengths = offsets(sizes).astype(np.int32)[words.ids], sizes[words.ids]
    return replace(
        words,
        vocabulary=Vocabulary(symbols),
        ids=letters[ranges(starts, starts + lengths)],
        origin=np.repeat(words.origin, lengths),
        bounds=offsets(lengths)[words.bounds],
    )


def _only(stream: Stream, chosen: Flags) -> Stream:
    """Without the other tokens; what was apart is now adjacent."""
    at: Ints = np.flatnonzero(chosen | (stream.ids <= EOS))
    bounds = np.searchsorted(at, stream.bounds)
    return replace(stream, ids=stream.ids[at], origin=stream.origin[at], bounds=bounds)


WORDS = View(
    "words",
    "Words",
    "trigrams of words and punctuation",
    _words,
    order=3,
    weight=3.6,
    spread=0.13,
    topical=True,
    skips_repeats=True,
)
VIEWS = (
    WORDS,
    View(
        "vocabulary",
        "Vocabulary",
        "single words, each counted once in 500 tokens",
        _vocabulary,
        order=1,
        weight=2.6,
        spread=0.07,
        topical=True,
        estimator=make_estimator("laplace", {}),
    ),
    View(
        "frequencies",
        "Frequencies",
        "single words and marks, at every use",
        _words,
        order=1,
        weight=0.2,
        spread=0.08,
        topical=True,
    ),
    View(
        "letters",
        "Letters",
        "character 4-grams of the words, each word counted once in 500 tokens",
        _letters,
        order=4,
        weight=1.9,
        spread=0.043,
        topical=True,
    ),
    View(
        "endings",
        "Endings",
        "trigrams in which all but the 150 commonest tokens are cut to their last two letters",
        _endings,
        order=3,
        weight=1.9,
        spread=0.09,
        topical=False,
        skips_repeats=True,
    ),
    View(
        "skeleton",
        "Skeleton",
        "4-grams in which all but the 30 commonest tokens are masked",
        _skeleton,
        order=4,
        weight=1.6,
        spread=0.07,
        topical=False,
    ),
    View(
        "function-words",
        "Function words",
        "skip-grams: pairs of the 100 commonest tokens, whatever lies between them",
        _function_words,
        order=2,
        weight=1.6,
        spread=0.1,
        topical=False,
    ),
    View(
        "punctuation",
        "Punctuation",
        "5-grams in which every word is masked",
        _punctuation,
        order=5,
        weight=1.3,
        spread=0.035,
        topical=False,
    ),
)


def views_named(names: Iterable[str] | None) -> tuple[View, ...]:
    """In their standard order; all of them for None."""
    if names is None:
        return VIEWS
    wanted, known = set(names), [view.name for view in VIEWS]
    if not wanted or not wanted <= set(known):
        raise InputError(f"Choose one or more views from: {', '.join(known)}.")
    return tuple(view for view in VIEWS if view.name in wanted)
