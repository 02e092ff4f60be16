"""Good-Turing estimates of how often an n-gram seen r times will occur in as much text again."""

from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

import numpy as np

from ngramstudio.base.arrays import Floats
from ngramstudio.base.columns import Column
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import number, percent
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table, Tabular
from ngramstudio.counts.counts import Counts, Spectrum


class GoodTuringRow(NamedTuple):
    r: Annotated[int, Column("r", "How often an n-gram was seen")]
    n_r: Annotated[int, Column("Nr", "How many n-grams were seen r times")]
    turing: Annotated[float, Column("Turing’s r*", "The raw estimate (r + 1) N(r+1) / Nr")]
    r_star: Annotated[float, Column("Smoothed r*", "Simple Good-Turing, before renormalising")]
    probability: Annotated[float, Column("Probability", "Of one such n-gram, after renormalising")]
    z_r: Annotated[
        float, Column("Averaged Nr", "Zr: Nr over the gap around r; the line is fitted to it")
    ]


@dataclass(frozen=True, eq=False, repr=False)
class GoodTuring(Tabular):
    """Simple Good-Turing (Gale and Sampson 1995). Arrays run beside `spectrum.r`."""

    spectrum: Spectrum
    z_r: Floats  # Nr averaged over the gap around r
    slope: float | None  # of ln Zr against ln r; None with fewer than two points
    intercept: float | None
    turing: Floats  # (r + 1) N(r+1) / Nr
    r_star: Floats  # before renormalising
    switch: int | None  # the first r that takes the fitted line
    unseen_mass: float
    probability: Floats  # of one n-gram seen r times
    notes: tuple[str, ...]
    order: int = 0  # of the n-grams, if it is known

    @staticmethod
    def of(counts: Counts, order: int, progress: Progress = SILENT) -> "GoodTuring":
        """The estimates for the n-grams of one order."""
        return replace(simple_good_turing(counts.spectrum(order)), order=order)

    @property
    def summary(self) -> str:
        """The unseen mass in words."""
        once, tokens = self.spectrum.n(1), self.spectrum.tokens
        working = "" if once in (0, tokens) else f" (N1/N = {once:,}/{tokens:,})"
        ngrams = f"{self.order or 'n'}-grams"
        return f"{percent(self.unseen_mass)} of the {ngrams} in new text will be new{working}."

    def table(self) -> Table[GoodTuringRow]:
        """A row for each count that occurs."""
        figures = *self.spectrum, self.turing, self.r_star, self.probability, self.z_r
        caption = f"slope {number(self.slope, 7)}, unseen mass {percent(self.unseen_mass)}"
        if self.switch:
            caption += f", fitted line used from r = {self.switch}"
        return Table(
            GoodTuringRow,
            map(GoodTuringRow, *(values.tolist() for values in figures)),
            caption,
            slope=self.slope,
            intercept=self.intercept,
            switch=self.switch,
            unseen_mass=self.unseen_mass,
        )

    def line(self, r: Floats) -> Floats:
        """Zr as the fitted line gives it."""
        return np.exp(self.intercept or 0) * np.power(r, self.slope or 0, dtype=float)

    def r_star_of(self, counts: Floats) -> Floats:
        return np.interp(counts, self.spectrum.r, self.r_star)


def simple_good_turing(spectrum: Spectrum, z: float = 1.96, all_seen: bool = False) -> GoodTuring:
    """`z` sets how far Turing's estimate must lie from the line's to be preferred."""
    if not spectrum.types:
        raise InputError("No sentence is long enough for this order. Choose a lower one.")
    r, n_r = spectrum.r.astype(float), spectrum.n_r.astype(float)
    before = np.r_[0, r[:-1]]
    z_r = 2 * n_r / (np.r_[r[1:], 2 * r[-1] - before[-1]] - before)
    n_next = np.r_[np.where(np.diff(r) == 1, n_r[1:], 0), 0]
    turing = (r + 1) * n_next / n_r
    slope = intercept = switch = None
    if len(r) > 1:
        slope, intercept = np.polyfit(np.log(r), np.log(z_r), 1).tolist()
    notes = []
    if slope is None or slope >= -1 or len(r) < 3:
        discount = absolute_discount(spectrum)
        cause = "there are fewer than 3 distinct counts" if len(r) < 3 else "the slope is above −1"
        notes.append(f"No line can be used, since {cause}; r* = r − {number(discount)} instead.")
        r_star = r - discount
    else:
        smoothed = r * (1 + 1 / r) ** (slope + 1)
        deviation = (r + 1) / n_r * np.sqrt(n_next * (1 + n_next / n_r))
        first = int(np.argmin((n_next > 0) & (np.abs(turing - smoothed) > z * deviation)))
        switch, r_star = int(r[first]), np.r_[turing[:first], smoothed[first:]]
    once, tokens = spectrum.n(1), spectrum.tokens
    unseen = 0.0 if all_seen else once / tokens
    if not all_seen and once in (0, tokens):
        unseen = max(once, 1) / (tokens + 1)
        cause = "Every" if once else "No"
        notes.append(f"{cause} n-gram occurs once, so the unseen mass is {max(once, 1)}/(N + 1).")
    probability = (1 - unseen) * r_star / (n_r * r_star).sum()
    fit = z_r, slope, intercept, turing, r_star, switch
    return GoodTuring(spectrum, *fit, unseen, probability, tuple(notes))


def absolute_discount(spectrum: Spectrum) -> float:
    """N1 / (N1 + 2 N2) (Ney, Essen and Kneser 1994), or 0.5 where that is undefined."""
    once, twice = spectrum.n(1), spectrum.n(2)
    return once / (once + 2 * twice) if once and twice else 0.5
