"""What differs by edition in the case at hand, and so how each questioned text is to be read."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple, Self

import numpy as np

from ngramstudio.analysis.authorship.editions import marks
from ngramstudio.analysis.authorship.editions.editing import Edition, habit_positions
from ngramstudio.analysis.authorship.editions.habits import (
    CASE,
    DASHES,
    DIRECTIONS,
    ELLIPSES,
    HABITS,
    PUNCTUATION,
    SPEAKERS,
    SPELLING,
    EditionChoices,
    Habit,
)
from ngramstudio.analysis.authorship.editions.spelling import SpellingRule, find_spellings
from ngramstudio.analysis.authorship.material import Material
from ngramstudio.analysis.authorship.verdict import listed
from ngramstudio.base.arrays import Flags, Ints, run_numbers, tally
from ngramstudio.base.progress import SILENT, Progress

_ENOUGH_WORDS = 50  # for a text's lack of capitals to mean anything
_NAME = 0.9  # of a word's uses have a capital; names are alike without being variants
_NOTABLE = 0.002  # of a text's tokens, in labels or directions


class Difference(NamedTuple):
    habit: Habit
    has: Flags  # per known work, and then per questioned text
    finding: str  # what those have; "{}" stands for their names
    remedy: str  # what is done about it; empty if nothing can be
    respellings: frozenset[SpellingRule] = frozenset()
    drops: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class Editions:
    """What the known works differ in holds for every text; what a text differs in, for it alone."""

    names: list[str]  # of the known works, and then of the questioned texts
    writers: list[str]  # of the known works
    chosen: Edition
    differences: list[Difference]

    @classmethod
    def of(
        cls, material: Material, choices: EditionChoices | None = None, progress: Progress = SILENT
    ) -> Self:
        progress.report("Comparing the editions")
        choices = choices or EditionChoices()
        kept = {habit for habit in HABITS if habit.name in choices.kept}
        if material.stream.options.case == "keep":
            kept.add(CASE)
        dropped = {h for h in (DASHES, ELLIPSES, PUNCTUATION) if h.name in choices.left_out} - kept
        documents = material.stream.tokens.documents
        works = len(material.work_words)
        firsts = np.r_[
            np.searchsorted(material.document_works, np.arange(works)),
            np.arange(len(material.known), len(documents) + 1),
        ]
        units = material.stream.bounds[firsts]
        found = [*_capitals(material, firsts), *_marks(material, units), *_plays(material, units)]
        found += _spelling(material, units)
        return cls(
            [documents[number].name for number in firsts[:-1]],
            [documents[number].group for number in firsts[:works]],
            Edition(frozenset(kept), frozenset(dropped)),
            [each for each in found if each.has.any() and each.habit not in dropped],
        )

    @property
    def works(self) -> int:
        return len(self.writers)

    def edition(self, text: int | None = None) -> Edition:
        """How to read this questioned text and the known ones; with none, the known ones alone."""
        found = [each for each in self._concerning(text) if each.habit not in self.chosen.kept]
        return Edition(
            self.chosen.kept,
            self.chosen.dropped | {each.habit for each in found if each.drops},
            frozenset(rule for each in found for rule in each.respellings),
        )

    def notes(self, text: int | None = None) -> list[str]:
        """What is left out of the evidence, and why."""
        notes = [
            f"Left out, as chosen: {h.title.lower()}." for h in HABITS if h in self.chosen.dropped
        ]
        for each in self._concerning(text):
            if each.remedy and each.habit not in self.chosen.kept:
                notes.append(f"{self._finding(each, text)}, so {each.remedy}.")
        return notes

    def confounds(self, text: int | None = None) -> list[str]:
        """What differs and cannot be taken out, so that the evidence may be of the edition."""
        return [f"{self._finding(d, text)}." for d in self._concerning(text) if not d.remedy]

    def risks(self, text: int | None = None) -> list[str]:
        """What differs, and counts because the user has said that the writers put it there."""
        return [
            f"{self._finding(each, text)}. That is kept as evidence, which is right only if the "
            "writers typed it so themselves."
            for each in self._concerning(text)
            if each.remedy and each.habit in self.chosen.kept
        ]

    def _concerning(self, text: int | None) -> list[Difference]:
        return [each for each in self.differences if len(self._having(each, text))]

    def _having(self, difference: Difference, text: int | None) -> Ints:
        own = [] if text is None or not difference.has[self.works + text] else [self.works + text]
        return np.r_[own, np.flatnonzero(difference.has[: self.works])].astype(int)

    def _finding(self, difference: Difference, text: int | None) -> str:
        spared = set(compress(self.writers, ~difference.has[: self.works]))
        names = [
            self.names[unit]
            if unit >= self.works or self.writers[unit] in spared
            else f"{self.writers[unit]}'s works"
            for unit in self._having(difference, text).tolist()
        ]
        return difference.finding.replace("{}", listed(list(dict.fromkeys(names)), 2), 1)


def _capitals(material: Material, firsts: Ints) -> Iterator[Difference]:
    words = np.add.reduceat(material.document_words, firsts[:-1])
    cased = np.logical_or.reduceat(material.cased, firsts[:-1])
    if cased.any():
        has = ~cased & (words >= _ENOUGH_WORDS)
        yield Difference(CASE, has, "There is only one case in {}", "capitals do not count")


def _marks(material: Material, units: Ints) -> Iterator[Difference]:
    places, works = habit_positions(material), len(material.work_words)
    for habit, noun in (PUNCTUATION, "marks"), (DASHES, "dashes"), (ELLIPSES, "ellipses"):
        at = places[habit] if habit is PUNCTUATION else marks.firsts(places[habit])
        lacking = _throughout(material, marks.lacking(at, units, works), 0.9)
        finding = f"There are hardly any {noun} in {{}}"
        yield Difference(habit, lacking, finding, f"no {noun} count", drops=True)
        if habit is not PUNCTUATION and not lacking[:works].any():
            unusual = marks.typed_otherwise(
                material.stream.ids[at], np.searchsorted(at, units), works
            )
            finding = f"{habit.title} are typed another way in {{}}"
            yield Difference(habit, unusual, finding, "all their forms count as one")


def _plays(material: Material, units: Ints) -> Iterator[Difference]:
    for habit, noun in (SPEAKERS, "speaker labels"), (DIRECTIONS, "directions or notes"):
        counts = np.diff(np.searchsorted(habit_positions(material)[habit], units))
        has = counts > _NOTABLE * np.diff(units)
        yield Difference(habit, has, f"There are {noun} in {{}}", "those do not count")


def _spelling(material: Material, units: Ints) -> Iterator[Difference]:
    from scipy.sparse import csr_array

    stream, works = material.stream, len(material.work_words)
    cased = np.repeat(material.cased, np.diff(stream.bounds))
    seen, capitals = (
        tally(stream.ids[at], len(stream.vocabulary)) for at in (cased, cased & material.capitals)
    )
    spoken = (material.lexical & (capitals <= _NAME * seen))[stream.ids]
    spoken[habit_positions(material)[SPEAKERS]] = False
    cells = run_numbers(units)[spoken], stream.ids[spoken]
    shape = len(units) - 1, len(stream.vocabulary)
    counts = csr_array((np.ones(len(cells[0]), np.int32), cells), shape)
    found = find_spellings(stream.vocabulary.words, counts, works)
    known = {rule: pair for rules in found.rules[:works] for rule, pair in rules.items()}
    others = {rule: pair for rules in found.rules[works:] for rule, pair in rules.items()}
    for rules in known, {rule: others[rule] for rule in others if rule not in known}:
        has = np.array([any(rule in rules for rule in own) for own in found.rules])
        examples = listed([f"{own} for {usual}" for own, usual in rules.values()], 3)
        finding = f"The spelling differs in {{}} ({examples})"
        yield Difference(
            SPELLING, has, finding, "words that differ in those ways count as one", frozenset(rules)
        )
    has = _throughout(material, found.irregular, 0.5)
    yield Difference(SPELLING, has, "The spelling differs in {} by no rule that could be found", "")


def _throughout(material: Material, has: Flags, share: float) -> Flags:
    """Without the known works of those who have it in less than this share of their text.

    The rest of their text shows what they write, and a background writer is never named.
    """
    works = len(material.work_words)
    words = np.bincount(material.work_authors, has[:works] * material.work_words)
    counted = (words > share * material.author_words) & (
        np.arange(len(words)) < len(material.authors)
    )
    return np.r_[has[:works] & counted[material.work_authors], has[works:]]
