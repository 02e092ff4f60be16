"""Learning `Conventions` from text that came with its words."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ngramstudio.base.lazy import remembered
from ngramstudio.base.progress import SILENT
from ngramstudio.corpus.conventions import Conventions, folded
from ngramstudio.corpus.layers import CONTRACTION, LATER_PART, NO_LABEL, WORD
from ngramstudio.corpus.options import TextOptions
from ngramstudio.corpus.spans import chunks
from ngramstudio.corpus.tokenisers import Tokeniser
from ngramstudio.corpus.tokens import Tokens

_ENGLISH_ENDINGS = "n't", "'s", "'m", "'re", "'ve", "'ll", "'d"
_SAMPLE = 300_000  # tokens
_MOST = 300  # contractions, and wholes: a model's file lists them
_LEAST = 2  # occurrences, since a single one may be a slip
_MAY_BE_WHOLE = re.compile(r"[^\d\s]{2,12}")  # not dates, telephone numbers or ruled lines


def with_conventions(tokens: Tokens, options: TextOptions) -> TextOptions:
    """If all these documents came with their words: options that cut other text as they are cut."""
    if options.tokens != "words" or any(each.layers is None for each in tokens.documents):
        return options
    return replace(
        options,
        conventions=_learn(
            tokens, replace(options.for_words, case="keep", punctuation=True).tokeniser
        ),
    )


@remembered
def _learn(tokens: Tokens, tokeniser: Tokeniser) -> Conventions | None:
    """Where the text has both spellings, the commoner one wins."""
    words = _sample(tokens, WORD)
    counts = Counter(words)
    endings = tuple(
        ending
        for ending in _ENGLISH_ENDINGS
        if 2 * counts[ending] > sum(n for word, n in counts.items() if word.endswith(ending))
    )
    regular = Conventions(endings=endings)
    contractions: dict[str, tuple[str, ...]] = {}
    for (whole, *parts), count in _contractions(tokens, words).most_common():
        if count >= _LEAST and count > counts[whole]:
            contractions.setdefault(whole, tuple(parts))
    irregular = [
        (w, *parts) for w, parts in contractions.items() if [*parts] != regular.parts_of(w)
    ]
    found = Conventions(tuple(irregular[:_MOST]), endings, _wholes(words, counts, tokeniser))
    return None if found == Conventions() else found


def _sample(tokens: Tokens, name: str) -> list[str]:
    labels, ids = tokens.layers[name]
    used, places = np.unique(ids[:_SAMPLE], return_inverse=True)
    spelt = folded([labels[id_] for id_ in used.tolist()])
    return [spelt[place] for place in places.tolist()]


def _contractions(tokens: Tokens, words: list[str]) -> Counter[tuple[str, ...]]:
    found: list[list[str]] = []
    if CONTRACTION in tokens.layers:
        for word, label in zip(words, _sample(tokens, CONTRACTION), strict=True):
            if label == LATER_PART:
                found[-1].append(word)
            elif label != NO_LABEL:
                found.append([label, word])
    return Counter(map(tuple, found))


def _wholes(words: list[str], counts: Counter[str], tokeniser: Tokeniser) -> tuple[str, ...]:
    candidates = [
        word
        for word, count in counts.most_common()
        if count >= _LEAST and not word.isalpha() and _MAY_BE_WHOLE.fullmatch(word)
    ]
    text = "".join(f"{word}\n" for word in candidates).encode()
    pieces = tokeniser.split(text, chunks(text), SILENT)
    line_ends = np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n"))
    forms, bounds = pieces.strings(), [0, *np.searchsorted(pieces.starts, line_ends).tolist()]
    ours = [tuple(forms[id_] for id_ in pieces.ids[start:stop]) for start, stop in pairwise(bounds)]
    cut = {each: word for each, word in zip(ours, candidates, strict=True) if len(each) > 1}
    beginnings, lengths = {each[:2] for each in cut}, {len(each) for each in cut}
    apart = Counter(
        tuple(words[at : at + length])
        for at, pair in enumerate(pairwise(words))
        if pair in beginnings
        for length in lengths
    )
    return tuple(word for each, word in cut.items() if counts[word] > apart[each])[:_MOST]
