"""Count files, as SRILM writes them and as Web 1T holds them: words, a tab and a count a line."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain, filterfalse
from pathlib import Path

import numpy as np

from ngramstudio.base.arrays import Floats, Ints, run_sums
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import plural, quoted
from ngramstudio.base.outputs import FileKind, check_output
from ngramstudio.base.parallel import parallel_map
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus.vocabulary import BOS, EOS, MARKERS
from ngramstudio.counts.counts import Counts
from ngramstudio.counts.index import MAX_ORDER
from ngramstudio.counts.listing.building import Listing, build
from ngramstudio.counts.listing.entries import Collection, Draft
from ngramstudio.counts.listing.header import inferred_options, record, recorded
from ngramstudio.counts.listing.lines import LineBlock, opening, read_lines
from ngramstudio.counts.listing.writing import write_listing

_HASH, _TAB = b"#\t"
_NAMED = 3  # files, in a message
_LARGEST = 10**15  # sums of counts stay exact as floats
_NAME = re.compile(r"(.*\.(counts?|cnt|ngrams)|\dgm-\d+|vocab)(\.(gz|bz2|xz|zst))?", re.IGNORECASE)
_FIRST_LINE = re.compile(rb"(\s*##.*\n)*\s*\S.*[ \t]-?\d[\d.,eE+-]*[ \t\r]*(\n|$)")
_TELLTALE = re.compile(rb"\A## ngramstudio |^</?s>\t\d[\d.e+-]*\r?$", re.MULTILINE | re.IGNORECASE)


def is_count_file(path: str | Path) -> bool:
    """Whether this is a count file or a Web 1T folder.

    A table of texts and numeric labels looks the same, so the name must agree with the content,
    unless the file counts <s> or was written here.
    """
    if Path(path).is_dir():
        return bool(_web_1t_files(Path(path)))
    start = opening(path)
    return bool(
        _TELLTALE.search(start) or (_NAME.fullmatch(Path(path).name) and _FIRST_LINE.match(start))
    )


COUNT_FILE = FileKind("a count file", is_count_file)


def count_files_among(paths: Sequence[str | Path]) -> list[Path]:
    """The count files that these paths are, or that fill these folders; none if they are texts."""
    files = [file for path in paths for file in _shards(Path(path)) or [Path(path)]]
    suspects = (file for at, file in enumerate(files) if not at or _NAME.fullmatch(file.name))
    if not (counted := next(filter(is_count_file, suspects), None)):
        return []
    if text := next(filterfalse(is_count_file, files), None):
        cause = "is no count file" if text.exists() else "does not exist"
        raise InputError(f"{counted} holds counts, but {text} {cause}. Give only counts, or texts.")
    return files


def read_counts(paths: str | Path | Iterable[str | Path], progress: Progress = SILENT) -> Counts:
    """The sum of these files, and of folders of them. Their lines may come in any order."""
    given = [Path(paths)] if isinstance(paths, str | Path) else [Path(path) for path in paths]
    files = [f for path in given for f in _web_1t_files(path) or _shards(path) or [path]]
    found, options, orders = Collection(), set(), set()
    for path in files:
        for batch in read_lines(path, progress):
            if not batch[0].before and (header := recorded(batch[0], 0)):
                options.add(header.options)
                orders.add(header.order)
            found.extend(chain(*parallel_map(partial(_parse, found), batch)))
    names = ", ".join(map(str, given[:_NAMED])) + (" and others" if given[_NAMED:] else "")
    if len(known := sorted(orders - {""})) > 1:
        raise InputError(f"{names} stop at orders {' and '.join(known)}. Count them alike.")
    if len(options) > 1:
        raise InputError(f"{names} were counted with different text options. Count them alike.")
    if not any(entries.values[0].any() for entries in found.parts):
        raise InputError(f"There are no counts in {names}. Each line needs words and a count.")
    listing = build(found, max(entries.ids.shape[1] for entries in found.parts), progress)
    trie, (counts, notes) = listing.trie, _consistent_counts(listing, len(files) > 1, progress)
    if not counts[1][EOS + 1 :].any():
        raise InputError(f"{names} counts no word but <s> and </s>. Count some text.")
    if counts[0][0] > _LARGEST:
        raise InputError(f"The counts in {names} add up to more than 10^15. Check the files.")
    width = np.int32 if counts[0][0] < 2**31 else np.int64
    marked = bool(counts[1][BOS] or counts[1][EOS])
    return Counts(
        trie.vocabulary,
        trie.suffixes,
        trie.firsts,
        options.pop() if options else inferred_options(trie.vocabulary, marked),
        tuple(level.astype(width) for level in counts),
        notes=(*listing.notes, *notes),
        files=tuple(str(path.absolute()) for path in given),
    )


def write_counts(
    counts: Counts,
    path: str | Path,
    order: int | None = None,
    progress: Progress = SILENT,
    *,
    force: bool = False,
) -> list[int]:
    """Returns how many n-grams of each order were written. A name in .gz packs the file.

    It replaces a file that is no count file only if that is empty, or `force` is set.
    """
    check_output(path, COUNT_FILE, counts.sources, force, "force=True")
    orders = range(1, min(order or counts.order, counts.order) + 1)
    with write_listing(path, counts, progress) as writer:
        header = record(counts.options, order=str(orders[-1]))
        writer.text(f"#{header}\n")  # SRILM skips lines that start with ##
        for n in orders:
            writer.ngrams(n, partial(_columns, counts.counts[n], n))
    unused_markers = int(np.count_nonzero(counts.counts[1][: len(MARKERS)] == 0))
    return [counts.size(n) - (unused_markers if n == 1 else 0) for n in orders]


def _columns(counts: Ints, order: int, run: slice) -> tuple[Floats, Floats]:
    values = counts[run].astype(float)
    if order == 1 and run.start == 0:
        values[np.flatnonzero(values[: len(MARKERS)] == 0)] = np.nan
    return np.full(len(values), np.nan), values


def _shards(folder: Path) -> list[Path]:
    """The files of a folder, if all are named as count files."""
    files = []
    for file in folder.glob("[!.]*"):
        if not _NAME.fullmatch(file.name):
            return []
        files.append(file)
    return sorted(files)


def _web_1t_files(folder: Path) -> list[Path]:
    """Not vocab_cs, which repeats vocab, nor the indexes. A file may lie beside its packed copy."""
    files = sorted(folder.glob("[1-9]gms/*"), reverse=True)
    named = {file.with_suffix(""): file for file in files if _NAME.fullmatch(file.name)}
    return sorted(named.values())


def _parse(collection: Collection, lines: LineBlock) -> list[Draft]:
    widths = np.diff(lines.firsts)
    widths[_comments(lines)] = 0
    at = np.flatnonzero(widths)
    firsts, orders = lines.firsts[at], widths[at] - 1
    counts = lines.numbers(firsts + orders)
    whole = (counts >= 0) & (counts <= _LARGEST) & (counts == np.floor(counts))
    if (bad := ~whole | (orders < 1) | (orders > MAX_ORDER)).any():
        row = bad.argmax()
        if 0 < counts[row] < _LARGEST and not whole[row]:
            raise lines.error(at[row], "fractional counts cannot be used. Write whole numbers.")
        expected = f"1 to {MAX_ORDER} words and then their count, a whole number such as 1200"
        raise lines.error(at[row], f"expected {expected}.")
    orders[(counts == 0) & (orders > 1)] = 0  # only a unigram means something without a count
    return [
        collection.draft(lines, firsts[orders == n], n, counts[orders == n])
        for n in (np.flatnonzero(np.bincount(orders)[1:]) + 1).tolist()
    ]


def _comments(lines: LineBlock) -> Ints:
    """The lines that start with ##, as in SRILM, unless they count a word piece such as ##ing."""
    at = np.flatnonzero(lines.initials == _HASH)
    starts, stops = lines.edges[2 * lines.firsts[at]], lines.edges[2 * lines.firsts[at] + 1]
    doubled = (stops - starts > 1) & (lines.data.take(starts + 1, mode="clip") == _HASH)
    lasts = lines.firsts[at + 1] - 1
    if b"\t" in lines.text:
        like_a_row = lines.data[lines.edges[2 * lasts].astype(np.int64) - 1] == _TAB
    else:
        like_a_row = stops - starts > 2
    return at[doubled & ~(like_a_row & np.isfinite(lines.numbers(lasts)))]


