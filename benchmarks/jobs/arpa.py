"""ARPA files, pruning, count files and the model check."""

import ngramstudio
from ngramstudio.analysis.check import check_model
from ngramstudio.corpus import TextOptions
from ngramstudio.counts.count_files import read_counts, write_counts
from ngramstudio.models.arpa import compiled, pruned

GCIDE = "gcide, order 5"


def run(bench):
    _beside_kenlm(bench)
    _in_process(bench)
    _in_the_window(bench)


def _beside_kenlm(bench):
    ours, theirs = bench.folder / "ours.arpa", bench.folder / "kenlm.arpa"
    train = "ngramstudio", "train", bench.gcide_train, "--tokens", "whitespace", "--order", 5
    has_peer = bench.has("lmplz", "query")
    peer = None
    if has_peer:
        lmplz = "lmplz", "-o", 5, "-S", "1G", "-T", bench.folder, "--arpa", theirs
        peer = bench.command(*lmplz, "--text", bench.gcide_train)
    written = bench.command(*train, "-o", ours)
    bench.row("Text → ARPA file", GCIDE, "command", written, peer, "lmplz", "3×")
    packed = bench.command(*train, "-o", ours.with_suffix(".arpa.gz"), repeats=1)
    bench.row("Text → ARPA file, gzip", GCIDE, "command", packed)
    for maker, path in [("our", ours), ("KenLM's", theirs)][: 1 + has_peer]:
        if has_peer:
            peer = bench.command("query", "-v", "summary", path, stdin=bench.gcide_test)
        read = bench.command("ngramstudio", "perplexity", bench.gcide_test, "--arpa", path)
        job = "ARPA file → test perplexity"
        bench.row(
            job, f"{GCIDE}, {maker} file", "command", read, peer, "query", "3×, in less memory"
        )
    for path in ours, theirs, ours.with_suffix(".arpa.gz"):
        path.unlink(missing_ok=True)


def _in_process(bench):
    model = ngramstudio.train(
        ngramstudio.load(bench.gcide_train, TextOptions("whitespace")), order=5
    )
    path = bench.folder / "gcide.counts"
    jobs = {
        "Weigh all contexts": lambda: compiled(model),
        "Entropy pruning": lambda: pruned(model, threshold=1e-7),
        "Model check": lambda: check_model(model),
        "Write a count file": lambda: write_counts(model.counts, path),
        "Read a count file": lambda: read_counts(path),
    }
    for job, work in jobs.items():
        bench.row(job, GCIDE, "API", bench.call(work, repeats=2))
    path.unlink()


def _in_the_window(bench):
    from benchmarks.window import Window
    from ngramstudio.ui.panels.check.findings import CheckPanel

    window = Window()
    window.open(bench.austen)
    window.time(lambda: window.window.show_workspace("Smoothing"))
    shown = window.time(lambda: window.window.desk.reveal(CheckPanel))
    bench.row("Model check", "Austen", "window", shown)
    window.close()
