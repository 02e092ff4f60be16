"""Makes the manual's pictures from the real window. It needs the third-party corpora."""

import os
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QApplication

from ngramstudio.analysis.search import Scope, Search
from ngramstudio.corpus import TextOptions
from ngramstudio.models import make_estimator
from ngramstudio.models.spec import ModelSpec
from ngramstudio.project import Selection, Work
from ngramstudio.project.sources import gather
from ngramstudio.ui.app import prepare, screenshot
from ngramstudio.ui.window import MainWindow

DOCS = Path(__file__).resolve().parent
CORPORA = Path(os.environ.get("NGRAMSTUDIO_SHARED", DOCS.parents[1] / "shared")) / "corpora"
AUSTEN = CORPORA / "austen/austen.txt", TextOptions("whitespace", "none")


def take(name, workspace, corpus, selection, models=None, panels=()):
    window, path = MainWindow(), str(DOCS / "images" / f"{name}.png")
    window.show()
    library = replace(gather(corpus[0]), options=corpus[1])
    window.session.open(lambda _: (Work(library, models=models or Work.models), selection))
    window.show_workspace(workspace)
    screenshot(window, path)
    if panels:  # they can be called for only once the workspace has what it needs
        for title in panels:
            window.session.wanted_panel.emit(title)
        screenshot(window, path)
    window.keeper.start_afresh()
    window.close()


def models(*recipes):
    return tuple(
        ModelSpec(make_estimator(name, settings), order, title)
        for title, name, order, settings in recipes
    )


def main(scratch):
    (DOCS / "images").mkdir(exist_ok=True)
    take("studio", "Studio", AUSTEN, Selection(text="inferior to"))
    katz = models(
        ("Textbook Katz", "katz", 3, {"preset": "textbook"}), ("Default Katz", "katz", 3, {})
    )
    take("smoothing-zero", "Smoothing", AUSTEN, Selection(text="in spite ", word="the"), katz)
    bigrams = models(("Kneser-Ney", "kneser-ney", 2, {}), ("Add one", "laplace", 2, {}))
    take("smoothing-discount", "Smoothing", AUSTEN, Selection(text="denied ", order=2), bigrams)
    treebank = CORPORA / "treebanks/en_ewt-ud-train.conllu.gz", TextOptions(punctuation=True)
    subject = Selection(text="the people in the small room ", word="are")
    take("syntax", "Smoothing", treebank, subject, models(("", "syntactic", 3, {})))
    federalist = CORPORA / "federalist/known", TextOptions()
    take("explore", "Explore", federalist, Selection(text="the powers of", starts_sentence=False))
    take("authorship", "Authorship", (CORPORA / "federalist", TextOptions()), Selection())
    case = scratch / "letters"
    for name, source in ("known", "authors"), ("questioned",) * 2, ("background",) * 2:
        shutil.copytree(DOCS / "examples" / source, case / name)
    lines = Selection(lines=Search(("which",), scope=Scope("verification", (0,))))
    panels = "Ratio", "Tippett plot", "Ratio evidence", "Concordance"
    take("verification", "Authorship", (case, TextOptions()), lines, panels=panels)
    take("evaluate", "Evaluate", federalist, Selection(text="the powers of the "))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["NGRAMSTUDIO_HOME"] = home
        prepare(QApplication([]))
        main(Path(home))
