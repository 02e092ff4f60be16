"""Text that comes as words and sentences, with labels such as tags and lemmas."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from ngramstudio.reading.parts import FilePart

NO_LABEL = "_"
FULL_STOPS = frozenset([".", "!", "?", "…", "...", "。", "！", "？", "।", "؟"])
Row = Sequence[str]  # a word, then its labels

_UNIVERSAL_TAG = re.compile(
    "ADJ|ADP|ADV|AUX|[CS]?CONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PRT|PUNCT|SPACE|SYM|VERB|[X._]"
)
_CLOSERS = FULL_STOPS | {"''", "”", "’", "»", ")", "]", "」", "』", "-RRB-"}
_SPACE_IN_WORD = re.compile("[\x00-\x08\x0a- \x85\u2028\u2029\ufeff]")
_SPAN_LABEL = re.compile(r"O|[BIES]-\S+")  # chunks and named entities
_TAG_AFTER_LEMMA = re.compile(r"-[a-z]$")  # Sketch Engine's goose-n
_LEMMAS_LIKE_WORDS = 0.3  # at least this share of words are their own lemmas


def annotated(
    sentences: Iterable[Sequence[Row]], names: Sequence[str], metadata: Mapping[str, str]
) -> FilePart:
    """Lay out the words and each layer as `Document` holds them. Empty layers are left out."""
    columns: list[list[str]] = [[] for _ in range(1 + len(names))]
    for rows in filter(None, sentences):
        cells = zip_longest(*rows, fillvalue="")
        for column, labels in zip(columns, _padded(cells, len(rows)), strict=False):
            column.append(spaced(labels))
    text = "\n\n".join(columns[0])
    layers = {
        name: " ".join(column)
        for name, column in zip(names, columns[1:], strict=True)
        if any(labels.strip(f"{NO_LABEL} ") for labels in column)
    }
    if "lemma" in layers and "lempos" in layers:
        del layers["lempos"]
    elif "lempos" in layers:
        layers["lemma"] = " ".join(map(_without_tag, layers.pop("lempos").split(" ")))
    if "tag" in layers:
        layers.setdefault("pos", layers["tag"])
    return FilePart(text, metadata, layers)


def spaced(labels: Sequence[str]) -> str:
    """Put single spaces between labels, and leave no other that would seem to part them."""
    line = "\t".join(labels if all(labels) else (label or NO_LABEL for label in labels))
    return _SPACE_IN_WORD.sub("\xa0", line).replace("\t", " ")


def column_names(sample: Sequence[Row]) -> list[str]:
    """Tell from their values what the columns after the word hold, where a file does not say."""
    words, *columns = zip_longest(*sample, fillvalue=NO_LABEL)
    names: list[str] = []
    for number, labels in enumerate(columns, 2):
        fitting = (name for name in _possible_names(words, labels) if name not in names)
        names.append(next(fitting, f"column{number}"))
    return names


def split_at_full_stops(rows: Sequence[Row]) -> Iterable[Sequence[Row]]:
    """Cut words into sentences, where the file marks none."""
    start, ending, quoting = 0, False, False
    for at, (word, *_) in enumerate(rows):
        if ending and word not in _CLOSERS and not (word == '"' and quoting):
            yield rows[start:at]
            start, ending = at, False
        ending = ending or word in FULL_STOPS
        quoting ^= word == '"'
    yield rows[start:]


def _possible_names(words: Sequence[str], labels: Sequence[str]) -> list[str]:
    def like_words(lemmas: Iterable[str]) -> bool:
        pairs = [pair for pair in zip(words, lemmas, strict=True) if pair[0].isalpha()]
        same = sum(word.casefold() == lemma.casefold() for word, lemma in pairs)
        return same > _LEMMAS_LIKE_WORDS * len(pairs)

    distinct = set(labels)
    if like_words(labels):
        return ["lemma"]
    if like_words(map(_without_tag, labels)):
        return ["lempos"]
    if not any(map(str.isalpha, "".join(distinct))):
        return []
    if all(map(_SPAN_LABEL.fullmatch, distinct)):
        return ["chunk", "entity"] if "B-NP" in distinct or "I-NP" in distinct else ["entity"]
    if 2 * sum("=" in label for label in distinct) > len(distinct):
        return ["feats"]
    if "root" in distinct or "ROOT" in distinct:
        return ["deprel"]
    return ["pos", "tag"] if all(map(_UNIVERSAL_TAG.fullmatch, distinct)) else ["tag"]


def _without_tag(lemma: str) -> str:
    return _TAG_AFTER_LEMMA.sub("", lemma) or lemma


def _padded(columns: Iterable[Sequence[str]], length: int) -> Iterable[Sequence[str]]:
    yield from columns
    while True:
        yield [NO_LABEL] * length
