"""What may be said about one questioned text."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import number, one_place, signed
from ngramstudio.base.table import Table, Tabular
from ngramstudio.reading import Document

SURE_ENOUGH = 0.75  # the confidence at which an author is named
_MOST_NAMED = 3
_TIE = 1e-6
_RAW = "Of word trigrams on all of the author's text, unadjusted. Lower is nearer."
_ADJUSTED = "All the views, corrected for the amount and kind of text. 0 is the average author."
_CALIBRATED = "How often such a lead was right on held-out works, if the writer is listed."


def chance(share: float) -> str:
    """A confidence in whole per cent. No calibration can vouch for certainty."""
    return ">99%" if share > 0.99 else "<1%" if share < 0.01 else f"{share:.0%}"


class RankedAuthor(NamedTuple):
    author: Annotated[str, Column("Author")]
    perplexity: Annotated[float, Column("Perplexity", _RAW, one_place)]
    score: Annotated[float, Column("Score", _ADJUSTED, signed)]
    confidence: Annotated[float | None, Column("Confidence", _CALIBRATED, chance)]


class Verdict(Tabular):
    """One text's ranking of the authors, and what follows from it. It is a row of the verdicts."""

    path: Annotated[str, Column("Path", detail=True)]
    name: Annotated[str, Column("Text", shorten="start")]
    words: Annotated[int, Column("Words")]
    nearest: Annotated[str, Column("Nearest", "The author with the best score")]
    confidence: Annotated[float | None, Column("Confidence", _CALIBRATED, chance)]
    verdict: Annotated[str | None, Column("Author named", detail=True)]
    outcome: Annotated[str, Column("Outcome", detail=True)]  # "author", "too-close" or "none"
    sentence: Annotated[str, Column("Verdict")]
    grounds: Annotated[str, Column("Grounds", detail=True)]

    def __init__(
        self,
        document: Document,
        words: int,
        ranking: Sequence[RankedAuthor],
        floor: float | None,
        foreign: bool,
    ) -> None:
        """`ranking` has the best first. There is no `floor` if nothing could be held out.

        A `foreign` text has mostly unknown words, as one in another language has.
        """
        best, second = ranking[:2]
        self.document = document
        self.ranking = Table(RankedAuthor, ranking)
        self.path = document.source or document.name
        self.name = document.name
        self.words = words
        self.nearest = best.author
        self.confidence = best.confidence
        self.verdict = None
        unsure = best.confidence is not None and best.confidence < SURE_ENOUGH
        if foreign or (floor is not None and best.score < floor - _TIE):
            self.outcome = "none"
            self.sentence = "None of these authors"
        elif unsure or best.score - second.score < _TIE:
            self.outcome = "too-close"
            self.sentence = f"Too close to call between {listed(_contenders(ranking))}"
        else:
            self.outcome = "author"
            self.verdict = self.sentence = best.author
        self.grounds = _grounds(best, self.outcome, floor, foreign)

    @property
    def author(self) -> str | None:
        """The author who is named, if any."""
        return self.verdict

    def table(self) -> Table[RankedAuthor]:
        """The ranking, with the verdict as its caption."""
        caption = f"{self.name}: {self.sentence}. {self.grounds}"
        return Table(RankedAuthor, self.ranking.rows, caption)

    def __repr__(self) -> str:
        confidence = f" ({chance(self.confidence)})" if self.author and self.confidence else ""
        return f"<Verdict on {self.name}: {self.sentence}{confidence}>"


def listed(names: Sequence[str], most: int = 5) -> str:
    """Such as "a, b and c", or "a, b and 7 more"."""
    if len(names) > most:
        names = [*names[:most], f"{len(names) - most:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _grounds(best: RankedAuthor, outcome: str, floor: float | None, foreign: bool) -> str:
    if foreign:
        return "Most of its words are absent from the known text. Is it in the same language?"
    if best.confidence is None:
        return (
            "This is only the nearest author, and no confidence is given: with one work per "
            "author, none can be held out to find how often such a result is right."
        )
    if outcome == "none":
        return (
            f"The nearest is {best.author}, but a score of {number(best.score, 3)} is more "
            f"like a stranger's: held-out works by a listed author nearly always reach "
            f"{number(floor, 3)}. A text by several hands also scores low."
        )
    if outcome == "too-close":
        return (
            f"{best.author} leads with {chance(best.confidence)} confidence, short of the "
            f"{SURE_ENOUGH:.0%} that a verdict needs."
        )
    return f"Confidence is {chance(best.confidence)}, if the writer is one of these authors."


def _contenders(ranking: Sequence[RankedAuthor]) -> list[str]:
    """The fewest authors who together would be sure enough."""
    names: list[str] = []
    total = 0.0
    for ranked in ranking:
        if len(names) >= 2 and total >= SURE_ENOUGH:
            break
        names.append(ranked.author)
        total += 1 if ranked.confidence is None else ranked.confidence
    return names if len(names) <= _MOST_NAMED else [*names[:_MOST_NAMED], "others"]
