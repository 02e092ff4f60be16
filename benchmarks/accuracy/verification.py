"""Verification beside the impostors method, on the six training sets of PAN 2014.

python -m benchmarks.accuracy.verification develop   # known documents only
python -m benchmarks.accuracy.verification report    # the sets' own problems, and the peer
python -m benchmarks.accuracy.verification novels    # with a fitting background, and a wrong one
"""

import argparse
import json
import subprocess
import sys
import tarfile
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.inputs import SHARED
from ngramstudio import documents, verify
from ngramstudio.analysis.verification.calibration import cllr

CORPORA = SHARED / "corpora"
_DEVELOPED = 60  # writers whose works are questioned


def unpacked(folder):
    with tarfile.open(CORPORA / "verification/pan14-train.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return sorted(path.parent for path in Path(folder).glob("*/truth.txt"))


def figures(truths, ratios):
    """A pair without a ratio says nothing."""
    truths, ratios = np.array(truths), np.array([ratio or 0 for ratio in ratios])
    auc, cost = roc_auc_score(truths, ratios), cllr(ratios[truths], ratios[~truths])
    given = np.abs(ratios) >= 0.5
    right = np.count_nonzero((ratios > 0)[given] == truths[given])
    misled = np.mean(ratios[~truths] >= 1)
    return auc, (
        f"AUC {auc:.3f}  Cllr {cost:.2f}  verdicts {right} right of {given.sum()}  "
        f"others at 10× or more {misled:.1%}"
    )


def every_pair(result, authors):
    pairs = zip(result.texts, authors, strict=True)
    rows = [(r.author == author, r.log10_lr) for text, author in pairs for r in text.candidates]
    return figures(*zip(*rows, strict=True))[1]


def develop(sets):
    """One known document is questioned, of writers who have more. Writers may recur."""
    for root in sets:
        known = documents(root / "known")
        firsts = {document.group: document for document in reversed(known)}
        others = [document for document in known if document is not firsts[document.group]]
        groups = sorted({document.group for document in others})[:_DEVELOPED]
        if len(groups) > 1:
            candidates = [document for document in others if document.group in groups]
            result = verify([firsts[group] for group in groups], candidates, known)
            print(f"{root.name:12}", every_pair(result, groups))


def report(sets):
    ours, theirs = [], []
    for root in sets:
        truth = dict(line.split() for line in (root / "truth.txt").read_text().splitlines())
        started, used = time.perf_counter(), time.process_time()
        result = verify(root / "questioned", root / "known", root / "known")
        took = f"{time.perf_counter() - started:.0f} s, {time.process_time() - used:.0f} s of CPU"
        ratios = [result.ratio(f"{problem}.txt", problem).log10_lr for problem in truth]
        auc, line = figures([answer == "Y" for answer in truth.values()], ratios)
        peer = [sys.executable, SHARED / "tools/verification_peers.py", root]
        theirs.append(json.loads(subprocess.check_output(peer))["auc"])
        ours.append(auc)
        print(f"{root.name:12} {line}  impostors {theirs[-1]:.3f}  {len(truth)}² pairs in {took}")
    print(f"Mean AUC {np.mean(ours):.3f}; impostors {np.mean(theirs):.3f}")


def novels(sets):
    known = documents(CORPORA / "novelists/known")
    essays = next(root for root in sets if root.name == "en_essays") / "known"
    backgrounds = [(250, known), (1000, known), (5000, known), (1000, essays)]
    for words, background in backgrounds:
        texts = documents(CORPORA / f"novelists/questioned-{words}")
        result = verify([replace(text, source="") for text in texts], known, background)
        kind = "novels" if background is known else "students' essays"
        print(f"{words} words, against {kind}:", every_pair(result, [t.group for t in texts]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    jobs = {"develop": develop, "report": report, "novels": novels}
    parser.add_argument("job", choices=jobs)
    job = jobs[parser.parse_args().job]
    with tempfile.TemporaryDirectory() as folder:
        job(unpacked(folder))
