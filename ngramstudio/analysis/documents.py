"""What each document contributes to a corpus, and how its text became tokens."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, NamedTuple

import numpy as np

from ngramstudio.base.arrays import Ints
from ngramstudio.base.columns import Column
from ngramstudio.base.parallel import kernel
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table
from ngramstudio.corpus import EOS, Stream, TextOptions, Tokens
from ngramstudio.corpus.given import opening
from ngramstudio.reading import Document, Skipped
from ngramstudio.reading.grouping import duplicates
from ngramstudio.reading.metadata import GROUP, fields_of
from ngramstudio.reading.metadata.catalogue import Unmatched
from ngramstudio.reading.metadata.file_names import file_of

_PREVIEW_BYTES, _PREVIEW_TOKENS = 20_000, 40
_MOST_FIELDS = 40  # columns
_OPENERS = re.compile(r"(?<=\s)[^\s\w]+$")


class DocumentRow(NamedTuple):
    label: Annotated[str, Column("Document", shorten="start")]
    group: Annotated[
        str, Column("Group", "Groups make subcorpora, and stand for authors or classes", width=10)
    ]
    words: Annotated[int | None, Column("Words", "Its tokens, without sentence marks")]
    types: Annotated[int | None, Column("Types", "Its distinct tokens")]
    fields: Annotated[dict[str, str], Column("{}", align="left")]
    encoding: Annotated[str, Column("Encoding", "How its bytes were read as text")]
    work: Annotated[str, Column("Work", "Documents of the same work are held out together")]
    notes: Annotated[
        str, Column("Notes", "Why a file was skipped, or what to know about it", stretch=True)
    ]
    file: Document | Skipped


def document_sizes(stream: Stream) -> tuple[Ints, Ints]:
    """Per document: its words, and its distinct words."""
    tokens, types = np.zeros((2, len(stream.tokens.documents)), np.int64)
    last_seen = np.full(len(stream.vocabulary), -1, np.int32)
    _tally(stream.ids, stream.bounds, stream.document_segments, last_seen, tokens, types)
    return tokens, types


def document_table(
    stream: Stream,
    skipped: Sequence[Skipped],
    unmatched: Sequence[Unmatched] = (),
    progress: Progress = SILENT,
) -> Table[DocumentRow]:
    """The files that were skipped, then each document with its size. ⚠ marks those with notes."""
    documents, rows = stream.tokens.documents, []
    for file in skipped:
        reason = "click to choose its text column" if file.columns else file.reason
        rows.append(_without_text(file, f"Skipped: {reason}"))
    for row in (each for each in unmatched if each.row):
        note = f"“{row.name}” {row.reason}"
        rows.append(_without_text(Skipped(f"{row.sheet}/{row.row}", note), note))
    sheets = {each.name: each.sheet for each in unmatched if not each.row}
    fields = [field for field in fields_of(stream.tokens) if field.name != GROUP][:_MOST_FIELDS]
    words, types = document_sizes(stream)
    copies = duplicates(documents)
    for number, (each, *sizes) in enumerate(
        zip(documents, words.tolist(), types.tolist(), strict=True)
    ):
        notes = list(each.warnings)
        if sheets and file_of(each) in sheets:
            notes.append(f"No row in {sheets[file_of(each)]}")
        if each.name in copies:
            notes.append(f"Duplicate of {copies[each.name]}")
        label = f"⚠ {each.name}" if notes else each.name
        values = {field.name: field.label(number) for field in fields}
        details = values, each.encoding, each.work, "; ".join(notes)
        rows.append(DocumentRow(label, each.group, sizes[0], sizes[1], *details, each))
    table: Table[DocumentRow] = Table(DocumentRow, rows).spread("fields", [f.name for f in fields])
    return table if any(each.work for each in documents) else table.without("work")


def preview(document: Document, options: TextOptions) -> list[tuple[str, tuple[str, ...]]]:
    """The document's opening as (text, its tokens): a sentence at a time, long ones in pieces."""
    document = opening(document, _PREVIEW_BYTES)
    text, stream = document.utf8, Stream.for_training(Tokens.tokenise([document], options), options)
    firsts = [
        at
        for start, stop in pairwise(stream.bounds.tolist())
        for at in (start, *range(start + 1 + _PREVIEW_TOKENS, stop - 1, _PREVIEW_TOKENS))
    ]
    cuts = [0, *stream.tokens.starts[stream.origin[firsts[1:]]].tolist(), len(text)]
    cuts[1:-1] = [_before_openers(text, cut) for cut in cuts[1:-1]]
    pieces = (stream.ids[a:b] for a, b in pairwise([*firsts, len(stream)]))
    words = [stream.vocabulary.decode(ids if options.marked else ids[ids > EOS]) for ids in pieces]
    texts = (" ".join(text[a:b].decode(errors="ignore").split()) for a, b in pairwise(cuts))
    return list(zip(texts, words, strict=False))


def _without_text(file: Skipped, note: str) -> DocumentRow:
    return DocumentRow(f"⚠ {file.name}", "", None, None, {}, "", "", note, file)


def _before_openers(text: bytes, cut: int) -> int:
    """An opening quotation mark belongs with the words that follow it."""
    marks = _OPENERS.search(text[max(cut - 12, 0) : cut].decode(errors="ignore"))
    return cut - len(marks[0].encode()) if marks else cut


@kernel
def _tally(
    ids: Ints, bounds: Ints, segments: Ints, last_seen: Ints, tokens: Ints, types: Ints
) -> None:
    for document in range(len(tokens)):
        for word in ids[bounds[segments[document]] : bounds[segments[document + 1]]]:
            tokens[document] += word > EOS
            types[document] += (word > EOS) & (last_seen[word] != document)
            last_seen[word] = document
