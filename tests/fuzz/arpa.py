"""Fuzz the ARPA reader: a file is refused with one line, or it scores, checks and round-trips.

NUMBA_BOUNDSCHECK=1 NUMBA_CACHE_DIR=$(mktemp -d) python -m tests.fuzz.arpa -max_total_time=60
"""

import contextlib
import inspect
import random
import re
import sys
import tempfile
import warnings
from pathlib import Path

import atheris
from numpy.exceptions import RankWarning

from ngramstudio.analysis.check import check_model
from ngramstudio.base.errors import InputError
from ngramstudio.corpus import Stream
from ngramstudio.counts.listing import building, header, lines
from ngramstudio.models.arpa import pruned, read_arpa, reader, sections, write_arpa

SEED = rb"""# ngramstudio tokens=whitespace
\data\
ngram 1=5
ngram 2=3
ngram 3=2
\1-grams:
-1 <unk>
-99 <s> -0.25
-0.5 </s>
-0.6 a -1e-1
-inf b 0.5
\2-grams:
-0.2 <s> a -0.3
-0.3 a b
-0.4 b </s>
\3-grams:
-0.1 <s> a b
-0.1 b b a
\end\
"""
ODD_FIELDS = b"0 -99 99 1e14 1e-300 -inf nan <s> </s> <UNK> # \xff \\5-grams:".split()


def instrument(module):
    """Its plain functions only: numba cannot compile an instrumented kernel."""
    classes = [c for c in vars(module).values() if inspect.isclass(c)]
    for owner in module, *classes:
        for function in vars(owner).values():
            if inspect.isfunction(function) and function.__module__ == module.__name__:
                atheris.instrument_func(function)


def mutate(data, most, seed):
    """Mostly swap whole fields and lines, since a change of bytes seldom leaves a readable file."""
    draw = random.Random(seed)
    if draw.random() < 0.3:
        return atheris.Mutate(data, most)
    for _ in range(draw.randint(1, 4)):
        parts = re.split(draw.choice([rb"(\s)", rb"(\n)"]), data)
        parts[draw.randrange(0, len(parts), 2)] = draw.choice([*parts[::2], *ODD_FIELDS, b""])
        data = b"".join(parts)
    return data[:most]


def fuzz(seed, try_file, *modules):
    """Feed mutations of `seed` to `try_file`, which may raise only a one-line InputError."""
    for module in building, header, lines, *modules:
        instrument(module)
    warnings.simplefilter("error", RuntimeWarning)
    warnings.simplefilter("ignore", RankWarning)  # a line through counts such as 1e14 and 1e14 + 1
    with tempfile.TemporaryDirectory() as folder:
        path, seeds = Path(folder, "input"), Path(folder, "seeds")
        seeds.mkdir()
        (seeds / "seed").write_bytes(seed)

        def one(data):
            path.write_bytes(data)
            try:
                try_file(path)
            except InputError as error:
                assert "\n" not in str(error)

        atheris.Setup([*sys.argv, str(seeds)], one, custom_mutator=mutate)
        atheris.Fuzz()


def exercise(model):
    model.score(Stream.from_text("a b c\nb b a", model.options))
    model.forecast(["<s>", "a"]).explain("b")
    check_model(model)


def try_arpa(path):
    model = read_arpa(path)
    exercise(model)
    with contextlib.suppress(InputError):  # it may leave only unigrams
        pruned(model, threshold=1e-2)
    write_arpa(model, path)
    try:
        assert read_arpa(path).sizes == model.sizes
    except InputError as error:
        raise AssertionError("what was written cannot be read") from error


if __name__ == "__main__":
    fuzz(SEED, try_arpa, reader, sections)
