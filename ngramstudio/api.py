"""The short way from files to results, for scripts. The commands are built on it."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ngramstudio.analysis.concordance import Concordance
from ngramstudio.analysis.exploration.frequency import FrequencyTable, NgramCount
from ngramstudio.analysis.prediction.perplexity import score_documents
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import TextOptions, VocabularyLimit
from ngramstudio.counts import Corpus
from ngramstudio.counts.good_turing import GoodTuring, simple_good_turing
from ngramstudio.models import DEFAULT_ESTIMATOR, Model, Scores, make_estimator
from ngramstudio.project import Library, cache
from ngramstudio.project.file import Project, save_project
from ngramstudio.project.sources import Sources, gather
from ngramstudio.reading import Document

if TYPE_CHECKING:
    from ngramstudio.analysis.authorship import Attribution


def text(content: str, name: str = "Text", group: str = "") -> Document:
    """Wrap a string, so that it can stand wherever a path can."""
    return Document.from_text(name, content, group=group)


def load(
    sources: Sources,
    options: TextOptions | None = None,
    *,
    limit: VocabularyLimit | None = None,
    valid: Sources | None = None,
    progress: Progress = SILENT,
) -> Corpus:
    """Read and tokenise a corpus. `valid` is text on which estimators tune their parameters."""
    library = _library(sources, options, progress)
    tuning = library.valid if valid is None else documents(valid, progress)
    return replace(library, limit=limit or library.limit, valid=tuning).load(progress)


def documents(sources: Sources, progress: Progress = SILENT) -> tuple[Document, ...]:
    return gather(sources, None, progress).documents


def save(
    path: str | Path, sources: Sources, options: TextOptions | None = None, order: int = 3
) -> None:
    """Write the texts as a project, and keep their index so that it opens at once."""
    library = _library(sources, options, SILENT)
    index = library.load().index(order)
    save_project(Project(library), path)
    cache.keep(library, index)


def _library(sources: Sources, options: TextOptions | None, progress: Progress) -> Library:
    library = gather(sources, None, progress)
    return replace(library, options=options or library.options)


def count(corpus: Corpus, order: int = 3, top: int = 20) -> list[NgramCount]:
    """The most frequent n-grams of one order; all of them if `top` is 0."""
    table = FrequencyTable.of(corpus.index(order), order)
    return table.top(top or len(table)).rows()


def good_turing(corpus: Corpus, order: int = 3) -> GoodTuring:
    return simple_good_turing(corpus.index(order).spectrum(order))


def concordance(corpus: Corpus, phrase: str) -> Concordance:
    return Concordance.search(corpus.index(1), phrase)


def train(
    corpus: Corpus,
    estimator: str = DEFAULT_ESTIMATOR,
    order: int = 3,
    *,
    progress: Progress = SILENT,
    **settings: Any,
) -> Model:
    return make_estimator(estimator, settings).fit(corpus, order, progress)


def score(model: Model, sources: Sources, progress: Progress = SILENT) -> Scores:
    """Per-token probabilities and the perplexity of a test text."""
    return score_documents(model, documents(sources, progress), progress)


def attribute(
    questioned: Sources, known: Sources, options: TextOptions | None = None, **details: Any
) -> "Attribution":
    """Who wrote each questioned text? The authors are the known documents' groups."""
    from ngramstudio.analysis import authorship

    return authorship.attribute(documents(questioned), documents(known), options, **details)
