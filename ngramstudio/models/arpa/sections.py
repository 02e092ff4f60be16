"""The layout of an ARPA file: its preamble, its declared counts and its sections of n-grams."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ngramstudio.base.arrays import Ints
from ngramstudio.base.errors import InputError
from ngramstudio.base.parallel import parallel_map
from ngramstudio.base.progress import Progress
from ngramstudio.corpus import BOS, EOS, Stream, TextOptions, Vocabulary
from ngramstudio.corpus.vocabulary import MISSING
from ngramstudio.counts import MAX_ORDER
from ngramstudio.counts.listing.building import ListedWords, listed_words
from ngramstudio.counts.listing.entries import Collection, Draft
from ngramstudio.counts.listing.filtering import NgramFilter
from ngramstudio.counts.listing.header import Header, inferred_options, recorded
from ngramstudio.counts.listing.lines import LineBlock, read_lines

_COUNT = re.compile(r"ngram ?([0-9]{1,9}) ?= ?([0-9]{1,18})", re.IGNORECASE)
_SECTION = re.compile(r"\\([0-9]{1,9})-grams ?:?", re.IGNORECASE)
_BLANK, _COMMENT, _BACKSLASH = b"\n#\\"
_LARGEST_WEIGHT = 100


# Given how a model reads text, and its words: the one text that it is needed for.
TextFor = Callable[[TextOptions, Vocabulary], Stream]


class CannotFilter(Exception):
    """The file does not declare its order, or does not list all its words first."""


class _Run(NamedTuple):
    """Lines that lie within one section."""

    lines: LineBlock
    start: int
    stop: int
    order: int


class Sections:
    """Reads a file. Its entries have two columns: log10 probability and log10 weight."""

    def __init__(self, path: Path, progress: Progress, only_for: TextFor | None = None) -> None:
        self.words: ListedWords | None = None  # if they were needed for filtering
        self._filter: NgramFilter | None = None
        self.found = Counter[int]()  # lines of each order
        self.entries = Collection()
        self.notes: list[str] = []
        self.header: Header | None = None
        self._path, self._declared = path, dict[int, int]()
        self._sections: list[int] = []
        self._started = self._ended = False
        self._preamble = length = 0
        for batch in read_lines(path, progress, lean=only_for is not None):
            runs = [run for lines in batch for run in self._runs(lines)]
            for longer, group in groupby(runs, lambda run: run.order > 1):
                if longer and only_for and not self._filter:
                    self._start_filtering(only_for)
                for order, count, draft in parallel_map(self._draft, list(group)):
                    self.found[order] += count
                    self.entries.extend([draft])
            length = batch[-1].before + len(batch[-1])
            if self._ended:
                break
        self._filter = None
        self._check_totals(length)

    @property
    def order(self) -> int:
        return max(self._sections)

    def _start_filtering(self, only_for: TextFor) -> None:
        if not (self.found[1] and self._declared):
            raise CannotFilter
        vocabulary, mapping, _ = self.words = listed_words(self.entries.lexicon)
        marked = BOS in mapping or EOS in mapping
        self.header = self.header or Header(inferred_options(vocabulary, marked), False)
        text = only_for(self.header.options, vocabulary).recoded(vocabulary)
        numbers = np.full(len(vocabulary), MISSING, np.int32)
        numbers[mapping] = np.arange(len(mapping))
        if np.count_nonzero(numbers != MISSING) < len(mapping):  # two spellings of one word
            raise CannotFilter
        self._filter = NgramFilter(self.entries.lexicon, numbers[text.ids], max(self._declared))

    def _draft(self, run: _Run) -> tuple[int, int, Draft]:
        """The order of these lines, their number, and those that are kept."""
        lines, start, stop, order = run
        initials = lines.initials[start:stop]
        at = start + np.flatnonzero((initials != _COMMENT) & (initials != _BLANK))
        if not self._filter:
            return order, len(at), _parse(self.entries, lines, at, order)
        firsts = lines.firsts[at]
        extra = lines.firsts[at + 1] - firsts - (order + 1)
        shaped = extra.min(initial=0) >= 0 and extra.max(initial=0) <= 1
        kept = at[self._filter.passes(lines, firsts + 1, order)] if shaped else at
        draft = _parse(self.entries, lines, kept, order)
        if len(draft.new_words[1]) or not 1 < order <= self._filter.order:
            raise CannotFilter
        return order, len(at), draft

    def _runs(self, lines: LineBlock) -> Iterator[_Run]:
        start = 0
        for stop in [*np.flatnonzero(lines.initials == _BACKSLASH).tolist(), len(lines)]:
            if self._ended:
                return
            if self._sections:
                yield _Run(lines, start, stop, self._sections[-1])
            else:
                self._read_header(lines, start, stop)
            if stop < len(lines):
                self._read_heading(lines, stop)
            start = stop + 1

    def _read_header(self, lines: LineBlock, start: int, stop: int) -> None:
        initials = lines.initials[start:stop]
        for at in (start + np.flatnonzero(initials == _COMMENT)).tolist():
            self.header = recorded(lines, at) or self.header
        others = start + np.flatnonzero((initials != _COMMENT) & (initials != _BLANK))
        if not self._started:
            self._preamble += len(others)
            return
        for at in map(int, others):
            if not (count := _COUNT.fullmatch(lines.line(at))):
                raise lines.error(at, "expected a count such as “ngram 1=100”, or \\1-grams:.")
            self._declared[int(count[1])] = int(count[2])

    def _read_heading(self, lines: LineBlock, at: int) -> None:
        heading = lines.line(at).lower()
        if not self._started:
            self._started = heading == "\\data\\"
        elif heading == "\\end\\":
            self._ended = True
        elif not (section := _SECTION.fullmatch(heading)):
            raise lines.error(at, "expected a heading such as \\2-grams: or \\end\\.")
        elif not 1 <= int(section[1]) <= MAX_ORDER:
            raise lines.error(at, f"the order must be from 1 to {MAX_ORDER}.")
        else:
            self._sections.append(int(section[1]))

    def _check_totals(self, length: int) -> None:
        if not length:
            raise InputError(f"{self._path} is empty. Copy or write it again.")
        if not self._started:
            raise InputError(
                f"{self._path} is not an ARPA file: it ends at line {length} with no \\data\\ "
                "line. A binary model must first be converted by the toolkit that made it."
            )
        found = +self.found
        wrong = [
            f"{found[n]:,} {n}-grams are listed, but {self._declared.get(n, 0):,} are declared"
            for n in sorted({*found, *self._declared})
            if found[n] != self._declared.get(n, 0)
        ]
        if not self._ended and found.total() < sum(self._declared.values()):
            raise InputError(
                f"{self._path} is cut short at line {length}: {wrong[0]}, and \\end\\ is "
                "missing. Copy or write it again."
            )
        if not found[1]:
            raise InputError(f"{self._path} ends at line {length} with no 1-grams. Write it again.")
        if self._preamble:
            self.notes.append("The text before \\data\\ was skipped.")
        self.notes += [f"{mismatch}." for mismatch in wrong]
        if not self._ended:
            self.notes.append(f"\\end\\ is missing after line {length}: the file may be cut short.")


def _parse(collection: Collection, lines: LineBlock, at: Ints, order: int) -> Draft:
    firsts = lines.firsts[at]
    extra = lines.firsts[at + 1] - firsts - (order + 1)
    probability, weight = lines.numbers(firsts), np.zeros(len(at))
    weighted = extra == 1
    weight[weighted] = lines.numbers(firsts[weighted] + (order + 1))
    misshapen = (extra < 0) | (extra > 1)
    bad = misshapen | ~(probability < np.inf) | ~(weight <= _LARGEST_WEIGHT)
    if bad.any():
        row, words = bad.argmax(), f"{order} word{'s' * (order > 1)}"
        if misshapen[row]:
            problem = f"expected a log10 probability, {words} and perhaps a back-off weight."
        elif probability[row] < np.inf:
            problem = f"what follows the {words} is not a usable log10 back-off weight."
        else:
            problem = "the line must start with a log10 probability, such as -1.25."
        raise lines.error(at[row], f"{problem} The file is damaged or cut short.")
    values = (v.clip(-1e3, 1e3).astype(np.float32) for v in (probability, weight))
    return collection.draft(lines, firsts + 1, order, *values)
