"""Scoring lines and files from a script or a command."""

import gzip
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import IO, Any

import numpy as np

from ngramstudio.analysis.scoring.background import background_model
from ngramstudio.analysis.scoring.keeping import Keep
from ngramstudio.analysis.scoring.lines import LineScores
from ngramstudio.analysis.scoring.pipeline import scored
from ngramstudio.analysis.scoring.rows import ScoredRows
from ngramstudio.analysis.scoring.table import ScoredRow, ScoredText
from ngramstudio.analysis.scoring.units import Per, Scorer
from ngramstudio.analysis.scoring.writing import SCORES, encoded, format_of
from ngramstudio.api.scoring import SAMPLE_NAME, library_batches, scored_library, scoring_models
from ngramstudio.base.errors import InputError
from ngramstudio.base.files import atomic_write
from ngramstudio.base.outputs import check_output
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table
from ngramstudio.models import Model
from ngramstudio.models.saved import is_model_file, open_model
from ngramstudio.project.file import is_project
from ngramstudio.project.project import Project, Studied
from ngramstudio.project.settings.evaluation import SAMPLE, ScoringSettings
from ngramstudio.project.sources import Sources, gather, listed
from ngramstudio.reading import ReadOptions, Skipped
from ngramstudio.reading.names import numbered_apart
from ngramstudio.reading.streaming.batches import Batch
from ngramstudio.reading.streaming.files import BatchReader, Cut

Modelled = Model | Studied  # or the path of a model's file


def score_lines(
    model: Model, lines: Iterable[str | Sequence[str]], against: Model | None = None
) -> LineScores:
    """A score for each string or list of tokens, in arrays. A missing value is an empty line."""
    return LineScores.of(model, lines, against)


def score_table(
    model: Modelled,
    sources: Sources | None = None,
    per: Per | None = None,
    against: Modelled | None = None,
    keep: Keep | None = None,
    *,
    with_text: bool = False,
    how: ReadOptions | None = None,
    progress: Progress = SILENT,
) -> Table[ScoredRow]:
    """A row for each line of a text or row of a table, or `per` sentence, document or token.

    `against` is a second model, or text of which a sample makes one. A project brings the texts,
    the unit and the second model of its Scores panel.
    """
    job = ScoringJob.of(model, sources, per, _listed(against), how, progress)
    return ScoredText(job.rows(keep or Keep())).table(with_text=with_text)


def surprisal_table(
    models: Modelled | Sequence[Model] | Mapping[str, Model],
    sources: Sources | None = None,
    *,
    how: ReadOptions | None = None,
    progress: Progress = SILENT,
) -> Table[ScoredRow]:
    """A row for each written word, with its record's fields and its bits under each model."""
    given: list[Any] = list(models) if isinstance(models, list | tuple) else [models]
    if isinstance(models, Mapping):
        given = [replace(model, title=name) for name, model in models.items()]
    if not given:
        raise InputError("Give at least one model.")
    job = ScoringJob.of(given[0], sources, "word", given[1:], how, progress)
    return ScoredText(job.rows(Keep())).table()


def export_scores(
    model: Modelled,
    sources: Sources | None,
    path: str | Path,
    per: Per | None = None,
    against: Modelled | None = None,
    keep: Keep | None = None,
    *,
    with_text: bool = False,
    how: ReadOptions | None = None,
    force: bool = False,
    progress: Progress = SILENT,
) -> int:
    """Write what `score_table` gives, in constant memory, and return the number of rows.

    The name says how: .csv, .tsv, .jsonl, .json, or .txt for the texts alone; then maybe .gz.
    """
    job = ScoringJob.of(model, sources, per, _listed(against), how, progress)
    given = [each for each in listed(sources or ()) + _listed(against) if _is_path(each)]
    inputs = chain(
        given, job.project.work.sources, *(m.sources for m in job.scorer.models.values())
    )
    check_output(path, SCORES, inputs, force, "force=True")
    return job.save(path, keep or Keep(), None, with_text).written


@dataclass
class Tally:
    """What has gone by."""

    scored: int = 0
    written: int = 0
    tokens: int = 0
    unknown: int = 0


def _warn(skipped: Skipped) -> None:
    warnings.warn(f"Skipped {skipped.name}: {skipped.reason}.", stacklevel=2)


