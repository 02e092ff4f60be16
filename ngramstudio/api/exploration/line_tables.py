"""The table of a search's lines: sampled, filtered by label, sorted, and with more columns."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ngramstudio.analysis.coding.codes import LineFilter, LineKind
from ngramstudio.analysis.coding.counts import label_facts
from ngramstudio.analysis.coding.lines import UNCODED, CodedLines
from ngramstudio.analysis.concordance import Concordance, ConcordanceRow
from ngramstudio.analysis.exploration.line_columns import LineColumns
from ngramstudio.analysis.exploration.sorting import arranged, read_keys, tinted_words
from ngramstudio.analysis.search import Search
from ngramstudio.api.coding import lines_to_code, with_filter, with_search
from ngramstudio.api.exploration.options import with_options
from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Pages, Table
from ngramstudio.models import Model
from ngramstudio.project import Study
from ngramstudio.project.project import Project, Studied
from ngramstudio.project.settings.coding import CodingSettings, CodingView
from ngramstudio.project.settings.exploration import ConcordanceSettings
from ngramstudio.reading.metadata import fields_of

Names = str | Iterable[str]  # a string is split at its commas


class _Coding(NamedTuple):
    settings: CodingSettings = CodingSettings()
    active: bool = False
    wanted: LineFilter = LineFilter()


def concordance_lines(
    corpus: Studied,
    phrase: str | Search | None = None,
    *,
    sort: str | Iterable[str] | None = None,
    by_frequency: bool | None = None,
    sample: int | None = None,
    seed: int | None = None,
    width: int | None = None,
    fields: Names | None = None,
    layers: Names | None = None,
    layers_in_context: bool | None = None,
    label: str | None = None,
    only: LineKind | None = None,
    all_searches: bool | None = None,
    progress: Progress = SILENT,
) -> Table[ConcordanceRow]:
    """The Concordance panel's table. Options that are not given are a project's, or the window's.

    `sort` takes keys such as "R1,R2": L5 to R5, match, document and surprisal. Words go from A to
    Z or, `by_frequency`, commonest first. `sample` keeps so many lines at random, before sorting.
    `width` is the number of characters on each side.

    `fields` of the metadata and `layers` get a column each; `layers_in_context` puts the layers
    after every word instead. `label` keeps the lines that were given it, and `only` those that are
    "labelled", "unlabelled", "struck" or "kept". `all_searches` lists every coded place.
    """
    project = with_options(
        Project.of(corpus, progress),
        ConcordanceSettings,
        by_frequency=by_frequency,
        sample=sample,
        seed=seed,
        width=width,
        layers_in_context=layers_in_context,
    )
    if sort is not None:
        keys = sort if isinstance(sort, str) else " ".join(sort)
        project = project.with_settings(
            ConcordanceSettings, first_key=keys, second_key="", third_key=""
        )
    project = with_filter(with_search(project, phrase, all_searches), label, only)
    project = _with_columns(project, fields, layers)
    return project.need(line_table(project, lines_to_code(project)))


def coded_lines(project: Studied, *, progress: Progress = SILENT) -> Table[ConcordanceRow]:
    """Every place in a project's chosen texts that has a label or a note, or is struck out."""
    return concordance_lines(project, only="", all_searches=True, progress=progress)


def line_table(
    study: Study, found: Query[Concordance], tinted: bool = False, coded: bool = True
) -> Query[Table[ConcordanceRow]]:
    """These lines as the settings say. If `tinted` they have marks, and if `coded` their labels."""
    how, view = study[ConcordanceSettings], study[CodingView]
    keys = read_keys(f"{how.first_key} {how.second_key} {how.third_key}")
    model = study.model if "surprisal" in keys else None
    coding = _Coding()
    if coded:
        coding = _Coding(study[CodingSettings], view.active, view.in_force.lines)
        if view.in_force.all_searches:
            how = replace(how, sample=0)
    return ask(_line_table, found, how, coding, keys, model, tinted)


def _with_columns(project: Project, fields: Names | None, layers: Names | None) -> Project:
    """Saved columns may have gone, but those that are asked for must be there."""
    chosen = {"fields": _names(fields), "layers": _names(layers)}
    for name in chosen["fields"] or ():
        _ = fields_of(project.stream.tokens)[name]
    for name in chosen["layers"] or ():
        project.stream.tokens.layer(name)
    return project.with_settings(ConcordanceSettings, **chosen)


def _names(names: Names | None) -> tuple[str, ...] | None:
    if isinstance(names, str):
        return tuple(filter(None, map(str.strip, names.split(","))))
    return None if names is None else tuple(names)


def _line_table(
    found: Query[Concordance],
    how: ConcordanceSettings,
    coding: _Coding,
    keys: tuple[str, ...],
    model: Model | None,
    tinted: bool,
    progress: Progress,
) -> Table[ConcordanceRow]:
    lines = found(progress)
    total = len(lines)
    is_sample = 0 < how.sample < total
    listed = lines.sample(how.sample, how.seed) if is_sample else np.arange(total, dtype=np.int32)
    coded, facts, more = None, {}, []
    if coding.active or coding.settings.places:
        coded = CodedLines.of(lines, coding.settings.places)
        if more := _coding_columns(coded, coding.active):
            facts = label_facts(coded, coding.settings.labels)
            facts["unlabelled"] = len(coded.chosen(LineFilter("unlabelled"), listed))
            facts["noted"] = int(coded.noted.sum())
        listed = coded.chosen(coding.wanted, listed)
    caption = f"{plural(total, 'line')}{coding.wanted.description}: {lines.description}"
    if len(listed) < total:
        caption = f"{len(listed):,} of {caption}"
    order, bits = None, None
    if keys:
        order, bits = arranged(lines[listed], keys, how.by_frequency, model, progress)
    extra = LineColumns.of(lines.stream.tokens, how.fields, how.layers, how.layers_in_context)

    def rows(part: slice) -> list[ConcordanceRow]:
        chosen = part if order is None else order[part]
        numbers = listed[chosen]
        page, surprisals = lines[numbers], None if bits is None else bits[chosen]
        made = page.rows(how.width, surprisals, tinted_words(page, keys) if tinted else ())
        if coded and more:
            made = list(map(ConcordanceRow.with_code, made, coded.places_of(numbers)))
        return extra.filled(made, page, how.width)

    columns = extra.columns(*more, *([] if bits is None else ["surprisal"]))
    return Table(columns, Pages(len(listed), rows), caption, total=total, **facts)


def _coding_columns(coded: CodedLines, active: bool) -> list[str]:
    return ["label", "note", "struck"] if active or (coded.numbers != UNCODED).any() else []
