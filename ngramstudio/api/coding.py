"""Lines that are sorted by hand: giving them labels, and counting those."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, get_args

from ngramstudio.analysis.coding.codes import CodedPlace, LineFilter, LineKind, recoded
from ngramstudio.analysis.coding.counts import cross_table, label_table
from ngramstudio.analysis.coding.lines import CodedLines, every_place
from ngramstudio.analysis.concordance import Concordance, ConcordanceRow
from ngramstudio.analysis.search import Search
from ngramstudio.api.exploration.searches import given_search, own_search
from ngramstudio.api.lines import matches
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.corpus import Stream
from ngramstudio.project import Selection, Study
from ngramstudio.project.project import Project, Studied
from ngramstudio.project.settings.coding import CodingSettings, CodingView


def label_counts(
    project: Studied,
    phrase: str | Search | None = None,
    *,
    by: str | None = None,
    bin: str | float | None = None,
    all_searches: bool | None = None,
    progress: Progress = SILENT,
) -> Table[Any]:
    """How many of a search's lines have each label. Options that are not given are a project's.

    `by` names a field to cross-tabulate them against, in bins of the width `bin`. `all_searches`
    counts every coded place.
    """
    studied = with_search(Project.of(project, progress), phrase, all_searches)
    if not studied[CodingSettings].places:
        raise InputError("No line has been coded. Code some in Explore, and save the project.")
    if by is not None:
        studied = studied.with_settings(CodingView, by=by, bin="")
    studied = studied.with_settings(CodingView, bin=None if bin is None else str(bin))
    view = studied[CodingView]
    return studied.need(counted_labels(studied, view.by, view.bin))


def code_lines(
    corpus: Studied,
    lines: Iterable[ConcordanceRow],
    label: str | None = None,
    *,
    note: str | None = None,
    struck: bool | None = None,
) -> Project:
    """A project to `save`, in which these rows of `concordance_lines` have what is given.

    An empty label or note removes the old one.
    """
    project = Project.of(corpus)
    documents = {document.name: document for document in project.library.texts()}
    chosen = []
    for line in [lines] if isinstance(lines, ConcordanceRow) else lines:
        name, start, stop = line.place
        if name not in documents:
            raise InputError(f"There is no document {name!r}. Give lines of this corpus.")
        chosen.append(line.code or CodedPlace.at(documents[name], start, stop))
    given = {"label": label and label.strip(), "note": note, "struck": struck}
    coding = project[CodingSettings]
    places = recoded(coding.places, chosen, **{k: v for k, v in given.items() if v is not None})
    labels = tuple(dict.fromkeys(filter(None, [*coding.labels, given["label"]])))
    return project.with_settings(CodingSettings, places=places, labels=labels)


def counted_labels(study: Study, by: str = "", width: str = "") -> Query[Table[Any]]:
    """Of the lines that are being coded: in all, or `by` a field in bins of this width."""
    return ask(_counted, lines_to_code(study), study[CodingSettings], by, width)


def lines_to_code(study: Study, *otherwise: str) -> Query[Concordance]:
    """The study's own search, or every coded place. For `otherwise`, see `own_search`."""
    if study[CodingView].in_force.all_searches:
        return ask(_every_place, study.stream, study[CodingSettings].places)
    return matches(study, own_search(study, *otherwise))


def with_search(
    project: Project, phrase: str | Search | None, all_searches: bool | None
) -> Project:
    """A search that is given has none of the filters of the project's own."""
    view = project[CodingView].in_force
    if search := given_search(phrase):
        if all_searches:
            raise InputError("Give a phrase, or ask for all searches, but not both.")
        project = project.with_settings(Selection, lines=search)
        view = replace(view, lines=LineFilter(), all_searches=False)
    if all_searches is not None:
        view = replace(view, active=view.active or all_searches, all_searches=all_searches)
    return project.with_settings(Selection, coding=view)


def with_filter(project: Project, label: str | None, only: LineKind | None) -> Project:
    """With these in place of the project's own filter, if either is given."""
    if label is None and only is None:
        return project
    if only not in (None, *get_args(LineKind)):
        raise InputError(f"Lines are {', '.join(get_args(LineKind)[1:])}; not {only!r}.")
    known = project[CodingSettings].all_labels
    if label and label not in known:
        raise InputError(f"There is no label {label!r}. There are: {', '.join(known) or 'none'}.")
    if label and only not in (None, "", "kept", "labelled"):
        raise InputError(f"No line is both {only} and counted under a label. Ask for one of them.")
    return project.with_settings(CodingView, active=True, lines=LineFilter(only or "", label or ""))


def _every_place(stream: Stream, places: tuple[CodedPlace, ...], progress: Progress) -> Concordance:
    return every_place(stream, places)


def _counted(
    found: Query[Concordance], coding: CodingSettings, by: str, width: str, progress: Progress
) -> Table[Any]:
    coded = CodedLines.of(found(progress), coding.places)
    return cross_table(coded, coding.labels, by, width) if by else label_table(coded, coding.labels)
