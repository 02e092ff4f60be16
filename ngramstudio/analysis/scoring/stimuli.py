"""Stimuli with a region or a word in each row, joined into the passages that people read."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby
from typing import Self

import numpy as np

from ngramstudio.base.arrays import Ints, offsets
from ngramstudio.reading.streaming.batches import Batch
from ngramstudio.reading.texts import Texts

_NUMBER = "(?:id|no|nr|num|number|index|idx)"
_ITEM = re.compile(
    rf"(?:item|stimulus|stim|story|trial|sentence|sent){_NUMBER}?|(?:text|passage){_NUMBER}"
)
_DESIGN = re.compile(
    rf"(?:condition|cond|subject|subj|participant|list|experiment|exp)(?:name|{_NUMBER})?"
)
_PLACE = re.compile(
    rf"(?:region|zone|roi|segment|chunk|(?:word|token)?(?:position|pos))(?:name|{_NUMBER})?"
    rf"|(?:word|token|w|ia){_NUMBER}"
)
_PART = re.compile("word|token|region|segment|chunk")
_SENTENCE = re.compile(r"""\s\S*[.!?]["'”’)]*\Z""")


@dataclass(frozen=True, eq=False, repr=False)
class Passages:
    """A batch's texts as they are read. Unless they are stimuli, each is read by itself."""

    texts: Texts
    rows: Ints  # the batch's texts, in the order in which they stand here
    starts: Ints  # the byte offset of each of those

    @classmethod
    def of(cls, batch: Batch) -> Self:
        if not _holds_stimuli(batch):
            return cls(batch.texts, np.arange(len(batch.texts)), batch.texts.bounds[:-1])
        cells = [cell.strip() for cell in batch.texts.pieces(np.arange(len(batch.texts)))]
        passages = list(_passages(batch, cells))
        rows = np.fromiter(chain.from_iterable(passages), np.int64)
        texts = Texts.joined([b" ".join(cells[row] for row in each) for each in passages])
        return cls(texts, rows, offsets(np.array([len(cells[row]) + 1 for row in rows], int))[:-1])

    def rows_at(self, places: Ints) -> Ints:
        """For these bytes of `texts.utf8`, the batch's text that each came from."""
        return self.rows[np.searchsorted(self.starts, places, "right") - 1]

    def around(self, row: int) -> str:
        """The passage that holds this text of the batch."""
        passage = np.searchsorted(self.texts.bounds, self.starts[self.rows == row], "right") - 1
        return self.texts.pieces(passage)[0].decode()


def whole_tables(batches: Iterable[Batch]) -> Iterator[Batch]:
    """With each table of stimuli as one batch, since an item's rows may lie anywhere in it."""
    for key, run in groupby(batches, lambda batch: _holds_stimuli(batch) and batch.text_key):
        if not key:
            yield from run
            continue
        parts = list(run)
        cells = [cell for part in parts for cell in part.texts.pieces(np.arange(len(part.texts)))]
        records = [record for part in parts for record in part.records]
        yield Batch.of_records(Texts.joined(cells), records, text_key=key, format=parts[0].format)


def _holds_stimuli(batch: Batch) -> bool:
    return bool(batch.text_key and not batch.texts.tagged and _columns(batch, _ITEM))


def _columns(batch: Batch, kind: re.Pattern[str]) -> list[str]:
    names = (name for name in batch.field_names if name != batch.text_key)
    return [name for name in names if kind.fullmatch(re.sub("[^a-z]", "", name.lower()))]


def _passages(batch: Batch, cells: list[bytes]) -> Iterator[list[int]]:
    """The rows of each, in the order of reading."""

    def values(name: str) -> list[str]:
        return [str(record.get(name, "")).strip() for record in batch.records]

    keys, places = _columns(batch, _ITEM) + _columns(batch, _DESIGN), _columns(batch, _PLACE)
    places = [name for name in places if name.lower() != "pos" or values(name)[0].isdecimal()]
    by_word = sum(b" " in cell for cell in cells) < len(cells) / 10
    if not (places or by_word or _PART.fullmatch(batch.text_key.lower())):
        # These may be whole sentences, whose conditions have names of their own.
        keys = [name for name in batch.field_names if name not in (batch.text_key, "document")]
    items = defaultdict[tuple[str, ...], list[int]](list)
    for row, key in enumerate(zip(*map(values, keys), strict=True)):
        items[key].append(row)
    place = max(map(values, places), key=lambda column: len(set(column)), default=None)
    for item in items.values():
        for reading in [item] if place is None else _by_place(item, place, by_word):
            rows = [row for row in reading if cells[row]]
            if _are_whole([cells[row].decode() for row in rows]):
                yield from ([row] for row in rows)
            else:
                yield rows


def _are_whole(texts: list[str]) -> bool:
    """Whether each is a sentence, or all repeat one text."""
    return all(_SENTENCE.search(text[-80:]) for text in texts) or (
        len(set(texts)) == 1 and " " in texts[0]
    )


def _by_place(rows: list[int], place: list[str], by_word: bool) -> Iterable[list[int]]:
    """An item is read several times if its places start again, or if each is listed as often."""
    times = Counter(place[row] for row in rows)
    readings, grouped = max(times.values()), len(list(groupby(rows, place.__getitem__)))
    if readings == 1:
        numbered = all(place[row].isdecimal() for row in rows)
        return [sorted(rows, key=lambda row: int(place[row])) if numbered else rows]
    if grouped > len(times):
        firsts = [k for k, row in enumerate(rows) if place[row] == place[rows[0]]]
        firsts = [k for k in firsts if not k or place[rows[k - 1]] != place[rows[0]]]
        return [rows[a:b] for a, b in zip(firsts, [*firsts[1:], None], strict=True)]
    if min(times.values()) == readings and not by_word:
        return [rows[k::readings] for k in range(readings)]
    return [rows]  # the words of each region have a row each
