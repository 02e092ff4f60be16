"""Queries and changes of layer on ten million annotated tokens."""

from dataclasses import replace
from functools import partial

import ngramstudio as ngs
from benchmarks.window import Window
from ngramstudio.project import Library

COPIES = 49  # of 204,577 tokens
INPUT = "10 million tagged tokens"
QUERIES = (
    '[pos="DET"] [pos="ADJ"] [pos="NOUN"]',
    '[lemma="be" & pos!="VERB"] []{0,2} [pos="ADJ|ADV"]',
    '[pos="ADJ"] man [pos="ADP"]',
    '[word=".*ing"] [pos="DET"] []',
)


def documents(bench):
    """A treebank's copies, each with names of its own, so that the vocabulary grows as it would."""
    treebank = ngs.documents(bench.shared / "corpora/treebanks/en_ewt-ud-train.conllu.gz")

    def renamed(document, copy):
        def mark(text):
            return " ".join(
                f"{w}{copy}" if w.istitle() and len(w) > 4 else w for w in text.split(" ")
            )

        spelt = {
            name: mark(document.layers[name])
            for name in ("word", "lemma")
            if name in document.layers
        }
        return replace(
            document,
            name=f"{copy}/{document.name}",
            group=f"part {copy % 4}",
            utf8="\n\n".join(map(mark, document.text.split("\n\n"))).encode(),
            layers=document.layers | spelt,
        )

    return tuple(renamed(document, copy) for copy in range(COPIES) for document in treebank)


def run(bench):
    library = Library("Treebanks", documents(bench))
    window = Window()
    session = window.session
    window.window.show_workspace("Explore")
    bench.row("Open", INPUT, "window", window.time(lambda: session.open(lambda _: library)))
    for query in QUERIES:
        first = bench.call(
            lambda q=query: ngs.concordance(session.corpus, q)[:50].lines(), repeats=1
        )
        shown = query.replace("|", "\\|")
        bench.row(f"First screen of `{shown}`, new", INPUT, "API", first, target="100 ms")
    search = partial(session.select, text='[pos="PRON"] [pos="AUX"] [pos="ADV"]')
    bench.row("Three slots, until all panels show", INPUT, "window", window.time(search))
    window.time(partial(session.select, text=""))
    for layer in "lemma", "pos", "word":
        change = partial(session.change_library, options=ngs.TextOptions(layer=layer))
        bench.row(f"Count the layer {layer}", INPUT, "window", window.time(change), target="1 s")
    window.close()
