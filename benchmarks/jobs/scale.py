"""From ten to a hundred million real tokens: the Linux kernel's sources, from Debian."""

import shutil

import ngramstudio as ngs
from benchmarks import source_code
from benchmarks.large import MISSING, in_a_process, indexing, with_memory
from benchmarks.window import Window

_MILLIONS = 10, 100


def run(bench):
    if not (texts := source_code.linux(bench.folder)):
        print(MISSING)
        return
    *paths, test = texts
    for millions, path in zip(_MILLIONS, paths, strict=True):
        model = "--train", path, "--tokens", "whitespace", "--order", 5
        ours = bench.command("ngramstudio", "perplexity", test, *model, repeats=2)
        target = "13× the time of 10 million" * (millions == 100)
        bench.row(
            "Text → test perplexity", f"Linux, {millions} million", "command", ours, target=target
        )
    for millions, path in zip(_MILLIONS, paths, strict=True):
        in_a_process(_in_window, bench, millions, path, test)
    _on_disk(bench, paths[-1], test)


def _in_window(bench, millions, path, test):
    name, large, window = f"Linux, {millions} million", millions == 100, Window()
    window.set_order(5)
    opened = with_memory(lambda: window.open(path, ngs.TextOptions("whitespace")))
    typing = window.typing(" ".join(test.read_text("utf-8").split()[20_000:20_080]))
    bench.row("Open, until all panels show", name, "window", opened, target="8 GB" * large)
    target = "2× that of 10 million" * large
    bench.row("Keystroke, 95th percentile", name, "window", typing, target=target)
    window.close()


def _on_disk(bench, path, test):
    name, index, peer = "Linux, 100 million", bench.folder / "linux.ngi", None
    ours = indexing(bench, path, index)
    if bench.has("lmplz"):
        arpa = bench.folder / "linux.arpa"
        options = "-o", 5, "-S", "1G", "-T", bench.folder / "lmplz", "--skip_symbols"
        peer = bench.command("lmplz", *options, "--arpa", arpa, stdin=path, repeats=1)
        arpa.unlink()
    bench.row("Text → index, order 5", name, "command", ours, peer, "lmplz -S 1G", "2×, 1.5 GB")
    ours = bench.command("ngramstudio", "perplexity", test, "--train", index, "--order", 5)
    bench.row("Index → test perplexity", name, "command", ours, target="1.5 GB")
    ours = bench.command("ngramstudio", "concordance", "kmalloc (", index)
    bench.row("Index → concordance", name, "command", ours, target="1 s")
    in_a_process(_reopened, bench, name, index)
    shutil.rmtree(index)


def _reopened(bench, name, index):
    window = Window()
    opened = with_memory(lambda: window.open(index))
    bench.row("Open an index, until all panels show", name, "window", opened, target="2 s, 1 GB")
    window.close()
