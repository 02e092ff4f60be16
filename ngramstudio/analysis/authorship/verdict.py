"""What may be said about one questioned text."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from ngramstudio.analysis.authorship.confidence import PLAINLY, SURE_ENOUGH
from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import number, one_place, signed
from ngramstudio.base.table import Table, Tabular
from ngramstudio.reading import Document

_MOST_NAMED = 3
_SURE_IF_ROUGH = 0.6
_NEARLY_SURE = 0.85
_TIE = 1e-6
_RAW = "Of word trigrams on all of the author's text, unadjusted. Lower is nearer."
_ADJUSTED = "All the views, corrected for the amount and kind of text. 0 is the average author."
_CALIBRATED = "The chance that this is the writer, who may also be none of these authors."
_NO_CONFIDENCE = (
    "no confidence is given: with one work per author, none can be held out to find how often "
    "such a result is right."
)


def chance(share: float) -> str:
    """A confidence in whole per cent."""
    return "<1%" if share < 0.01 else f"{share:.0%}"


class RankedAuthor(NamedTuple):
    author: Annotated[str, Column("Author")]
    perplexity: Annotated[float, Column("Perplexity", _RAW, one_place)]
    score: Annotated[float, Column("Score", _ADJUSTED, signed)]
    confidence: Annotated[float | None, Column("Confidence", _CALIBRATED, chance)]


class Findings(NamedTuple):
    """What a verdict follows from. The chances are rough where a ranking shows no confidence."""

    chances: list[float]  # in the order of the ranking
    stranger: float  # the chance that the writer is somebody else
    lead: float  # the score to be expected of the true author
    strangers_score: float  # and of the nearest author, if a stranger wrote it
    foreign: bool  # most of its words are unknown, as in another language
    confounds: list[str]  # differences of edition that are still in the evidence
    dissenters: list[str]  # the other opinions that prefer somebody else


class Verdict(Tabular):
    """One text's ranking of the authors, and what follows from it. It is a row of the verdicts."""

    path: Annotated[str, Column("Path", detail=True)]
    name: Annotated[str, Column("Text", shorten="start")]
    words: Annotated[int, Column("Words")]
    nearest: Annotated[str, Column("Nearest", "The author with the best score")]
    confidence: Annotated[float | None, Column("Confidence", _CALIBRATED, chance)]
    stranger: Annotated[float | None, Column("Chance of somebody else", detail=True)]
    verdict: Annotated[str | None, Column("Author named", detail=True)]
    outcome: Annotated[str, Column("Outcome", detail=True)]  # "author", "too-close" or "none"
    sentence: Annotated[str, Column("Verdict")]
    grounds: Annotated[str, Column("Grounds", detail=True)]

    def __init__(
        self, document: Document, words: int, ranking: Sequence[RankedAuthor], findings: Findings
    ) -> None:
        """`ranking` has the best first."""
        if findings.foreign:
            ranking = [ranked._replace(confidence=None) for ranked in ranking]
        best, second = ranking[:2]
        self.document = document
        self.ranking = Table(RankedAuthor, ranking)
        self.path = document.source or document.name
        self.name = document.name
        self.words = words
        self.nearest = best.author
        self.confidence = best.confidence
        self.stranger = None if best.confidence is None else findings.stranger
        self.verdict = None
        needed = _SURE_IF_ROUGH if best.confidence is None else SURE_ENOUGH
        if findings.foreign or (findings.stranger > 0.5 and not findings.confounds):
            self.outcome = "none"
            self.sentence = "None of these authors"
        elif findings.confounds:
            self.outcome = "too-close"
            self.sentence = "No verdict: the editions differ"
        elif findings.chances[0] < needed or best.score - second.score < _TIE:
            self.outcome = "too-close"
            self.sentence = f"Too close to call between {listed(_contenders(ranking, findings))}"
        else:
            self.outcome = "author"
            self.verdict = best.author
            plain = findings.chances[0] >= PLAINLY
            self.sentence = best.author if plain else f"Probably {best.author}"
        self.grounds = _grounds(best, self.outcome, findings)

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
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _grounds(best: RankedAuthor, outcome: str, findings: Findings) -> str:
    if findings.foreign:
        return "Most of its words are absent from the known text. Is it in the same language?"
    if findings.confounds:
        return (
            f"{findings.confounds[0]} That cannot be told from style, so no confidence is given. "
            f"The nearest author is {best.author}."
        )
    if outcome == "none":
        return (
            f"The nearest is {best.author}, with a score of {number(best.score, 2)}. The true "
            f"author would get about {number(findings.lead, 2)}, and a stranger's nearest about "
            f"{number(findings.strangers_score, 2)}. A text by several hands also scores low."
        )
    if best.confidence is None:
        return f"{best.author} is only the nearest author, and {_NO_CONFIDENCE}"
    figures = f"{chance(best.confidence)}, with {chance(findings.stranger)} for somebody unlisted."
    if findings.dissenters:
        figures += f" Dissent from {listed(findings.dissenters)} has lowered it."
    if outcome == "too-close":
        return f"A verdict needs {SURE_ENOUGH:.0%} confidence, and {best.author} has {figures}"
    return f"Confidence is {figures}"


def _contenders(ranking: Sequence[RankedAuthor], findings: Findings) -> list[str]:
    """The fewest writers who together would be nearly sure."""
    rivals = [*zip(findings.chances[1:], (each.author for each in ranking[1:]), strict=True)]
    rivals.append((findings.stranger, "somebody else"))
    names, total = [ranking[0].author], findings.chances[0]
    for share, name in sorted(rivals, key=lambda rival: -rival[0]):
        if len(names) >= 2 and total >= _NEARLY_SURE:
            break
        names.append(name)
        total += share
    return names if len(names) <= _MOST_NAMED else [*names[:_MOST_NAMED], "others"]
