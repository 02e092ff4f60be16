"""The result of an attribution, from which every table, figure and report can be reached."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ngramstudio.analysis.authorship import explanations
from ngramstudio.analysis.authorship.accuracy import AccuracyAtLength, accuracy_table
from ngramstudio.analysis.authorship.cautions import CandidateAuthor, candidates_table, cautions
from ngramstudio.analysis.authorship.evidence import Evidence
from ngramstudio.analysis.authorship.explanations import ViewContribution
from ngramstudio.analysis.authorship.hands import Hand, hands
from ngramstudio.analysis.authorship.report import authorship_report
from ngramstudio.analysis.authorship.roles import NO_AUTHOR, NOT_ASKED, QUESTIONED, DocumentRole
from ngramstudio.analysis.authorship.rolling import RollingScores
from ngramstudio.analysis.authorship.scores import AuthorScores
from ngramstudio.analysis.authorship.verdict import Verdict, listed
from ngramstudio.analysis.report import Block, HeatMap, Report
from ngramstudio.analysis.stylometry.document_map import DocumentMap
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import plural
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table, Tabular


@dataclass(frozen=True, repr=False)
class Attribution(Tabular):
    """A verdict for each questioned text. A `text` is named by its name, or by its number."""

    by_text: tuple[AuthorScores, ...]  # each under its own edition; with no text, the known works'
    window: int = 0  # of the rolling plot, in words; 0 suits each text

    @property
    def scores(self) -> AuthorScores:
        """Those under which the first text is judged."""
        return self.by_text[0]

    @lazy
    def verdicts(self) -> Table[Verdict]:
        """A row for each questioned text."""
        texts = range(len(self.scores.material.questioned))
        rows = [self.by_text[text].verdicts[text] for text in texts]
        named = sum(verdict.author is not None for verdict in rows)
        caption = f"An author is named for {named:,} of {plural(len(rows), 'text')}."
        return Table(Verdict, rows, caption)

    @property
    def authors(self) -> tuple[str, ...]:
        """The candidates' names, in alphabetical order."""
        return self.scores.authors

    @property
    def candidates(self) -> Table[CandidateAuthor]:
        """How much known text each author has."""
        return candidates_table(self.scores.material)

    @property
    def roles(self) -> Table[DocumentRole]:
        """Which documents are questioned, known or left out."""
        return self.scores.material.roles.table

    @property
    def weights(self) -> dict[str, float]:
        """Each view's share of the score."""
        names = (view.name for view in self.scores.views)
        return dict(zip(names, self.scores.weights.tolist(), strict=True))

    @property
    def warnings(self) -> list[str]:
        """What is wrong with the known and questioned texts."""
        return [caution.message for caution in cautions(self.scores.material)]

    @property
    def skipped(self) -> list[str]:
        """What was given, but could not be used."""
        roles, notes = self.scores.material.roles, []
        if names := roles.left_out(NO_AUTHOR) + roles.left_out(NOT_ASKED):
            files = plural(len(names), "known file")
            notes.append(f"skipped {files} with no certain author, such as {names[0]}")
        if wordless := len(roles.having(QUESTIONED)) - len(self.verdicts):
            notes.append(f"skipped {wordless:,} of the questioned texts: no words")
        return notes

    def remarks(self, text: int | str = 0) -> list[str]:
        """Why raw perplexity disagrees, whether topic counts, and what the Deltas say."""
        return explanations.remarks(*self._text(text))

    def caveats(self, text: int | str = 0) -> list[str]:
        """What undermines a verdict whatever its confidence: shared text, or a change of hand."""
        return explanations.caveats(*self._text(text))

    def edition(self, text: int | str = 0) -> list[str]:
        """What belongs to the editions, and is left out of the evidence."""
        return self.scores.editions.notes(self._number(text))

    def hands(self, text: int | str = 0) -> Table[Hand]:
        """The text's stretches by different writers; one row if no change of hand is found."""
        return hands(*self._text(text))

    def second_opinions(self, text: int | str = 0) -> dict[str, str]:
        """The nearest author by Burrows's Delta and by Cosine Delta."""
        return explanations.second_opinions(*self._text(text))

    def arithmetic(self, text: int | str = 0, author: str | None = None) -> Table[ViewContribution]:
        """How the views add up to an author's score; by default, to the leader's."""
        number = self._number(text)
        first, _ = self._pair(number, [author] if author else [])
        return explanations.arithmetic_table(self.by_text[number], number, first)

    def evidence(
        self,
        text: int | str = 0,
        authors: Sequence[str] = (),
        view: str | None = None,
        progress: Progress = SILENT,
    ) -> Evidence:
        """Which tokens favour which of two `authors`: by default the leaders, in all the views."""
        number = self._number(text)
        pair = self._pair(number, [authors] if isinstance(authors, str) else authors)
        views = {each.name: each for each in self.scores.views}
        if view:
            _require("view", view, list(views))
        return Evidence.of(self.by_text[number], number, pair, views.get(view or ""), progress)

    def rolling(
        self, text: int | str = 0, window: int | None = None, progress: Progress = SILENT
    ) -> RollingScores:
        """The scores in a window of this many words that slides along the text."""
        window = self.window if window is None else window
        return RollingScores.of(*self._text(text), window, progress)

    def accuracy(self, progress: Progress = SILENT) -> Table[AccuracyAtLength]:
        """How often held-out known works were given to their authors, by length of excerpt."""
        return accuracy_table(self.scores, progress)

    def heat_map(self) -> HeatMap:
        """Each text's score for each author."""
        return explanations.texts_map(self.verdicts, self.scores.material.roles, self.authors)

    def document_map(self, progress: Progress = SILENT) -> DocumentMap:
        """Every document's perplexity under a model of every other, clustered."""
        return DocumentMap.of(self.scores.measurements.vocabulary, progress)

    def report(
        self, again: Sequence[Block] = (), progress: Progress = SILENT, first: int = 0
    ) -> Report:
        """All of this as a page to `write`. `again` says how to get its verdicts again."""
        return authorship_report(self, again, first, progress)

    def records(self, evidence: bool = False, progress: Progress = SILENT) -> list[dict[str, Any]]:
        """All that is said about each text, under the keys of the command's JSON."""
        records = self.verdicts.records()
        for text in progress.each("Looking along the texts", range(len(records))):
            record = records[text]
            disagreement = explanations.disagreement(*self._text(text))
            record["grounds"] = f"{record['grounds']} {disagreement}".strip()
            record["caveats"] = self.caveats(text)
            record["edition"] = self.edition(text)
            record["hands"] = self.hands(text)
            record["ranking"] = self.verdicts[text].ranking
            record["second_opinions"] = self.second_opinions(text)
            if evidence:
                record["arithmetic"] = self.arithmetic(text)
                record["evidence"] = self.evidence(text).markers
        return records

    def table(self) -> Table[Verdict]:
        """The verdicts, with the candidates and any warnings in the caption."""
        lines = f"Among {listed(self.authors)}.", self.verdicts.caption, *self.warnings
        return Table(Verdict, self.verdicts.rows, " ".join(lines))

    def _text(self, text: int | str) -> tuple[AuthorScores, int]:
        number = self._number(text)
        return self.by_text[number], number

    def _number(self, text: int | str) -> int:
        count = len(self.verdicts)
        if not isinstance(text, str):
            if not -count <= text < count:
                raise InputError(f"There is no text number {text}: {count:,} are questioned.")
            return text % count
        names = [verdict.name for verdict in self.verdicts]
        _require("questioned text", text, names)
        return names.index(text)

    def _pair(self, text: int, authors: Sequence[str]) -> tuple[int, int]:
        for author in authors:
            _require("author", author, self.authors)
        return self.by_text[text].pair(text, authors)


def _require(kind: str, name: str, names: Sequence[str]) -> None:
    if name not in names:
        raise InputError(f"There is no {kind} {name!r}. There are: {listed(names or ['none'])}.")
