"""Phrases of any length, beside tokengrams; the longest match; copied stretches."""

from importlib.util import find_spec

import numpy as np

import ngramstudio as ngs
from ngramstudio.corpus import UNK

_COUNTED, _FOLLOWED = 100_000, 1000  # phrases; the peer gives each a list of the whole vocabulary
_LONGEST = 8
TOKENISED = ngs.TextOptions("whitespace")


def run(bench):
    corpus = ngs.load(bench.gcide_train, TOKENISED)
    _beside_tokengrams(bench, corpus)
    typed = " ".join(bench.gcide_test.read_text("utf-8").split()[1000:1200])
    _stretches(bench, "gcide", corpus, typed, bench.gcide_test)
    phrase = "all work and no play makes a dull day "
    pasted = ngs.text(" but ".join(phrase * n for n in range(1, 150)))
    repetitive = ngs.load(bench.repetitive, TOKENISED)
    _stretches(bench, "one phrase, 900,000 times", repetitive, "but " + phrase * 22, pasted)


def _stretches(bench, name, corpus, typed, pasted):
    ours = bench.call(lambda: ngs.follows(corpus, typed))
    bench.row("Longest match of 200 tokens, and what follows", name, "API", ours)
    ours = bench.call(lambda: ngs.copied(corpus, pasted))
    bench.row(f"Copied stretches of {ours.output.stream.word_count:,} tokens", name, "API", ours)


def _beside_tokengrams(bench, corpus):
    """Both get the corpus's own phrases of 1 to 8 words: we as words, and the peer as ready ids."""
    stream, rng = corpus.index(5).stream, np.random.default_rng(0)
    starts = rng.integers(len(stream), size=4 * _COUNTED)
    drawn = (stream.ids[at : at + rng.integers(_LONGEST) + 1] for at in starts)
    queries = [ids.tolist() for ids in drawn if ids.min() >= UNK][:_COUNTED]
    phrases = list(map(stream.vocabulary.decode, queries))
    counts = bench.call(lambda: ngs.phrase_counts(corpus, phrases).counts)
    following = bench.call(lambda: ngs.phrase_counts(corpus, phrases[:_FOLLOWED]).followers)
    their_counts = their_following = None
    if find_spec("tokengrams"):
        from tokengrams import InMemoryIndex

        peer = InMemoryIndex(stream.ids.tolist(), len(stream.vocabulary))
        their_counts = bench.call(lambda: list(map(peer.count, queries)))
        assert their_counts.output == counts.output.tolist()
        their_following = bench.call(lambda: peer.batch_count_next(queries[:_FOLLOWED]), repeats=1)
        bounds, ids, times = following.output
        for k, row in enumerate(their_following.output):
            own = slice(*bounds[k : k + 2])
            assert np.array_equal(row, np.bincount(ids[own], times[own], len(row)))
    job = f"Counts and next words of {_FOLLOWED:,} phrases"
    bench.row(job, "gcide", "API", following, their_following, "tokengrams", "2×")
    job = f"Counts alone of {_COUNTED:,} phrases"
    bench.row(job, "gcide", "API", counts, their_counts, "tokengrams")
