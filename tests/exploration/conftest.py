import random
from pathlib import Path

import pytest

import ngramstudio
from ngramstudio.corpus import TextOptions

WORDS = ("a", "ab", "b", "ba", "bab", "c")


@pytest.fixture
def letters():
    """Two groups of two short documents."""
    return Path(__file__).parents[2] / "docs/examples/groups"


@pytest.fixture
def explore(studio, letters):
    studio.workspace("Explore")
    studio.open_documents(ngramstudio.documents(letters))
    return studio


@pytest.fixture
def corpus_of():
    def load(*texts, **options):
        documents = [ngramstudio.text(text, f"d{k}", f"g{k % 2}") for k, text in enumerate(texts)]
        return ngramstudio.load(documents, TextOptions(**options))

    return load


@pytest.fixture(params=range(8))
def random_corpus(request, corpus_of):
    """(random numbers, corpus, each document's segments). Odd seeds have no sentence marks."""
    draw, marked = random.Random(request.param), request.param % 2 == 0
    documents = [
        [draw.choices(WORDS, (9, 5, 4, 2, 1, 1), k=draw.randint(1, 9)) for _ in range(12)]
        for _ in range(draw.randint(2, 4))
    ]
    texts = ("\n".join(map(" ".join, lines)) for lines in documents)
    corpus = corpus_of(*texts, tokens="whitespace", boundaries="lines" if marked else "none")
    if marked:
        return draw, corpus, [[["<s>", *line, "</s>"] for line in lines] for lines in documents]
    return draw, corpus, [[[word for line in lines for word in line]] for lines in documents]
