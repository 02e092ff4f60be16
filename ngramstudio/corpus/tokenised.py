"""Text that is tokenised already: telling it from prose, and taking it from lists."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ngramstudio.base.errors import InputError
from ngramstudio.corpus.options import TextOptions
from ngramstudio.corpus.vocabulary import MARKERS, UNK
from ngramstudio.reading import Document

AS_GIVEN = TextOptions("whitespace", ascii_spaces=True)  # reads back what `as_document` wrote
_NO_TOKEN = re.compile(r"\A\Z|[\x00- \ud800-\udfff]")
_SAMPLES, _SAMPLE_BYTES = 256, 4096
_MANY_LINES, _MANY_SHARE = 5, 0.02  # both are needed
_FEW_LINES = 2  # enough if they are most of the text


def is_tokenised(documents: Sequence[Document]) -> bool:
    """Whether <unk> is a word of its own on many lines, as in corpora made for language models."""
    unknown, samples = MARKERS[UNK].encode(), list(_samples(documents))
    if not any(unknown in sample for sample in samples):
        return False
    lines = [line for sample in samples for line in sample.splitlines() if line.strip()]
    having = sum(unknown in line and unknown in line.split() for line in lines)
    if having >= _MANY_LINES:
        return having >= _MANY_SHARE * len(lines)
    return having >= _FEW_LINES and 2 * having > len(lines)


def as_document(sentences: Iterable[Iterable[str]], name: str = "Sentences") -> Document:
    """Lists of tokens as a text with a paragraph for each."""
    lines = []
    for number, sentence in enumerate(sentences, 1):
        if isinstance(sentence, str) or not isinstance(sentence, Iterable):
            raise InputError(f"Sentence {number} is not a list of tokens. Split it first.")
        tokens = list(sentence)
        for token in tokens:
            if not isinstance(token, str) or _NO_TOKEN.search(token):
                raise InputError(
                    f"Sentence {number} has the token {token!r}. "
                    "A token is a string that is not empty and holds no white space."
                )
        lines.append(" ".join(tokens))
    return Document(name, "\n\n".join(lines).encode())


def _samples(documents: Sequence[Document]) -> Iterator[bytes]:
    """All of a short text; of a long one, pieces at even steps."""
    step = sum(len(document.utf8) for document in documents) // _SAMPLES
    offset = 0
    for text in (document.utf8 for document in documents):
        if step <= _SAMPLE_BYTES:
            yield text
        else:
            yield from (
                text[at : at + _SAMPLE_BYTES] for at in range(-offset % step, len(text), step)
            )
        offset += len(text)
