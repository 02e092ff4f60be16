"""Small seeded texts, and reading a report."""

import os
import shlex

import numpy as np
from lxml import html

import ngramstudio
from ngramstudio.analysis.evaluation import Experiment


def prose(sentences, seed=0, words=60):
    """Sentences in which each word leans on the one before."""
    random, lines = np.random.default_rng(seed), []
    for _ in range(sentences):
        steps = random.zipf(1.6, random.integers(3, 12))
        lines.append(" ".join(f"w{n}" for n in np.cumsum(steps) % words).capitalize() + ".")
    return " ".join(lines)


def corpus(text, **options):
    return ngramstudio.load(ngramstudio.text(text, "train"), ngramstudio.TextOptions(**options))


def experiment(train, test, **options):
    return Experiment.of(corpus(train, **options), test=[ngramstudio.text(test, "test")])


def labelled(each=12, classes=("a", "b", "c"), seed=0):
    """Short documents whose classes prefer different words."""
    random, documents = np.random.default_rng(seed), []
    for place, name in enumerate(classes):
        for number in range(each + 2 * place):
            words = (random.geometric(0.2, 6) + 4 * place) % 15
            text = " ".join(f"w{n}" for n in words)
            documents.append(ngramstudio.text(text, f"{name}{number}", name))
    return documents


def command_in(report):
    """The arguments of the command that a report says reproduces it."""
    (line,) = html.parse(report).xpath("//pre[starts-with(., 'ngramstudio ')]/text()")
    words = shlex.split(line, posix=os.name != "nt")
    return [word.strip('"') for word in words[1:]]
