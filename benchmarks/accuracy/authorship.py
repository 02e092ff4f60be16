"""Authorship accuracy, calibration and the rejection of strangers.

python -m benchmarks.accuracy.authorship develop   # known works only: what the design was chosen on
python -m benchmarks.accuracy.authorship report    # the questioned folders
python -m benchmarks.accuracy.authorship federalist
python -m benchmarks.accuracy.authorship fan_fiction
"""

import argparse
import runpy
import tarfile
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.inputs import SHARED
from ngramstudio import attribute, documents
from ngramstudio.reading import Document

CORPORA = SHARED / "corpora"
LENGTHS = 250, 1000, 5000


def cut(document, start, words):
    text = " ".join(document.text.split()[start : start + words])
    return Document.from_text(f"{document.name}@{start}", text, group=document.group)


def excerpts(document, length):
    words = document.text.split()
    starts = range(0, len(words) - length + 1, min(length, 1000))
    texts = (" ".join(words[start : start + length]) for start in starts)
    return [replace(document, utf8=text.encode()) for text in texts]


def share(flags):
    flags = list(flags)
    return f"{np.mean(flags):.1%} of {len(flags)}" if flags else "none"


def right(verdict):
    return verdict.ranking[0].author == verdict.document.group


def svm(sets, known):
    """The tuned character SVM of the peers' script: for each set, which texts it gets right."""
    peers = runpy.run_path(str(SHARED / "tools/authorship_peers.py"))

    def tidy(document):
        return " ".join(peers["QUOTE"].sub('"', document.text.replace("’", "'")).split())

    guess = peers["char_svm"]([(document.group, tidy(document)) for document in known])
    return {
        name: [g == d.group for g, d in zip(guess(list(map(tidy, texts))), texts, strict=True)]
        for name, texts in sets.items()
    }


def questioned_sets(corpus):
    folders = sorted((CORPORA / corpus).glob("*-*0"), key=lambda f: (f.name[0], len(f.name), f))
    return {folder.name: documents(folder) for folder in folders}


def judge(sets, known):
    """The verdicts on each named set of texts, from one run."""
    verdicts = iter(attribute([d for texts in sets.values() for d in texts], known).verdicts)
    return {name: [next(verdicts) for _ in texts] for name, texts in sets.items()}


def develop():
    """Train on one of each author's two known works, and test on all of the other; then swap."""
    for corpus in "novelists", "polish":
        works, found = documents(CORPORA / corpus / "known"), {length: [] for length in LENGTHS}
        for known, held in (works[::2], works[1::2]), (works[1::2], works[::2]):
            sets = {n: [text for work in held for text in excerpts(work, n)] for n in LENGTHS}
            for length, verdicts in judge(sets, known).items():
                found[length] += verdicts
        print(corpus, *(f"{n}: {share(map(right, found[n]))};" for n in LENGTHS))


def report():
    for corpus in "novelists", "polish":
        sets, known = questioned_sets(corpus), documents(CORPORA / corpus / "known")
        peer = svm(sets, known)
        for name, verdicts in judge(sets, known).items():
            sure = [v for v in verdicts if v.author and v.ranking[0].confidence >= 0.9]
            print(
                f"{corpus} {name}: ranked first {share(map(right, verdicts))};",
                f"SVM {share(peer[name])};",
                f"mean confidence {np.mean([v.ranking[0].confidence for v in verdicts]):.1%};",
                f"given an author {share(bool(v.author) for v in verdicts)};",
                f"none of these {share(v.outcome == 'none' for v in verdicts)};",
                f"right at 90% or more {share(map(right, sure))}",
            )
    unequal()


def unequal(orders=3):
    """Known sizes rise geometrically from 5,000 to 80,000 words, over the authors in any order."""
    works, texts = (documents(CORPORA / "novelists" / n) for n in ("known", "questioned-1000"))
    authors = sorted({work.group for work in works})
    for seed in range(orders):
        sizes = np.random.default_rng(seed).permutation(np.geomspace(5000, 80_000, len(authors)))
        known = [cut(work, 0, int(sizes[authors.index(work.group)] / 2)) for work in works]
        print(f"unequal sizes, order {seed}:", share(map(right, attribute(texts, known).verdicts)))


def federalist():
    known = documents(CORPORA / "federalist/known")
    for name in "disputed", "joint":
        for verdict in attribute(documents(CORPORA / "federalist" / name), known).verdicts:
            best = verdict.ranking[0]
            print(verdict.document.name, best.author, f"{best.confidence:.1%}:", verdict.sentence)
    left_out = [attribute([d], [k for k in known if k is not d]).verdicts[0] for d in known]
    wrong = [verdict.document.name for verdict in left_out if not right(verdict)]
    print("leave one out:", share(map(right, left_out)), "wrong:", *wrong)


def fan_fiction():
    """The task's measure: F1 averaged over the candidates, and then over the problems."""
    from sklearn.metrics import f1_score

    scores, verdicts = [], []
    with TemporaryDirectory() as folder, tarfile.open(CORPORA / "fan-fiction/pan19.tar.xz") as tar:
        tar.extractall(folder, filter="data")
        for problem in sorted(Path(folder).glob("problem*")):
            result = attribute(documents(problem / "questioned"), documents(problem / "known"))
            truth = [verdict.document.group for verdict in result.verdicts]
            named = [verdict.author or "stranger" for verdict in result.verdicts]
            present = sorted(set(truth) - {"stranger"})
            scores.append(
                [
                    f1_score(truth, named, labels=labels, average="macro", zero_division=0)
                    for labels in (present, result.authors)
                ]
            )
            verdicts += result.verdicts
    print("macro-F1 over the candidates with a text; over all nine:", np.mean(scores, 0).round(3))
    listed = [v for v in verdicts if v.document.group != "stranger"]
    strangers = [v for v in verdicts if v.document.group == "stranger"]
    print("ranked first", share(map(right, listed)), "named", share(bool(v.author) for v in listed))
    print("strangers named", share(bool(v.author) for v in strangers))
    for least in 0.9, 0.99:
        sure = [v for v in verdicts if v.author and (v.confidence or 0) > least]
        print(f"right at over {least:.0%}:", share(map(right, sure)))


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (develop, report, federalist, fan_fiction)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    jobs[parser.parse_args().job]()
