"""Which candidate's ratio is on display. The text is the one that attribution shows."""

from dataclasses import dataclass

from ngramstudio.project.settings import Settings


@dataclass(frozen=True)
class VerificationView(Settings):
    candidate: str = ""  # by default the one with the highest ratio
    view: str = "words"  # whose n-grams are listed
    detail: str = "text"  # which side of the evidence is shown; also "score" and "writers"
    all_ratios: bool = False  # the heat map of all the texts shows ratios, not attribution's scores
