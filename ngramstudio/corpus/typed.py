"""Reading a typed context or phrase with the corpus's own tokeniser."""

import re
from collections.abc import Iterable
from itertools import pairwise

from ngramstudio.base.expressions import compile_later
from ngramstudio.corpus.options import TextOptions
from ngramstudio.corpus.tokens import segment
from ngramstudio.corpus.vocabulary import MARKERS, Vocabulary
from ngramstudio.reading.document import tidy_utf8

START, END, UNKNOWN = MARKERS
_SPELT_END = re.compile(r"\s*</s>(?:\s*<s>)?\s*")
# A full stop may be on the way to "e.g", unless it follows Chinese or Japanese.
_INSIDE_A_WORD = compile_later(r"[^\W\d_\u3040-\u9fff]\.\Z")


def read_history(text: str, options: TextOptions, starts_sentence: bool = True) -> tuple[str, ...]:
    """All the typed tokens, with the markers that a model would have seen between them."""
    if text.lstrip().startswith(START):
        text, starts_sentence = text.lstrip().removeprefix(START), True
    sentences = _sentences(_SPELT_END.sub("\n\n", text), options)
    if not options.marked:
        return tuple(word for sentence in sentences for word in sentence)
    history = [word for sentence in sentences for word in (START, *sentence, END)][:-1]
    return tuple(history if starts_sentence else history[1:])


def read_ngram(text: str, options: TextOptions, starts_sentence: bool = False) -> tuple[str, ...]:
    """Like `read_history`, but it stops at its last word, or at a </s> that is spelt out."""
    history = read_history(text, options, starts_sentence)
    if text.strip() == END and options.marked:
        return (*history, END)
    if history[-2:] == (END, START):
        return history[:-1] if text.rstrip().endswith(END) else history[:-2]
    if history[-1:] == (options.separator,) and not text.endswith((" ", options.separator)):
        return history[:-1]
    return history


def read_word(text: str, options: TextOptions) -> str | None:
    """The last token of the text, if it has one."""
    words = read_ngram(text, options)
    return words[-1] if words else None


def respelt(words: Iterable[str], vocabulary: Vocabulary, options: TextOptions) -> list[str]:
    """Another model's words in this one's case."""
    tokeniser = options.tokeniser
    return [word if word in vocabulary else tokeniser.plain_spelling(word) for word in words]


def _sentences(text: str, options: TextOptions) -> list[list[str]]:
    """The tokens of each finished sentence, and then of the one that the next token will be in."""
    tokeniser = options.tokeniser
    text = tokeniser.from_keyboard(text) + tokeniser.separator
    utf8 = tidy_utf8(text)
    resumes = None if _INSIDE_A_WORD.search(text[-2:]) else len(utf8)
    tokens, forms, firsts = segment(utf8, options, resumes=resumes)
    by_form = tokeniser.typed_words(forms)
    # A space that only closes the text was not typed.
    words = [by_form[id_] for id_ in tokens.ids[tokens.starts < len(utf8)].tolist()]
    cuts = [0, *sorted(firsts.tolist()), len(words)]
    sentences = [list(filter(None, words[start:stop])) for start, stop in pairwise(cuts)]
    if tokeniser.by_character:
        sentences = [_single_spaced(sentence, tokeniser.space) for sentence in sentences]
        sentences[:-1] = [s[:-1] if s[-1:] == [tokeniser.space] else s for s in sentences[:-1]]
    return [*filter(None, sentences[:-1]), sentences[-1]]


def _single_spaced(characters: list[str], space: str) -> list[str]:
    """With no space at the start, and none after another."""
    pairs = pairwise([space, *characters])
    return [character for before, character in pairs if not before == character == space]