def _consistent_counts(
    listing: Listing, summed: bool, progress: Progress
) -> tuple[list[Floats], list[str]]:
    """No n-gram can be rarer than the longer ones that hold it, so such counts are raised."""
    trie, levels, notes = listing.trie, list[Floats](), list[str]()
    for order in progress.each("Adding up counts", range(trie.order, 0, -1)):
        counts, listed, found = np.zeros(trie.size(order)), listing.listed(order), []
        for nodes, (values,) in listing.placed[order]:
            np.add.at(counts, nodes, values)
        repeats = listing.lines(order) - int(np.count_nonzero(listed))
        if repeats and not summed:
            found.append(f"{plural(repeats, 'repeated line')} added to earlier counts.")
        if levels:
            longer = levels[0]
            as_suffix = np.bincount(trie.suffixes[order + 1], longer, len(counts))
            least = np.maximum(run_sums(longer, trie.firsts[order]), as_suffix)
            for kind, chosen in ("missing", ~listed), ("too small", listed):
                if len(raised := np.flatnonzero(chosen & (counts < least))):
                    found.append(
                        f"{plural(len(raised), f'{kind} count')}, such as that of "
                        f"{quoted(trie.words(order, raised[0]))}, taken from the longer n-grams."
                    )
            np.maximum(counts, least, out=counts)
        if order > 1 and len(counts) and counts.min() > 1:
            found.append(
                f"no count is below {counts.min():,.0f}, as after a cut-off, "
                "so discounts that need N1 cannot be estimated."
            )
        levels.insert(0, counts)
        notes[:0] = (f"Order {order}: {note}" for note in found)
    return [levels[0].sum(keepdims=True), *levels], notes
