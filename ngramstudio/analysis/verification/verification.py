"""The result of a verification, from which every table, figure and report can be reached."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple, Self

import numpy as np

from ngramstudio.analysis.authorship.roles import DocumentRole
from ngramstudio.analysis.report import Block, HeatMap, Report, Scale
from ngramstudio.analysis.verification.case import VerificationCase
from ngramstudio.analysis.verification.evidence import RatioEvidence
from ngramstudio.analysis.verification.ratio import (
    SAME,
    CandidateRatio,
    VerifiedText,
    verified_text,
)
from ngramstudio.analysis.verification.trust import RatioTrust
from ngramstudio.analysis.verification.weighing import Weighings
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import plural, signed
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table, Tabular

_NAMED = 5  # in a message
_SATURATED = 2  # the log10 ratio that has the strongest colour


class PairRatio(NamedTuple):
    text: Annotated[str, Column("Text", stretch=True, shorten="start")]
    author: Annotated[str, Column("Candidate")]
    log10_lr: Annotated[float | None, Column("Log likelihood ratio", format=signed)]
    verdict: Annotated[str | None, Column("Verdict")]
    support: Annotated[str, Column("Support")]


@dataclass(frozen=True, eq=False, repr=False)
class Verification(Tabular):
    """A likelihood ratio for each questioned text and each candidate.

    A `text` is a name or a number. An `author` is by default the one with the highest ratio.
    """

    weighings: Weighings
    texts: Table[VerifiedText]

    @classmethod
    def of(cls, case: VerificationCase, progress: Progress = SILENT) -> Self:
        """Of all the case's pairs."""
        weighings = Weighings.of(case, progress)
        numbers = progress.each("Stating the ratios", range(len(case.questioned)))
        return cls(weighings, Table(VerifiedText, [verified_text(weighings, n) for n in numbers]))

    @lazy
    def authors(self) -> list[str]:
        """The candidates' names, in alphabetical order."""
        return [candidate.name for candidate in self.weighings.case.candidates]

    @property
    def roles(self) -> Table[DocumentRole]:
        """Which documents are questioned, known, background or left out."""
        return self.weighings.case.roles.offered

    @lazy
    def warnings(self) -> list[str]:
        """Who was kept out of the background, and why any pair has no ratio."""
        case, found = self.weighings.case, []
        pairs = zip(self.authors, case.aliases, strict=True)
        if names := [author for author, aliases in pairs if aliases]:
            found.append(f"Each candidate is kept out of their own background: {_listed(names)}.")
        ratios = (ratio for text in self.texts for ratio in text.candidates)
        reasons = list(dict.fromkeys(ratio.sentence for ratio in ratios if ratio.log10_lr is None))
        found += [f"No ratio. {reason}" for reason in reasons[:_NAMED]]
        claims = {t.name: sum(r.verdict == SAME for r in t.candidates) for t in self.texts}
        if names := [name for name, count in claims.items() if count > 1]:
            found.append(
                f"Several candidates are supported for {_listed(names)}. A ratio weighs one "
                "against the background, not against the others: attribution does that."
            )
        return found

    def ratio(self, text: int | str = 0, author: str | None = None) -> CandidateRatio:
        """One pair's ratio, with its verdict, its sentence and its caveats."""
        number, candidate = self.pair(text, author)
        return next(r for r in self.texts[number].candidates if r.author == self.authors[candidate])

    def evidence(
        self, text: int | str = 0, author: str | None = None, progress: Progress = SILENT
    ) -> RatioEvidence:
        """Which tokens and n-grams favour the candidate, and how they add up."""
        self._log10_lr(text, author)
        return RatioEvidence.of(self.weighings, *self.pair(text, author), progress)

    def trust(
        self, text: int | str = 0, author: str | None = None, progress: Progress = SILENT
    ) -> RatioTrust:
        """Cllr and the Tippett plot of the background's own writers, at this pair's sizes."""
        log10_lr = self._log10_lr(text, author)
        number, candidate = self.pair(text, author)
        design = self.weighings.pairings[number][candidate].design
        assert design
        return RatioTrust(self.weighings.calibration(design), log10_lr)

    def heat_map(self) -> HeatMap:
        """The log10 ratios, as texts by candidates."""
        ratios = [{r.author: r.log10_lr for r in text.candidates} for text in self.texts]
        values = np.array([[row[author] for author in self.authors] for row in ratios], float)
        scale = Scale.diverging("Log likelihood ratio", _SATURATED, "against", "for")
        names = [text.name for text in self.texts]
        return HeatMap(names, self.authors, values, scale, "Text", "Candidate", format=signed)

    def report(
        self,
        again: Sequence[Block] = (),
        first: tuple[int, int] | None = None,
        progress: Progress = SILENT,
    ) -> Report:
        """All of this as a page to `write`. `again` says how to get its ratios again."""
        from ngramstudio.analysis.verification.report import verification_report

        return verification_report(self, again, first, progress)

    def records(
        self, evidence: bool = False, validate: bool = False, progress: Progress = SILENT
    ) -> list[dict[str, Any]]:
        """Under the keys of the command's JSON. The options add to each text's first candidate."""
        records = []
        for number in progress.each("Writing up the ratios", range(len(self.texts))):
            text = self.texts[number]
            candidates = text.candidates.records()
            if evidence and text.log10_lr is not None:
                found = self.evidence(number, progress=progress.quiet())
                candidates[0] |= {"arithmetic": found.arithmetic(), "evidence": found.markers()}
            if validate and text.log10_lr is not None:
                trust = self.trust(number)
                candidates[0] |= {"cllr": trust.cllr, "validation": trust.table()}
            about = {"path": text.path, "name": text.name, "words": text.words}
            records.append(about | {"candidates": candidates})
        return records

    def table(self) -> Table[PairRatio]:
        """A row for each pair, with any warnings in the caption."""
        rows = [
            PairRatio(text.name, ratio.author, ratio.log10_lr, ratio.verdict, ratio.support)
            for text in self.texts
            for ratio in text.candidates
        ]
        return Table(PairRatio, rows, " ".join(self.warnings))

    def pair(self, text: int | str = 0, author: str | None = None) -> tuple[int, int]:
        """The numbers of a text and of a candidate."""
        if isinstance(text, str):
            text = _place("questioned text", text, [each.name for each in self.texts])
        elif not -len(self.texts) <= text < len(self.texts):
            raise InputError(f"There is no text number {text}: {len(self.texts):,} are questioned.")
        candidate = _place("candidate", author or self.texts[text].author, self.authors)
        return text % len(self.texts), candidate

    def _log10_lr(self, text: int | str, author: str | None) -> float:
        ratio = self.ratio(text, author)
        if ratio.log10_lr is None:
            raise InputError(f"There is no ratio. {ratio.sentence}")
        return ratio.log10_lr


def _place(kind: str, name: str, names: list[str]) -> int:
    if name not in names:
        raise InputError(f"There is no {kind} {name!r}. There are: {_listed(names)}.")
    return names.index(name)


def _listed(names: list[str]) -> str:
    more = f" and {plural(len(names) - _NAMED, 'other')}" if len(names) > _NAMED else ""
    return ", ".join(names[:_NAMED]) + more
