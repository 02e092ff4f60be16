"""N-best lists from speech recognition, OCR or translation: reading, rescoring and learning."""

import math
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Annotated, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.uses.ranking import (
    Alternative,
    Ranking,
    RankingWeights,
    ScoredTexts,
    Totals,
)
from ngramstudio.analysis.uses.reranker import Examples, Reranker, feature_rows, winners
from ngramstudio.base.arrays import Floats, Ints, offsets
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import percent, plural
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table, Tabular
from ngramstudio.corpus.typed import END, START
from ngramstudio.models import Model
from ngramstudio.reading.decoding import check_encoding, detect_encoding

BARS = "|||"
REFERENCE = "ref"  # in place of a score
_LINE_END = re.compile(r"\r*\n|\r")
_IMPOSSIBLE = -1e6  # stands for a total of −∞ while learning


@dataclass(frozen=True, eq=False, repr=False)
class NbestLists:
    """Rival hypotheses for each of several utterances, perhaps with their right texts."""

    names: tuple[str, ...]
    bounds: Ints  # of each list's hypotheses
    texts: tuple[str, ...]
    system: Floats  # the higher, the better
    references: Mapping[str, str]  # by name

    def __repr__(self) -> str:
        hypotheses = plural(len(self.texts), "hypothesis", "hypotheses")
        references = plural(len(self.references), "reference")
        return f"<{plural(len(self.names), 'n-best list')}: {hypotheses}, {references}>"

    @classmethod
    def read(cls, text: str) -> Self:
        """Lines of `name ||| text ||| … ||| score` as in Moses, or the same with tabs."""
        lists: dict[str, list[tuple[str, float]]] = {}
        references = {}
        for number, line in enumerate(_LINE_END.split(text), 1):
            if not line.strip() or line.startswith("#"):
                continue
            name, *rest = _fields(line)
            if not rest:
                raise InputError(f"Line {number} is not “name ||| text ||| score”: {line[:40]!r}.")
            score = rest[-1] if len(rest) > 1 else "0"
            if score == REFERENCE:
                references[name] = rest[0]
            else:
                lists.setdefault(name, []).append((rest[0], _score(score, number)))
        if not lists:
            raise InputError("There are no hypotheses. Give lines of “name ||| text ||| score”.")
        texts, scores = zip(*(row for rows in lists.values() for row in rows), strict=True)
        bounds = offsets(np.array([len(rows) for rows in lists.values()]))
        return cls(tuple(lists), bounds, texts, np.array(scores), references)

    @classmethod
    def load(
        cls, path: str | Path, references: str | Path | None = None, encoding: str | None = None
    ) -> Self:
        """From a file, perhaps with the right texts in another. "-" is standard input."""
        lists = cls.read(read_lines(path, encoding))
        return lists.with_references(read_lines(references, encoding)) if references else lists

    def with_references(self, text: str) -> Self:
        """Lines of `name ||| text`, or else one plain line for each list, in order."""
        lines = _LINE_END.split(text.rstrip("\r\n"))
        rows = [_fields(line) for line in lines if line.strip()]
        if rows and all(len(row) > 1 for row in rows):
            return replace(self, references={row[0]: row[1] for row in rows})
        if len(lines) != len(self.names):
            raise InputError(
                f"There are {len(lines):,} references for {len(self.names):,} lists. "
                "Give one line for each list, or lines of “name ||| text”."
            )
        return replace(self, references=dict(zip(self.names, lines, strict=True)))


class ErrorRates(NamedTuple):
    """Token error rates over the lists that have a reference, by who chooses."""

    system: Annotated[float, Column("System", "Errors for each word of the references", percent)]
    model: Annotated[float, Column("With model", "Added to the system's score", percent)]
    reranker: Annotated[float | None, Column("With reranker", "Added to both", percent)]
    oracle: Annotated[float, Column("Best possible", "The best hypothesis of each list", percent)]

    def table(self) -> "Table[ErrorRates]":
        """One row."""
        table = Table(ErrorRates, [self])
        return table.as_details("reranker") if self.reranker is None else table


