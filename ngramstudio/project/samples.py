"""Texts that need no network: Python's own manual, and a few model-written exercises."""

import re
from dataclasses import replace
from importlib.resources import files
from typing import NamedTuple

from ngramstudio.corpus import TextOptions
from ngramstudio.models import make_estimator
from ngramstudio.models.spec import ModelSpec
from ngramstudio.project import Library, Selection, Work
from ngramstudio.reading import Document

MANUAL_CONTEXT = "If the"
PASTED = "Pasted text"
_BY_LINE = TextOptions(boundaries="lines")
_BETWEEN_SENTENCES = re.compile(r"(?<=</s>)[ \t]*(?=<s>)")
_SENTENCE_END = re.compile(r"[.!?。！？।؟]")


class Exercise(NamedTuple):
    title: str
    question: str
    file: str
    models: tuple[ModelSpec, ...]
    context: str
    word: str
    workspace: str = "Smoothing"  # where it is worked
    panel: str = ""  # the title of one to bring forward there

    def start(self) -> tuple[Work, Selection]:
        text = (files("ngramstudio.resources") / "samples" / self.file).read_text("utf-8")
        library = Library(self.title, (Document.from_text(self.file, text),), options=_BY_LINE)
        selection = Selection(text=self.context, word=self.word, order=self.models[0].order)
        return Work(library, models=self.models).with_textbook(True), selection


def _model(name: str, estimator: str, order: int, **settings: str) -> ModelSpec:
    return ModelSpec(make_estimator(estimator, settings), order, name)


EXERCISES = (
    Exercise(
        "Three sentences, add one",
        "“cat” follows “the” 2 times in 3. Why does adding one leave it only 1/4?",
        "three-sentences.txt",
        (_model("Add one", "laplace", 2), _model("Unsmoothed", "mle", 2)),
        "the",
        "cat",
    ),
    Exercise(
        "Why Kneser-Ney",
        "“kong” is commoner than “glasses”, but follows only “hong”. Explain each after “reading”: "
        "which model prefers which?",
        "why-kneser-ney.txt",
        (_model("Kneser-Ney", "kneser-ney", 2), _model("Absolute", "absolute", 2)),
        "my reading",
        "kong",
    ),
    Exercise(
        "When Katz gives zero",
        "“in spite” is always followed by “of”, too often to be discounted. "
        "What is left for any other word, and how does the second model mend that?",
        "when-katz-gives-zero.txt",
        (_model("Textbook Katz", "katz", 3, preset="textbook"), _model("Mended Katz", "katz", 3)),
        "in spite",
        "the",
    ),
)


def pasted(text: str, textbook: bool) -> Library:
    """Exercises come a sentence a line, often with no full stops, or in <s> … </s> marks."""
    document = Document.from_text(PASTED, _BETWEEN_SENTENCES.sub("\n", text))
    by_line = textbook or not _SENTENCE_END.search(text)
    return Library(PASTED, (document,), options=_BY_LINE if by_line else TextOptions())


def edited(library: Library, text: str, by_line: bool) -> Library:
    """With another pasted text, under the settings that the user has made since."""
    (document,) = library.documents
    changed = replace(document, utf8=pasted(text, by_line).documents[0].utf8)
    options = replace(library.options, boundaries="lines") if by_line else library.options
    return replace(library, documents=(changed,), options=options)


def python_manual() -> Library:
    """The language reference that ships with Python, one document for each topic."""
    from pydoc_data.topics import topics

    names = {text: name for name, text in reversed(topics.items())}  # some topics are repeated
    documents = (Document.from_text(name, text) for text, name in reversed(names.items()))
    return Library("Sample: the Python reference", tuple(documents))
