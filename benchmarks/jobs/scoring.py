"""Saved models, and a score for every line."""

import sys
from importlib.util import find_spec

import numpy as np

import ngramstudio as ngs
from benchmarks.bench import Timing

GCIDE = "gcide, order 5"
_COPIES = 10  # of the test text, which has a million tokens


def run(bench):
    ours, arpa, theirs = (bench.folder / f"scoring.{kind}" for kind in ("ngm", "arpa", "binary"))
    model = ngs.train(ngs.load(bench.gcide_train, ngs.TextOptions("whitespace")), order=5)
    ngs.save_model(model, ours)
    if has_peer := bench.has("build_binary", "query"):
        ngs.write_arpa(model, arpa)
        bench.command("build_binary", arpa, theirs, repeats=1)
    _through_a_pipe(bench, ours, theirs if has_peer else None)
    _in_python(bench, model, ours, theirs if has_peer and find_spec("kenlm") else None)
    for path in ours, arpa, theirs:
        path.unlink(missing_ok=True)


def _through_a_pipe(bench, ours, theirs):
    def piped(command, model):
        script = "cat" + ' "$0"' * _COPIES + f' | {command} "$1"'
        return bench.command("sh", "-c", script, bench.gcide_test, model)

    found = piped(f'"{sys.executable}" -m ngramstudio score - --model', ours)
    peer = theirs and piped("query -v sentence", theirs)
    if peer:
        totals = (line.split()[1] for line in peer.output.splitlines() if line.startswith("Total"))
        logs = (line.split()[1] for line in found.output.splitlines()[1:])
        # query adds in single precision.
        np.testing.assert_allclose([*map(float, logs)], [*map(float, totals)], 1e-5, 1e-4)
    job = "Score 10 million tokens from a pipe"
    bench.row(job, f"{GCIDE}, saved", "command", found, peer, "query, probing", "2×")


def _in_python(bench, model, ours, theirs):
    lines, peer = bench.gcide_test.read_text("utf-8").splitlines(), None
    opening = bench.call(lambda: ngs.open_model(ours))
    size = f"{GCIDE}, {ours.stat().st_size / 1e6:.0f} MB"
    bench.row("Open a saved model", size, "API", opening, target="50 ms; 331 MB")
    if theirs:
        import kenlm

        score = kenlm.Model(str(theirs)).score
        peer = bench.call(lambda: list(map(score, lines)))
    for name, each in ("saved", opening.output), ("as trained", model):
        timing = bench.call(lambda each=each: ngs.score_lines(each, lines))
        job = f"Score a list of {len(lines):,} lines"
        bench.row(job, f"{GCIDE}, {name}", "API", timing, peer, "kenlm, probing", "2×")
    singly = bench.call(lambda: list(map(model.log10, lines)))
    each, peer = (whole and Timing(whole.seconds / len(lines)) for whole in (singly, peer))
    bench.row("Score one line", GCIDE, "API", each, peer, "kenlm, probing", "0.02 ms")
