"""Texts that need no network: a few model-written exercises, and what is pasted."""

import re
from dataclasses import replace
from importlib.resources import files
from typing import NamedTuple

from ngramstudio.corpus import TextOptions
from ngramstudio.models import make_estimator
from ngramstudio.models.spec import ModelSpec
from ngramstudio.project import Library, Selection, Work
from ngramstudio.project.opening import opening_sample
from ngramstudio.project.settings import Settings
from ngramstudio.project.settings.evaluation import ComparisonPlan, EvaluationView
from ngramstudio.project.settings.textbook import TextbookSettings, TextbookView
from ngramstudio.reading import Document

PASTED = "Pasted text"
_OPENING = "river-town"
_MASS = "Where the mass goes"
_TABLE = ".tsv"
_BY_LINE = TextOptions(boundaries="lines")
_BETWEEN_SENTENCES = re.compile(r"(?<=</s>)[ \t]*(?=<s>)")
_SENTENCE_END = re.compile(r"[.!?。！？।؟]")


class Exercise(NamedTuple):
    title: str
    question: str
    file: str  # a text, a table of counts, or none
    models: tuple[ModelSpec, ...]
    context: str = ""
    word: str | None = None
    workspace: str = "Smoothing"  # where it is worked
    panel: str = ""  # the title of one to bring forward there
    settings: tuple[Settings, ...] = ()  # and views, where they are not the defaults

    def start(self) -> tuple[Work, Selection]:
        work = Work(self._library(), models=self.models).with_textbook(True)
        selection = Selection(text=self.context, word=self.word, order=self.models[0].order)
        for part in self.settings:
            if Work.holds(type(part)):
                work = work.with_changes(type(part), **vars(part))
            else:
                selection = selection.with_changes(type(part), **vars(part))
        if self.file.endswith(_TABLE):
            work = work.with_changes(TextbookSettings, table=self._text())
        return work, selection

    def _library(self) -> Library:
        if self.file == _OPENING:
            return replace(opening_sample()[0].library, title=self.title)
        if not self.file or self.file.endswith(_TABLE):
            return Library(self.title)
        return Library(self.title, (Document.from_text(self.file, self._text()),), options=_BY_LINE)

    def _text(self) -> str:
        return (files("ngramstudio.resources") / "samples" / self.file).read_text("utf-8")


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
        panel=_MASS,
    ),
    Exercise(
        "Why Kneser-Ney",
        "“kong” is commoner than “glasses”, but follows only “hong”. Explain each after “reading”: "
        "which model prefers which?",
        "why-kneser-ney.txt",
        (_model("Kneser-Ney", "kneser-ney", 2), _model("Absolute", "absolute", 2)),
        "my reading",
        "kong",
        panel=_MASS,
    ),
    Exercise(
        "When Katz gives zero",
        "“in spite” is always followed by “of”, too often to be discounted. "
        "What is left for any other word, and how does the second model mend that?",
        "when-katz-gives-zero.txt",
        (_model("Textbook Katz", "katz", 3, preset="textbook"), _model("Mended Katz", "katz", 3)),
        "in spite",
        "the",
        panel=_MASS,
    ),
    Exercise(
        "A bigram matrix",
        "“need” follows “I” 6 times in 7. Step through the four views of the matrix: how many of "
        "those 6 are left after adding one, and where did the others go?",
        "ticket-office.txt",
        (_model("", "laplace", 2),),
        "I",
        "need",
        "Textbook",
        "Bigram matrix",
        (TextbookSettings(words="I need a ticket to the train is"),),
    ),
    Exercise(
        "A table of counts",
        "Only the counts are known here. What is P(book | a), unsmoothed and after adding one? "
        "Which row loses the largest share of its counts, and why?",
        "library-desk.tsv",
        (_model("", "laplace", 2),),
        "a",
        "book",
        "Textbook",
        "Bigram matrix",
    ),
    Exercise(
        "A whole sentence",
        "Multiply out “rain falls today”, with its end mark. Then type “today rain falls </s>”, "
        "which was never seen: why does it not get 0? Find a sentence that does.",
        "rain.txt",
        (_model("", "laplace", 2),),
        "<s> rain falls today </s>",
        workspace="Textbook",
        panel="Bigram matrix",
        settings=(TextbookView("probabilities"),),
    ),
    Exercise(
        "Does <s> count in V?",
        "Books differ. What is P(falls | rain) after adding one, without <s> in V and with it? "
        "In which case does a row of the matrix add up to 1?",
        "rain.txt",
        (_model("", "laplace", 2),),
        "rain",
        "falls",
        "Textbook",
        "Bigram matrix",
        (TextbookView("smoothed"),),
    ),
    Exercise(
        "The next bird",
        "You have seen 20 birds, of 7 species. By Turing’s estimate, how likely is it that the "
        "next is of a new species? And that it is a heron?",
        "birds.tsv",
        (_model("", "laplace", 1),),
        "heron",
        workspace="Textbook",
        panel="Expected counts",
    ),
    Exercise(
        "Lidstone’s law",
        "Add λ = 1 to every possible bigram. What share of the probability goes to those never "
        "seen? Try λ = 0.5 and 0.1, and compare with Turing’s estimate.",
        "ticket-office.txt",
        (_model("", "lidstone", 2),),
        "the train",
        workspace="Textbook",
        panel="Expected counts",
        settings=(TextbookView(method="lidstone"),),
    ),
    Exercise(
        "Held-out counts",
        "How often does a bigram seen once in the first half occur in the second, on average? "
        "What share of the second half’s bigrams is new?",
        "ticket-office.txt",
        (_model("", "held-out", 2),),
        "the train",
        workspace="Textbook",
        panel="Expected counts",
        settings=(TextbookView(method="held-out"),),
    ),
    Exercise(
        "How many bins?",
        "With 5,000 words, how many trigrams are possible? At most what share of them can a text "
        "of a million words hold? What does doubling V do to that?",
        "",
        (_model("", "laplace", 3),),
        workspace="Textbook",
        panel="Expected counts",
        settings=(TextbookSettings(size=5000), TextbookView(method="bins")),
    ),
    Exercise(
        "More text, or a longer context?",
        "How many bits does a bigram model gain over a unigram model, on the least text and on the "
        "most? Is a trigram model worth having here, and does that depend on the estimator?",
        _OPENING,
        (ModelSpec(),),
        workspace="Evaluate",
        panel="Curves",
        settings=(
            ComparisonPlan(("modified-kneser-ney", "witten-bell"), "1-4", own=False),
            EvaluationView(curve="grid"),
        ),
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