@dataclass(frozen=True, eq=False)
class ScoringJob:
    """Its batches can be gone through once."""

    project: Project
    scorer: Scorer
    batches: Iterator[Batch]
    tally: Tally = field(default_factory=Tally)

    @classmethod
    def of(
        cls,
        model: Modelled,
        sources: Sources | None,
        per: Per | None,
        against: Sequence[Modelled],
        how: ReadOptions | None,
        progress: Progress,
        skip: Callable[[Skipped], None] = _warn,
    ) -> "ScoringJob":
        project = Project.of(_opened(model, progress), progress)
        first, how = project.model, how or ReadOptions()
        per = project[ScoringSettings].per if per is None else per
        as_written = first.options.tokeniser.as_written

        def batches(sources: Sources, cut: Cut) -> Iterator[Batch]:
            given = listed(sources)
            if given and all(_is_path(each) and not is_project(each) for each in given):
                return BatchReader(how, cut, skip, progress, as_written).read(given)
            return library_batches(gather(given, how, progress))

        def second(given: Modelled) -> tuple[str, Model]:
            found = _opened(given, progress)
            if isinstance(found, Model | Project) or (_is_path(found) and is_project(str(found))):
                model = Project.of(found, progress).model
                return model.title, model
            if per == "word":
                raise InputError("A column of surprisals needs a model. Train one on that text.")
            return SAMPLE_NAME, background_model(first, batches(found, "lines"), progress)  # type: ignore[arg-type]

        if project.path and not against:
            own = project if sources is None else _scoring(project, sources, how)
            models = scoring_models(own, per)
        else:
            names, found = zip((first.title, first), *map(second, against), strict=True)
            models = dict(zip(numbered_apart(names), found, strict=True))
        scorer = Scorer(models, per)
        if sources is None:
            return cls(project, scorer, library_batches(scored_library(project)))
        return cls(project, scorer, batches(sources, scorer.cut))

    def rows(self, keep: Keep) -> Iterator[ScoredRows]:
        """Those that are kept, a batch at a time."""
        if keep and not self.scorer.ranks:
            raise InputError("Only lines, sentences and documents can be kept by their scores.")
        parts = map(self._count, scored(self.scorer, self.batches, self.project.progress))
        for part in keep.filter(parts) if keep else parts:
            self.tally.written += len(part)
            yield part

    def write(self, file: IO[bytes], keep: Keep, format: str | None, with_text: bool) -> Tally:
        """By default a table keeps its format. Lines get TSV or, if some are kept, stay lines."""
        parts = self.rows(keep)
        first = next(parts, None)
        own = "text" if first is None else first.batch.format
        format = format or ("tsv" if own == "text" and not keep else own)
        if not self.scorer.ranks and (format == "text" or with_text):
            raise InputError("Words and tokens are written as a table, without their texts.")
        parts = chain([] if first is None else [first], parts)
        file.writelines(encoded(map(ScoredRows.with_text, parts) if with_text else parts, format))
        return self.tally

    def save(self, path: str | Path, keep: Keep, format: str | None, with_text: bool) -> Tally:
        """The file appears only when it is complete."""
        with ExitStack() as stack:
            file: Any = stack.enter_context(atomic_write(path))
            if Path(path).suffix.lower() == ".gz":
                file = stack.enter_context(gzip.GzipFile("", "wb", 4, file))
            format = format or format_of(path)
            if format == "csv":
                file.write("\ufeff".encode())  # without which Excel misreads UTF-8
            return self.write(file, keep, format, with_text)

    def _count(self, part: ScoredRows) -> ScoredRows:
        self.tally.scored += len(part)
        self.tally.tokens += int(np.sum(part.columns.get("tokens", 0)))
        self.tally.unknown += int(np.sum(part.columns.get("unknown", 0)))
        return part


def _scoring(project: Project, sources: Sources, how: ReadOptions) -> Project:
    """A project's sample must come from the texts that are scored."""
    if project[ScoringSettings].against != SAMPLE:
        return project
    if "-" in listed(sources):
        raise InputError("Standard input cannot be sampled and then scored. Give --against.")
    return project.with_settings(ScoringSettings, files=gather(sources, how, project.progress))


def _listed(against: Modelled | None) -> list[Any]:
    return [] if against is None else [against]


def _is_path(source: object) -> bool:
    return isinstance(source, str | Path)


def _opened(model: Modelled, progress: Progress) -> Modelled:
    if isinstance(model, str | Path) and Path(model).is_file() and not is_project(model):
        return open_model(model, progress) if is_model_file(model) else model
    return model
