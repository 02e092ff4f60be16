"""Reading the ARPA files of any toolkit. Every repair is noted, and nothing is renormalised."""

import math
import re
import zipfile
from pathlib import Path

import numpy as np

from ngramstudio.base.arrays import Flags, Floats
from ngramstudio.base.formatting import number, plural, quoted
from ngramstudio.base.outputs import FileKind
from ngramstudio.base.parallel import parallel_map
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import BOS, EOS, UNK
from ngramstudio.counts import Trie
from ngramstudio.counts.listing.building import Listing, build
from ngramstudio.counts.listing.header import Header, inferred_options
from ngramstudio.counts.listing.lines import opening
from ngramstudio.models.arpa.model import ArpaModel
from ngramstudio.models.arpa.sections import CannotFilter, Sections, TextFor
from ngramstudio.models.model import Repair
from ngramstudio.models.tables import OrderTable

LOG_ZERO = -99
_START = re.compile(rb"^[ \t]*\\data\\\s+ngram\s*\d+\s*=", re.MULTILINE | re.IGNORECASE)
_WORTH_FILTERING = 1 << 24  # bytes
_LARGEST = 1e100  # keeps products of absurd weights finite


def is_arpa(path: str | Path) -> bool:
    """Whether the file starts as an ARPA model does, whatever its name. A project may hold one."""
    return _START.search(opening(path)) is not None and not zipfile.is_zipfile(path)


ARPA = FileKind("an ARPA file", is_arpa)


def read_arpa(
    path: str | Path, progress: Progress = SILENT, only_for: TextFor | None = None
) -> ArpaModel:
    """The model in an ARPA file, packed or not. Its `notes` say what had to be repaired.

    With `only_for`, it keeps little more than the n-grams of that text, and is right for no other.
    """
    large = only_for and Path(path).is_file() and Path(path).stat().st_size > _WORTH_FILTERING
    try:
        sections = Sections(Path(path), progress, only_for if large else None)
    except CannotFilter:
        sections = Sections(Path(path), progress)
    listing = build(sections.entries, sections.order, progress, sections.words)
    trie, notes = listing.trie, [*sections.notes, *listing.notes]
    orders = range(1, trie.order + 1)
    progress.report("Filling the tables")
    tables, filled, weight = list[OrderTable](), {}, np.zeros(1)
    gap_repairs: dict[str, Repair] = {}
    columns = parallel_map(lambda n: _columns(listing, n), orders[::-1])[::-1]
    for order, (probability, next_weight, listed, repairs) in enumerate(columns, 1):
        notes += repairs
        if order == 1:
            marked = bool(listed[BOS] or listed[EOS])
            header = sections.header or Header(inferred_options(trie.vocabulary, marked), False)
            predictable = _predictable(probability, listed, header, notes)
        elif len(gaps := np.flatnonzero(~listed)):
            backed_off = tables[-1].probability[trie.suffixes[order][gaps]]
            probability[gaps] = np.minimum(weight[trie.parents(order, gaps)] * backed_off, _LARGEST)
            filled[order] = ~listed
            gap = _gap_repair(trie, order, filled[order])
            gap_repairs[gap.note] = gap
            notes.append(gap.note)
        tables.append(OrderTable(probability, weight))
        weight = next_weight
    while len(tables) > 1 and not sections.found[len(tables)] and _is_idle(tables[-1]):
        tables.pop()
    return ArpaModel(
        title=Path(path).name,
        files=(str(Path(path).absolute()),),
        order=len(tables),
        vocabulary=trie.vocabulary,
        trie=trie,
        options=header.options,
        predictable=predictable,
        uniform=0.0,
        notes=tuple(notes),
        repairs=tuple(gap_repairs.get(note, Repair(note)) for note in notes),
        stored=tuple(tables),
        filled={order: flags for order, flags in filled.items() if order <= len(tables)},
    )


def _is_idle(table: OrderTable) -> bool:
    return not len(table.probability) and bool((table.weight == 1).all())


def _gap_repair(trie: Trie, order: int, filled: Flags) -> Repair:
    gaps = plural(int(np.count_nonzero(filled)), f"unlisted {order}-gram")
    example = trie.words(order, int(filled.argmax()))
    note = f"Longer n-grams need {gaps}, such as {quoted(example)}; back-off supplies the values."
    return Repair(note, example)


def _columns(listing: Listing, order: int) -> tuple[Floats, Floats, Flags, list[str]]:
    """Per node: its probability, its back-off weight, and whether the file has it."""
    size, top = listing.trie.size(order), order == listing.trie.order
    probability, weight = np.full(size, np.nan), np.ones(0 if top else size)
    positive = needless = 0
    for nodes, (log_probability, log_weight) in listing.placed[order]:
        positive += int(np.count_nonzero(log_probability > 0))
        probability[nodes] = _power(np.minimum(log_probability, 0))
        if top:
            needless += int(np.count_nonzero(log_weight))
        else:
            weight[nodes] = _power(log_weight)
    listed = ~np.isnan(probability)
    repairs = (
        (listing.lines(order) - np.count_nonzero(listed), "repeating an n-gram; the last wins"),
        (positive, "with a log10 probability above 0, read as 0"),
        (needless, "with a back-off weight, which the top order cannot use"),
    )
    notes = [f"Order {order}: {plural(int(n), 'line')} {what}." for n, what in repairs if n]
    return probability, weight, listed, notes


def _power(logarithms: Floats) -> Floats:
    values = np.exp(np.multiply(logarithms, math.log(10), dtype=np.float64))
    values[logarithms <= LOG_ZERO] = 0
    return values


def _predictable(unigrams: Floats, listed: Flags, header: Header, notes: list[str]) -> Flags:
    """V. Words that no unigram line gives a probability get zero, and so does <s>."""
    unigrams[~listed] = 0
    if 1e-6 < unigrams[BOS] < 1:
        notes.append(f"<s> is never predicted, so its probability {number(unigrams[BOS])} is lost.")
    unigrams[BOS] = 0
    predictable = np.ones(len(listed), np.bool_)
    predictable[BOS], predictable[UNK] = False, listed[UNK] and not header.closed
    predictable[EOS] = listed[EOS] and header.options.marked
    if not listed[UNK]:
        notes.append("There is no <unk>, so the vocabulary is closed: unknown words are skipped.")
    if absent := np.count_nonzero(predictable & ~listed):
        notes.append(f"No unigram line for {plural(int(absent), 'word')}, whose probability is 0.")
    return predictable
