"""What a pasted table holds: counts of bigrams, of words, or of counts."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from textwrap import shorten
from typing import NamedTuple

from ngramstudio.analysis.textbook.pasted_lines import PastedLine, pasted_lines, stated_sizes
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import number, plural
from ngramstudio.base.progress import SILENT, Progress

LARGEST = 10**15  # sums of counts stay exact as floats
_LONGEST = 200_000  # characters
_TOTAL = re.compile(
    r"(?i)((row|word) )?"
    r"(uni(grams?)?|1-grams?|totals?|sums?|counts?|freq(uency|\.)?|σ|[cn]\(.*\)| )+:?"
)
_OF_COUNTS = {
    "r": re.compile(r"(?i)r|c|k|count|freq(uency)?"),
    "Nr": re.compile(r"(?i)n_?[({]?[rck][)}]?"),
    "Tr": re.compile(r"(?i)t_?[({]?[rck][)}]?"),
}
_SPACES = " If spaces separate its thousands, take them out."


@dataclass(eq=False)
class PastedCounts:
    """The mappings keep the order of the table."""

    bigrams: dict[tuple[str, str], int] = field(default_factory=dict)
    unigrams: dict[str, int] = field(default_factory=dict)
    n_r: dict[int, int] = field(default_factory=dict)
    t_r: dict[int, int] = field(default_factory=dict)
    size: int = 0  # V, if it is stated
    tokens: int = 0  # N, likewise
    left_out: list[str] = field(default_factory=list)  # lines that are no part of a table

    @property
    def rows(self) -> list[str]:
        return list(dict.fromkeys(history for history, _ in self.bigrams))

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(word for _, word in self.bigrams))

    @property
    def words(self) -> list[str]:
        return list(dict.fromkeys([*self.rows, *self.columns, *self.unigrams]))

    @property
    def row_sums(self) -> Counter[str]:
        sums: Counter[str] = Counter()
        for (history, _), count in self.bigrams.items():
            sums[history] += count
        return sums

    @property
    def unlisted(self) -> dict[str, int]:
        """Per row that has any, how often its word is followed by one that has no column."""
        rest = {word: self.unigrams.get(word, sum_) - sum_ for word, sum_ in self.row_sums.items()}
        return {word: count for word, count in rest.items() if count}

    @property
    def summary(self) -> str:
        """How it was understood, so that a misreading shows."""
        if self.n_r:
            text = f"Nr{' and Tr' if self.t_r else ''} for {plural(len(self.n_r), 'count')}."
            if not self.tokens:
                text += " N is Σ r Nr; if the table is cut short, add a line “N = …”."
        elif not self.bigrams:
            total = sum(self.unigrams.values())
            text = f"The counts of {plural(len(self.unigrams), 'word')}, {total:,} in all."
        else:
            shape = f"{plural(len(self.rows), 'row')} and {plural(len(self.columns), 'column')}"
            divisor = "its word’s unigram count" if self.unigrams else "its sum"
            text = f"Bigram counts in {shape}. Each row is divided by {divisor}."
        if self.left_out:
            lines = plural(len(self.left_out), "line")
            text += (
                f" Left out: {lines}, starting “{shorten(self.left_out[0], 36, placeholder=' …')}”."
            )
        return text


class _Block(NamedTuple):
    heading: tuple[str, ...]
    rows: list[PastedLine]


def read_pasted(text: str, progress: Progress = SILENT) -> PastedCounts:
    """Unigram counts may be a table of their own, a row or a column."""
    if len(text) > _LONGEST:
        raise InputError("That is too long for a table of an exercise. Open it as a count file.")
    sizes, lines = stated_sizes(text), pasted_lines(text)
    found = PastedCounts(size=sizes.get("V", 0), tokens=sizes.get("N", 0))
    found.left_out = [line.text for line in lines if line.is_prose]
    for block in _blocks([line for line in lines if not line.is_prose]):
        if not _read_counts_of_counts(block, found):
            _read_words(block, found)
    _check(found)
    return found


def _blocks(lines: Sequence[PastedLine]) -> Iterator[_Block]:
    block = _Block((), [])
    for line in lines:
        if line.stray:
            raise InputError(f"“{line.stray}” is not a number, in the line “{line.text[:60]}”.")
        is_empty_row = line.numbers and line.label in block.heading
        if line.filled or is_empty_row:
            block.rows.append(line)
            continue
        if block.rows:
            yield block
        block = _Block(line.words, [])
    if block.rows:
        yield block


def _read_counts_of_counts(block: _Block, found: PastedCounts) -> bool:
    """False if the block is about words."""
    names, rows = block.heading, [row.filled for row in block.rows]
    columns: Sequence[Sequence[float]]
    if any(row.words for row in block.rows):
        names, columns = tuple(row.label for row in block.rows), rows
    else:
        names = names or tuple(_OF_COUNTS)[: len(rows[0]) * (len(rows) > 1 and len(rows[0]) < 4)]
        columns = [[row[at] for row in rows if at < len(row)] for at in range(len(names))]
    named: dict[str, Sequence[float]] = {}
    for name, values in zip(names, columns, strict=True):
        if kind := next((k for k, form in _OF_COUNTS.items() if form.fullmatch(name)), None):
            named.setdefault(kind, values)
    if not {"r", "Nr"} <= named.keys():
        return False
    if len({len(values) for values in named.values()}) > 1:
        raise InputError(f"Some r has no {' or no '.join(list(named)[1:])}.{_SPACES}")
    counts = [_count(value, "r") for value in named["r"]]
    for kind, target in ("Nr", found.n_r), ("Tr", found.t_r):
        for r, value in zip(counts, named.get(kind, ()), strict=False):
            _put(target, r, value, f"{kind} for r = {r}")
    return True


def _read_words(block: _Block, found: PastedCounts) -> None:
    """A matrix, with any totals, and then any list of words or bigrams."""
    heading, rows = block
    sparse = len(heading) > 2 and len(rows[0].numbers) > 1 and rows[0].label in heading
    wide = [row for row in rows if len(row.numbers if sparse else row.filled) > 1]
    if len(wide) > 1 or (wide and not _is_total(wide[0].label, heading)):
        _read_matrix(heading, [*wide], found)
    elif wide and wide[0].filled:
        _read_totals(heading, wide[0], found)
    for row in (row for row in rows if row.filled and row not in wide):
        if len(row.words) == 1 and not (wide and _is_total(row.label, heading)):
            _put(found.unigrams, row.label, row.filled[0], f"“{row.label}”")
        elif len(row.words) == 2 and not wide:
            _put(found.bigrams, row.words, row.filled[0], f"“{row.label}”")
        else:
            found.left_out.append(row.text)


def _read_totals(heading: tuple[str, ...], row: PastedLine, found: PastedCounts) -> None:
    if not 0 <= len(heading) - len(row.filled) <= bool(row.words) * 2:
        counts, words = plural(len(row.filled), "count"), plural(len(heading), "word")
        raise InputError(f"The line “{row.text[:40]}” has {counts} under {words}.{_SPACES}")
    for word, value in zip(heading[-len(row.filled) :], row.filled, strict=True):
        found.unigrams[word] = _count(value, f"“{word}”")


def _read_matrix(heading: tuple[str, ...], lines: list[PastedLine], found: PastedCounts) -> None:
    if not heading:
        raise InputError("The table has no heading. Put the words of its columns above it.")
    footer = None
    if len(lines) > 1:
        # "Total" over the last column is no word, unless the counts under it are too small.
        has_totals = all(_outweighs(line.filled, -1) for line in lines[:-1] if line.filled)
        words = heading[:-1] if has_totals else heading
        ends = (at for at in (-1, 0) if _is_total(lines[at].label, words))
        footer = next((lines.pop(at) for at in ends), None)
    if unnamed := [line for line in lines if len(line.words) != 1]:
        raise InputError(f"The row “{unnamed[0].text[:40]}” must start with one word.")
    labels, grid = [line.label for line in lines], _rectangle(lines)
    columns, total = _columns(heading, labels, grid)
    totals = {}
    for label, values in zip(labels, grid, strict=True):
        if total is not None:
            totals[label] = _count(values.pop(total), f"The total of “{label}”")
        for word, value in zip(columns, values, strict=True):
            _put(found.bigrams, (label, word), value, f"“{label} {word}”")
    if footer and not totals:
        if len(footer.filled) != len(columns):
            counts = plural(len(footer.filled), "count")
            raise InputError(f"The row of totals has {counts}, not {len(columns)}.{_SPACES}")
        totals = {w: _count(v, f"“{w}”") for w, v in zip(columns, footer.filled, strict=True)}
    found.unigrams = totals | found.unigrams


def _rectangle(lines: Sequence[PastedLine]) -> list[list[float]]:
    """Empty cells are zeros, unless they only line the columns up."""
    raw, filled = {len(line.numbers) for line in lines}, Counter(len(s.filled) for s in lines)
    has_gaps = any(None in line.numbers for line in lines)
    if has_gaps and (len(raw) == 1 or len(filled) > 1):
        padded = ((*line.numbers, *[None] * max(raw))[: max(raw)] for line in lines)
        return [[value or 0 for value in values] for values in padded]
    ((width, _),) = filled.most_common(1)
    if odd := next((line for line in lines if len(line.filled) != width), None):
        counts = plural(len(odd.filled), "count")
        raise InputError(f"The row “{odd.label}” has {counts}, and others have {width}.{_SPACES}")
    return [list(line.filled) for line in lines]


def _columns(
    heading: tuple[str, ...], labels: list[str], grid: list[list[float]]
) -> tuple[Sequence[str], int | None]:
    """The words over the bigram counts, and the place of any column of unigram counts."""
    width = len(grid[0])
    words = list(heading)
    while _is_total(words[-1], labels) and len(words) > 1 and _is_total(" ".join(words[-2:]), ()):
        words[-2:] = words[-1:]  # one heading, such as "unigram count"
    outweighs = [at for at in (-1, 0) if all(_outweighs(row, at) for row in grid)]
    if _is_total(words[-1], labels) and len(words) >= width:
        return words[-width:-1], -1
    if len(words) >= width and _is_total(words[-width], labels) and 0 in outweighs:
        return words[1 - width :], 0
    is_square = words[1 - width :] == labels and width > 2
    if outweighs and (is_square or len(words) == width - 1):
        return words[1 - width :], outweighs[0]
    if len(words) < width or set(words[:-width]) & set(labels):
        counts = plural(width, "count")
        raise InputError(f"The rows have {counts}, but the heading has {len(words)} words.")
    return words[-width:], None


def _outweighs(row: Sequence[float], place: int) -> bool:
    """As a unigram count does the bigram counts beside it."""
    return 2 * row[place] >= sum(row)


def _is_total(label: str, words: Sequence[str]) -> bool:
    return not label or (label not in words and bool(_TOTAL.fullmatch(label)))


def _put(counts: dict, key: object, value: float, what: str) -> None:
    if counts.setdefault(key, count := _count(value, what)) != count:
        raise InputError(f"{what} is given twice, as {counts[key]:,} and as {count:,}.")


def _count(value: float, what: str) -> int:
    if not 0 <= value <= LARGEST or value != int(value):
        advice = " Paste the counts, not probabilities." if 0 < value < 1 else ""
        raise InputError(f"{what} is {number(value)}, which is not a count.{advice}")
    return int(value)


def _check(found: PastedCounts) -> None:
    if not any([*found.bigrams.values(), *found.unigrams.values(), *found.n_r.values()]):
        raise InputError(
            "No counts were found. A table has a heading of words, and rows that start with a "
            "word; a list has a word and its count on each line. Sentences are opened as a text."
        )
    if found.n_r and (found.bigrams or found.unigrams):
        raise InputError("This holds both counts of counts and counts of words. Paste one of them.")
    spelt = {word.casefold(): word for word in found.unigrams}
    for word, total in found.row_sums.items() if found.unigrams else ():
        if word not in found.unigrams and word.casefold() in spelt:
            found.unigrams[word] = found.unigrams.pop(spelt.pop(word.casefold()))
        if word not in found.unigrams and (word != "<s>" or found.unlisted):
            raise InputError(f"“{word}” has a row, but no unigram count.")
        if found.unigrams.get(word, total) < total:
            raise InputError(
                f"The row “{word}” adds up to {total:,}, which is more than its unigram count, "
                f"{found.unigrams[word]:,}. Rows are first words, and columns second words."
            )