@dataclass(frozen=True, eq=False, repr=False)
class Rescoring(Tabular):
    """A ranking for each list. Its table has a row for each hypothesis."""

    rankings: list[Ranking]
    rates: ErrorRates | None

    def table(self) -> Table[Alternative]:
        return self._table([found for ranking in self.rankings for found in ranking.alternatives])

    def winners(self) -> Table[Alternative]:
        """The best hypothesis of each list."""
        return self._table([ranking.alternatives[0] for ranking in self.rankings])

    def _table(self, rows: list[Alternative]) -> Table[Alternative]:
        caption = f"{plural(len(self.rankings), 'list')}."
        if not self.rates:
            caption += " For error rates, add lines of “name ||| text ||| ref”."
        table = Table(Alternative, rows, caption).as_details("share", "probability", "parts_at")
        return table if self.rankings[0].totals.reranker else table.as_details("reranker")


def read_lines(path: str | Path, encoding: str | None = None) -> str:
    """A file as it stands: the corpus readers would take one with tabs for a table."""
    try:
        data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
        encoding = encoding or (detect_encoding(data) if data else "utf-8")
    except (OSError, InputError) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    check_encoding(encoding)
    return _LINE_END.sub("\n", data.decode(encoding, errors="replace").removeprefix("\ufeff"))


def is_nbest(text: str) -> bool:
    """Whether a text holds n-best lists, and not sentences or a template."""
    return BARS in text or "\t" in text.strip()


def rescore(
    model: Model,
    lists: NbestLists,
    weights: RankingWeights | None = None,
    reranker: Reranker | None = None,
    progress: Progress = SILENT,
) -> Rescoring:
    """Rank each list by the system's scores and the model's together."""
    scored = ScoredTexts.of(model, lists.texts, progress)
    plain = Totals(scored, lists.system, weights)
    whole = Totals(scored, lists.system, weights, reranker) if reranker else plain
    errors, words = _errors(scored, lists, progress)

    def rate(totals: Floats) -> float:
        return float(np.nansum(errors[winners(totals, lists.bounds)])) / words

    rates = None
    if words:
        reranked = rate(whole.total) if reranker else None
        rates = ErrorRates(rate(lists.system), rate(plain.total), reranked, rate(-errors))
    runs = zip(lists.names, pairwise(lists.bounds.tolist()), strict=True)
    return Rescoring([Ranking(whole, range(*run), name) for name, run in runs], rates)


def learn_from_lists(
    model: Model,
    lists: NbestLists,
    weights: RankingWeights | None = None,
    progress: Progress = SILENT,
) -> Reranker:
    """The reranker learns to lift the hypothesis that is nearest to the reference."""
    scored = ScoredTexts.of(model, lists.texts, progress)
    errors, words = _errors(scored, lists, progress)
    if not words:
        raise InputError("The lists have no references. Add lines of “name ||| text ||| ref”.")
    base = np.maximum(Totals(scored, lists.system, weights).total, _IMPOSSIBLE)
    rows = feature_rows(scored.stream.ids)
    examples = Examples(rows, scored.bounds, base, np.nan_to_num(errors), lists.bounds)
    return Reranker.train(scored.stream.vocabulary, examples, progress)


def _errors(scored: ScoredTexts, lists: NbestLists, progress: Progress) -> tuple[Floats, int]:
    """Per hypothesis its errors, and the number of tokens in the references."""
    from rapidfuzz.distance import Levenshtein

    errors, words = np.full(len(lists.texts), np.nan), 0
    numbers = [n for n, name in enumerate(lists.names) if name in lists.references]
    texts = [lists.references[lists.names[n]] for n in numbers]
    if not any(texts):
        return errors, words
    references = ScoredTexts.of(scored.model, texts, progress)
    for at, number in enumerate(progress.each("Counting errors", numbers)):
        right = _bare(references.words(at))
        words += len(right)
        for hypothesis in range(*lists.bounds[number : number + 2]):
            errors[hypothesis] = Levenshtein.distance(right, _bare(scored.words(hypothesis)))
    return errors, words


def _bare(words: Sequence[str]) -> list[str]:
    return [word for word in words if word not in (START, END)]


def _fields(line: str) -> list[str]:
    return [field.strip(" \t") for field in line.split(BARS if BARS in line else "\t")]


def _score(field: str, line: int) -> float:
    try:
        if math.isfinite(score := float(field)):
            return score
    except ValueError:
        pass
    raise InputError(f"Line {line} must end with a score or “{REFERENCE}”, not {field[:40]!r}.")
