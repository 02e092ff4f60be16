"""A likelihood ratio in words, with whatever must be said beside it."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from ngramstudio.analysis.verification.weighing import Weighed, Weighings
from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import number, percent, plural, signed
from ngramstudio.base.table import Table

SAME, DIFFERENT = "same", "different"
DECISIVE = 0.5  # a log10 ratio; odds of about 3 to 1
SCALE = (1000, "strong"), (100, "moderately strong"), (10, "moderate"), (2, "weak")
_UNLIKE = 1.5  # standard deviations
_ENOUGH_WRITERS = 20
_RATIO = (
    "log₁₀ of the likelihood ratio. At +1 the evidence is 10 times as likely if the candidate "
    "wrote the text as if another writer like those of the background did; at −1, the reverse."
)
_WITHIN_WORKS = (
    "Too few background writers have two works, so the halves of single works were compared, and "
    "their likeness was discounted. The ratio is rough. Add a second work by each writer."
)


class CandidateRatio(NamedTuple):
    """Without a ratio, `sentence` says what is needed."""

    author: Annotated[str, Column("Candidate")]
    log10_lr: Annotated[float | None, Column("Log likelihood ratio", _RATIO, signed)]
    verdict: Annotated[str | None, Column("Verdict", detail=True)]
    support: Annotated[str, Column("Support", "On the verbal scale", stretch=True)]
    score: Annotated[float | None, Column("Score", "Before calibration", detail=True)]
    sentence: Annotated[str, Column("Sentence", detail=True)]
    caveats: Annotated[list[str], Column("Caveats", detail=True)]

    @property
    def headline(self) -> str:
        """The ratio in words and as a number."""
        if self.log10_lr is None:
            return f"No ratio for {self.author}"
        return f"{self.sentence} (log₁₀\u00a0LR\u00a0{signed(self.log10_lr)})"

    @property
    def grounds(self) -> str:
        """What the ratio means, or why there is none."""
        if self.log10_lr is None:
            return self.sentence
        sides = [self.author, "another writer like those of the background"]
        likelier, other = sides if self.log10_lr > 0 else sides[::-1]
        times = number(float(f"{10 ** abs(self.log10_lr):.2g}"))
        return f"The evidence is {times} times as likely if {likelier} wrote it as if {other} did."


class VerifiedText(NamedTuple):
    """One questioned text, with the candidate whom it supports most."""

    name: Annotated[str, Column("Text", stretch=True, shorten="start")]
    path: Annotated[str, Column("Path", detail=True)]
    words: Annotated[int, Column("Words")]
    author: Annotated[str, Column("Candidate", "The one with the highest ratio")]
    log10_lr: Annotated[float | None, Column("Log likelihood ratio", _RATIO, signed)]
    support: Annotated[str, Column("Support", "On the verbal scale")]
    candidates: Table[CandidateRatio]  # the highest ratio first


def verified_text(weighings: Weighings, text: int) -> VerifiedText:
    """With every candidate's ratio."""
    case = weighings.case
    ratios = [_ratio(weighings, text, candidate) for candidate in range(len(case.candidates))]
    ratios.sort(key=lambda ratio: (ratio.log10_lr is None, -(ratio.log10_lr or 0)))
    document, best = case.questioned[text], ratios[0]
    return VerifiedText(
        document.name,
        document.source or document.name,
        case.wordings.of_document[text].words,
        best.author,
        best.log10_lr,
        best.support,
        Table(CandidateRatio, ratios),
    )


def strength(log10_lr: float) -> str:
    """The ratio's step on the verbal scale; empty if it is below the lowest."""
    return next((words for least, words in SCALE if 10 ** round(abs(log10_lr), 2) >= least), "")


def _ratio(weighings: Weighings, text: int, candidate: int) -> CandidateRatio:
    pairing = weighings.pairings[text][candidate]
    author, weighed = pairing.candidate.name, weighings.weighed.get(pairing)
    reason = _foreign(weighed) if weighed else pairing.reason
    if reason or not weighed:
        return CandidateRatio(author, None, None, "no ratio", None, reason, [])
    log10_lr, step = weighed.log10_lr, strength(weighed.log10_lr)
    side = SAME if log10_lr > 0 else DIFFERENT
    writer = author if log10_lr > 0 else f"a writer other than {author}"
    return CandidateRatio(
        author,
        log10_lr,
        side if abs(log10_lr) >= DECISIVE else None,
        f"{step}, {'for' if log10_lr > 0 else 'against'}" if step else "none",
        weighed.score,
        f"{step.capitalize()} support for {writer}" if step else f"Nothing for or against {author}",
        list(_caveats(weighings, text, candidate, weighed)),
    )


def _foreign(weighed: Weighed) -> str:
    if not (weighed.foreign_text or weighed.foreign_candidate):
        return ""
    return (
        f"The {'questioned' if weighed.foreign_text else 'known'} text is as unlike the background "
        "as another language would be. The background needs texts of its language and kind."
    )


def _caveats(weighings: Weighings, text: int, candidate: int, weighed: Weighed) -> Iterator[str]:
    case, pairing = weighings.case, weighings.pairings[text][candidate]
    if weighed.kept < 1 or (weighed.calibrated > 0 and weighed.unlikeness > _UNLIKE):
        cut = f", so log₁₀ LR was cut from {signed(weighed.calibrated)}" if weighed.kept < 1 else ""
        yield (
            "The two sides are unlike the background, and may be alike only for being of one kind"
            f"{cut}. Use a background of their genre and period."
        )
    if pairing.candidate is not case.candidates[candidate]:
        yield "A known text is a copy of the questioned one, or holds it, and was left out."
    if pairing.text.places is not None:
        shared = 1 - len(pairing.text) / len(case.wordings.of_document[text])
        yield f"{percent(shared)} of the text is in the known text word for word, and was left out."
    if weighed.within_works:
        yield _WITHIN_WORKS
    if pairing.design and (count := len(pairing.design.background.cohort)) < _ENOUGH_WRITERS:
        yield (
            f"The background has only {plural(count, 'writer')}, which limits the ratio and makes "
            f"it uncertain. {_ENOUGH_WRITERS} or more are better."
        )
