"""A billion tokens from Debian's source packages. It needs about 60 GB of disk."""

import shutil
from functools import partial

from benchmarks import source_code
from benchmarks.large import MISSING, in_a_process, indexing, with_memory
from benchmarks.window import Window
from ngramstudio.analysis.search import Search


def run(bench):
    linux, sources = source_code.linux(bench.folder), source_code.billion(bench.folder)
    if not (linux and sources):
        print(MISSING)
        return
    (_, tenth, test), (path, repeated) = linux, sources
    name, index = f"Sources, a billion ({repeated / 1e9:.0%} repeated)", bench.folder / "large.ngi"
    smaller = indexing(bench, tenth, index)
    shutil.rmtree(index)
    ours = indexing(bench, path, index)
    target = f"4 GB, 13× the time of 100 million: {ours.seconds / smaller.seconds:.1f}×"
    bench.row("Text → index, order 5", name, "command", ours, target=target)
    in_a_process(in_window, bench, name, index, test)
    shutil.rmtree(index)


def in_window(bench, name, index, test):
    window, words = Window(), test.read_text("utf-8").split()[20_000:20_080]
    opened = with_memory(lambda: window.open(index))
    bench.row("Open an index, until all panels show", name, "window", opened)
    window.set_order(5)
    window.typing(" ".join(words))  # which brings its pages into memory
    typing = with_memory(lambda: window.typing(" ".join(words)))
    bench.row("Keystroke when warm, 95th percentile", name, "window", typing, target="100 ms")
    phrases = (Search(tuple(words[at : at + 1 + at % 3])) for at in range(len(words)))
    searches = [partial(window.session.select, lines=phrase) for phrase in phrases]
    window.percentile(searches)
    for percent in 50, 95:
        lines = window.percentile(searches, percent)
        job = f"First screen of a concordance when warm, {percent}th percentile"
        bench.row(job, name, "window", lines, target="100 ms")
    window.close()
