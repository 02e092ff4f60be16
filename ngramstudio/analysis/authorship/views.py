"""Ways of looking at the same tokens. Each is a stream with a model of its own for each author."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from ngramstudio.analysis.authorship.material import Material
from ngramstudio.analysis.authorship.passages import only
from ngramstudio.analysis.authorship.scoring import fresh
from ngramstudio.analysis.authorship.vocabulary import SharedVocabulary
from ngramstudio.base.arrays import offsets, ranges, run_sums
from ngramstudio.base.errors import InputError
from ngramstudio.base.lazy import remembered
from ngramstudio.corpus import BOS, EOS, UNK, Stream, Vocabulary
from ngramstudio.corpus.vocabulary import SPACE
from ngramstudio.models import Estimator, make_estimator

_KNESER_NEY = make_estimator("kneser-ney", {"discount": 0.75})
_IDEOGRAPHS = "\u2e80"  # from here on, one character is a syllable or a morpheme
_NEW_CHARACTER = "<new>"


@dataclass(frozen=True)
class FeatureView:
    name: str
    title: str
    description: str
    build: Callable[[SharedVocabulary], Stream]
    order: int
    weight: float  # before the known texts have their say
    topical: bool  # whether it sees content words
    estimator: Estimator | None = _KNESER_NEY  # with none, its n-grams are given weights
    sees_rare_words: bool = False
    skips_repeats: bool = False  # an n-gram that was scored a moment ago is not scored again
    separator: str = " "  # between its tokens, when they are written out

    @property
    def method(self) -> str:
        return self.estimator.title if self.estimator else "a linear discriminant"


def _words(shared: SharedVocabulary) -> Stream:
    return shared.stream


def _vocabulary(shared: SharedVocabulary) -> Stream:
    stream = shared.stream
    return only(stream, fresh(stream.ids, len(stream.vocabulary)))


def _endings(shared: SharedVocabulary) -> Stream:
    def ending(word: str) -> str:
        return "…" + word[-1 if word[-1] >= _IDEOGRAPHS else -2 :]

    return shared.masked(shared.commonest(150), ending)


def _skeleton(shared: SharedVocabulary) -> Stream:
    return shared.masked(shared.commonest(30))


def _punctuation(shared: SharedVocabulary) -> Stream:
    return shared.masked(shared.kept & ~shared.material.lexical)


def _function_words(shared: SharedVocabulary) -> Stream:
    common = shared.commonest(100)
    return only(shared.masked(common), common[shared.ids])


def _tags(shared: SharedVocabulary) -> Stream:
    stream = shared.material.stream
    return stream.on_layer("tag" if "tag" in stream.tokens.layers else "pos")


def _letters(shared: SharedVocabulary) -> Stream:
    ids = np.where(shared.ordinary | (shared.ids <= EOS), shared.ids, np.int32(UNK))
    words = replace(shared.material.stream, ids=ids)
    return _spelled(shared, only(words, fresh(ids, len(shared.words))))


def _characters(shared: SharedVocabulary) -> Stream:
    ids = np.where(shared.ordinary | (shared.ids <= EOS), shared.ids, np.int32(UNK))
    return _spelled(shared, replace(shared.material.stream, ids=ids))


def _spelled(shared: SharedVocabulary, words: Stream) -> Stream:
    spellings = [SPACE] * (UNK + 1) + [word + SPACE for word in shared.spellings[UNK + 1 :]]
    sizes = np.array([len(spelling) for spelling in spellings], np.int32)
    points = np.frombuffer("".join(spellings).encode("utf-32-le"), "<u4")
    uses = np.bincount(points, np.repeat(shared.counts, sizes))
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


WORDS = FeatureView(
    "words",
    "Words",
    "trigrams of words and punctuation",
    _words,
    order=3,
    weight=3.6,
    topical=True,
    sees_rare_words=True,
    skips_repeats=True,
)
VIEWS = (
    WORDS,
    FeatureView(
        "vocabulary",
        "Vocabulary",
        "single words, each counted once in 500 tokens",
        _vocabulary,
        order=1,
        weight=2.2,
        topical=True,
        estimator=make_estimator("laplace", {}),
        sees_rare_words=True,
    ),
    FeatureView(
        "frequencies",
        "Frequencies",
        "single words and marks, at every use",
        _words,
        order=1,
        weight=0.2,
        topical=True,
        sees_rare_words=True,
    ),
    FeatureView(
        "letters",
        "Letters",
        "character 4-grams of the words, each word counted once in 500 tokens",
        _letters,
        order=4,
        weight=1.9,
        topical=True,
        separator="",
    ),
    FeatureView(
        "characters",
        "Characters",
        "the commonest runs of 1 to 5 characters, across words, weighted to tell the authors apart",
        _characters,
        order=5,
        weight=2.7,
        topical=True,
        estimator=None,
        separator="",
    ),
    FeatureView(
        "endings",
        "Endings",
        "trigrams in which all but the 150 commonest tokens are cut to their last two letters",
        _endings,
        order=3,
        weight=1.5,
        topical=False,
        skips_repeats=True,
    ),
    FeatureView(
        "skeleton",
        "Skeleton",
        "4-grams in which all but the 30 commonest tokens are masked",
        _skeleton,
        order=4,
        weight=1.3,
        topical=False,
    ),
    FeatureView(
        "function-words",
        "Function words",
        "skip-grams: pairs of the 100 commonest tokens, whatever lies between them",
        _function_words,
        order=2,
        weight=1.3,
        topical=False,
    ),
    FeatureView(
        "punctuation",
        "Punctuation",
        "5-grams in which every word is masked",
        _punctuation,
        order=5,
        weight=1.3,
        topical=False,
    ),
    TAGS := FeatureView(
        "tags", "Tags", "trigrams of parts of speech", _tags, order=3, weight=1.6, topical=False
    ),
)


@remembered
def views_of(material: Material) -> tuple[FeatureView, ...]:
    """Those that this material can be seen in. Tags count only if every document has them."""
    tokens = material.stream.tokens
    for name in "tag", "pos":
        if name in tokens.layers:
            untagged = run_sums(tokens.layers[name].having("_"), tokens.document_bounds)
            if (2 * untagged < np.diff(tokens.document_bounds)).all():
                return VIEWS
            break
    return tuple(view for view in VIEWS if view is not TAGS)


def views_except(names: Iterable[str]) -> tuple[str, ...]:
    """The names of all the other views."""
    wanted, known = set(names), [view.name for view in VIEWS]
    if not wanted or not wanted <= set(known):
        raise InputError(f"Choose one or more views from: {', '.join(known)}.")
    return tuple(name for name in known if name not in wanted)
