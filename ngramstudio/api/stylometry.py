"""Delta with its maps and trees, and Zeta: from the work's roles and settings to the results."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ngramstudio.analysis.search import GONE, Searched
from ngramstudio.analysis.stylometry.delta import Stylometry, WordDifference
from ngramstudio.analysis.stylometry.dendrogram import Dendrogram
from ngramstudio.analysis.stylometry.projection import Projection
from ngramstudio.analysis.stylometry.texts import StyledText, StyledTexts, require
from ngramstudio.analysis.stylometry.word_list import Exclusions, WordChoice
from ngramstudio.analysis.stylometry.zeta import Zeta, sides_of
from ngramstudio.api.authorship import roles
from ngramstudio.api.exploration.options import Words
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.counts import Corpus
from ngramstudio.project import Study
from ngramstudio.project.project import Project, Studied
from ngramstudio.project.settings.stylometry import (
    DeltaSettings,
    StylometryView,
    TreeSettings,
    ZetaSettings,
)

Shown = Projection | Dendrogram | Table[Any]
_PLAIN_VIEWS: dict[str, Callable[[Stylometry], Shown]] = {
    "mds": Stylometry.mds,
    "pca": Stylometry.pca,
    "nearest": Stylometry.table,
    "distances": Stylometry.distances,
    "words": Stylometry.word_list,
    "frequencies": Stylometry.frequencies,
}
TREES = "clusters", "consensus"


class DocumentPair(NamedTuple):
    """Two of the texts, the first one's distances, and how that to the second adds up."""

    texts: list[StyledText]
    pair: list[StyledText]
    neighbours: dict[str, float]
    arithmetic: Table[WordDifference]


def stylometry(
    corpus: Studied,
    *,
    words: int | None = None,
    skip: int | None = None,
    culling: int | None = None,
    add: Words | None = None,
    leave_out: Words | None = None,
    pronouns: str | None = None,
    from_known: bool | None = None,
    measure: str | None = None,
    progress: Progress = SILENT,
) -> Stylometry:
    """Delta between all the documents. Options that are not given are a project's.

    The list has the `words` commonest, after `skip` of them, among those that `culling` per cent
    of the documents have. `add` and `leave_out` name words; `pronouns` is the code of a language
    whose pronouns are left out. With `from_known`, the questioned texts have no say in the list or
    its z-scores. `measure` is "cosine", "burrows", "eder" or "argamon".
    """
    project = Project.of(corpus, progress).with_settings(
        DeltaSettings,
        words=words,
        skip=skip,
        culling=culling,
        added=_joined(add),
        left_out=_joined(leave_out),
        pronouns=pronouns,
        from_known=from_known,
        measure=measure,
    )
    return compared(project)


def zeta(
    corpus: Studied,
    author: str | None = None,
    against: str | None = None,
    *,
    segment: int | None = None,
    least_range: int | None = None,
    markers: int | None = None,
    leave_out: Words | None = None,
    pronouns: str | None = None,
    progress: Progress = SILENT,
) -> Zeta:
    """The words that an author prefers and avoids. Options that are not given are a project's.

    By default the author with most text stands `against` all the others. Texts are cut every
    `segment` words. A word must be in `least_range` works of the side that prefers it. The plot
    uses so many `markers` of each side.
    """
    project = Project.of(corpus, progress)
    if author is not None or against is not None:
        project = project.with_settings(ZetaSettings, author=author or "", against=against or "")
        sides_of(styled_texts(project), author or "", against or "")
    project = project.with_settings(DeltaSettings, left_out=_joined(leave_out), pronouns=pronouns)
    return opposed(
        project.with_settings(
            ZetaSettings, segment=segment, least_range=least_range, markers=markers
        )
    )


def styled_texts(study: Study) -> StyledTexts:
    """The documents, with the authors that the Authorship workspace gives them."""
    given = roles(study, turns=True)
    return study.need(ask(StyledTexts.of, study.corpus, given))


def compared(study: Study) -> Stylometry:
    """By the word list and the measure of the settings."""
    how = study[DeltaSettings]
    choice = WordChoice(how.words, how.skip, how.culling, how.added, _exclusions(study))
    return study.need(ask(Stylometry.of, styled_texts(study), choice, how.measure, how.from_known))


def view(found: Stylometry, name: str, trees: TreeSettings) -> Query[Shown]:
    """One of its maps, trees or tables."""
    require("view", name, [*_PLAIN_VIEWS, *TREES])
    return ask(_tree, found, name, trees) if name in TREES else ask(_plain, found, name)


def chosen_pair(study: Study) -> Query[DocumentPair]:
    """The neighbours of the document that was clicked, and its arithmetic with one of them."""
    return ask(_pair, compared(study), study[StylometryView].pair)


def zeta_sides(study: Study) -> tuple[str, str]:
    """As the settings name them, without an author who is no longer among the texts."""
    how, authors = study[ZetaSettings], styled_texts(study).authors
    against = how.against if how.against in authors and how.against != how.author else ""
    return how.author if how.author in authors else "", against


def opposed(study: Study) -> Zeta:
    """Zeta, as the settings ask for it."""
    how, texts = study[ZetaSettings], styled_texts(study)
    options = how.segment, how.least_range, how.markers, _exclusions(study)
    return study.need(ask(Zeta.of, texts, *zeta_sides(study), *options))


def document_text(study: Study, number: int) -> Query[Searched]:
    """One document of the whole corpus, to search in."""
    texts = styled_texts(study)
    for text in texts.each:
        if text.number == number:
            return ask(_searched, texts.corpus, (number,), text.name)
    raise InputError(GONE)


def zeta_text(study: Study, side: int) -> Query[Searched]:
    """The texts of one side, to search in."""
    texts = styled_texts(study)
    names, places = sides_of(texts, *zeta_sides(study))
    numbers = tuple(texts.each[place].number for place in places[side])
    return ask(_searched, texts.corpus, numbers, names[side])


def _joined(words: Words | None) -> str | None:
    return words if words is None or isinstance(words, str) else " ".join(words)


def _exclusions(study: Study) -> Exclusions:
    return Exclusions(study[DeltaSettings].left_out, study[DeltaSettings].pronouns)


def _plain(found: Stylometry, name: str, progress: Progress) -> Shown:
    progress.report("Comparing the documents")
    return _PLAIN_VIEWS[name](found)


def _tree(found: Stylometry, name: str, how: TreeSettings, progress: Progress) -> Dendrogram:
    if name == "clusters":
        return found.clusters(how.linkage)
    return found.consensus(how.linkage, how.fewest, how.step, how.strength, progress)


def _pair(found: Stylometry, pair: tuple[str, ...], progress: Progress) -> DocumentPair:
    """By default the first questioned text, or else the first of all."""
    texts = found.texts
    first, other, *_ = *pair, "", ""
    if first not in texts.names:
        first = min(texts.each, key=lambda text: bool(text.author)).name
    neighbours = found.neighbours(first)
    other = other if other in neighbours else next(iter(neighbours))
    both = [texts.each[texts.place(name)] for name in (first, other)]
    return DocumentPair(texts.each, both, neighbours, found.arithmetic(first, other))


def _searched(corpus: Corpus, numbers: tuple[int, ...], name: str, progress: Progress) -> Searched:
    return Searched(Corpus(corpus.stream().take_documents(numbers)).index(1, progress), name)
