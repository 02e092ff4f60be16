"""Reads plain text, CSV and JSON Lines a block at a time, so that input may be of any size.

Every line and record is kept, empty ones too. Other formats are read whole, a file at a time.
"""

import io
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, Literal

import numpy as np

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.reading import limits
from ngramstudio.reading.archives import COMPRESSION_SUFFIX, DAMAGE, DECOMPRESSORS, unpacker_for
from ngramstudio.reading.decoding import check_encoding
from ngramstudio.reading.document import Document, ReadOptions, Skipped
from ngramstudio.reading.extraction import extract
from ngramstudio.reading.folders import STANDARD_INPUT, File, list_files
from ngramstudio.reading.formats import delimited, jsonl, plain
from ngramstudio.reading.formats.registry import READERS, Reader, reader_for, refuse_unsupported
from ngramstudio.reading.source import InputFile
from ngramstudio.reading.streaming.batches import Batch, OwnFields, document_batches, in_blocks
from ngramstudio.reading.streaming.records import delimited_records, has_a_record_a_line, text_of
from ngramstudio.reading.streaming.text import (
    decoded,
    each_line,
    plainly_utf8,
    whole_lines,
    whole_paragraphs,
)
from ngramstudio.reading.tables import (
    SAMPLE_ROWS,
    Record,
    text_column_of,
)
from ngramstudio.reading.texts import Texts

Cut = Literal["lines", "paragraphs", "files"]  # where plain text may be cut


@dataclass(frozen=True)
class BatchReader:
    options: ReadOptions
    cut: Cut
    skip: Callable[[Skipped], None]  # told of each file or record that cannot be read
    progress: Progress
    as_written: bool = False  # lines of tokens are never taken for tagged text, a chat or markup

    def read(self, paths: Iterable[str | Path]) -> Iterator[Batch]:
        """If there are several files, each record starts with the `document` that it is from."""
        if self.options.encoding:
            check_encoding(self.options.encoding)
        files = [file for path in paths for file in list_files(path, self.progress)]
        if not files:
            raise InputError("There is no text to read. Choose a folder that has files in it.")
        for file in files:
            batches = self._file(file, named=len(files) > 1)
            started = False
            try:
                for batch in batches:
                    started = True
                    yield batch
            except (InputError, UnicodeError, *DAMAGE) as error:
                reason = _reason(error)
                if started or len(files) == 1:
                    raise InputError(f"Cannot read {file.name}: {reason}.") from error
                self.skip(Skipped(file.name, reason))

    def _file(self, file: File, named: bool) -> Iterator[Batch]:
        refuse_unsupported(file.name)
        with ExitStack() as stack:
            stream, name = opened(file, stack)
            head = stream.read(limits.BLOCK)
            blocks = chain([head], iter(partial(stream.read, limits.BLOCK), b""))
            source = self._sample(file, name, head)
            reader = self._reader(source) if source else None
            own = {"document": file.name} if named or self.cut == "files" else {}
            text = whole_lines(decoded(blocks, self.options.encoding))
            if reader is plain.read and source and (self.cut != "files" or not head.strip()):
                next(plain.read(source))  # which refuses models and binary files
                yield from self._plain(text, own)
            elif reader is delimited.read and source:
                yield from self._table(*delimited_records(text, source), own if named else {})
            elif reader is jsonl.read and source and (not head or has_a_record_a_line(source)):
                yield from self._table(self._json(text, file), "jsonl", own if named else {})
            else:
                yield from self._whole(file, name, blocks)

    def _sample(self, file: File, name: str, head: bytes) -> InputFile | None:
        """The start of a file, by which its format is known; None if it is an archive."""
        if unpacker_for(head):
            return None
        if len(head) == limits.BLOCK and b"\0" not in head:  # formats are known by whole lines
            head = head[: head.rfind(b"\n") + 1] or head
        options = replace(self.options, encoding=self.options.encoding or plainly_utf8(head))
        allowance = limits.Allowance(len(head), len(head))
        return InputFile(file.name, head, name, "", file.path, options, self.progress, allowance)

    def _reader(self, source: InputFile) -> Reader:
        reader = reader_for(source)
        is_table = reader in (delimited.read, jsonl.read)
        if self.as_written and not is_table and source.suffix not in READERS:
            return reader_for(replace(source, options=replace(source.options, plain=True)))
        return reader

    def _whole(self, file: File, name: str, blocks: Iterable[bytes]) -> Iterator[Batch]:
        memory, data = limits.text_limit(), io.BytesIO()
        for block in blocks:
            data.write(block)
            limits.check_size(data.tell(), memory)
        loaded = _Loaded(file.path, name, file.group, file.root, file.given, data=data.getvalue())
        found = list(extract(loaded, replace(self.options, keep_empty=True), memory, self.progress))
        skipped = [item for item in found if isinstance(item, Skipped)]
        documents = [item for item in found if isinstance(item, Document)]
        if not documents:
            raise InputError(skipped[0].reason if skipped else "there is no text in it")
        for item in skipped:
            self.skip(item)
        yield from document_batches(documents)

    def _plain(self, text: Iterator[str], own: OwnFields) -> Iterator[Batch]:
        if self.cut == "files":
            yield Batch.of_records(Texts.of(["".join(text)]), [own])
            return
        line = 1
        for block in text if self.cut == "lines" else whole_paragraphs(text):
            texts = Texts.of_lines(block)
            if self.cut == "lines":
                lines = np.arange(line, line + len(texts))
                yield Batch(texts, [own], np.zeros(len(texts), int), lines, written=block)
            else:
                together = Texts(texts.utf8, texts.bounds[[0, -1]])
                yield Batch(together, [own], np.zeros(1, int), np.array([line]))
            line += len(texts)

    def _table(self, records: Iterator[OwnFields], format: str, own: OwnFields) -> Iterator[Batch]:
        first = list(islice(records, SAMPLE_ROWS))
        if not first:
            return
        sample = [Record("", jsonl.flattened(record)) for record in first]
        columns = tuple(dict.fromkeys(column for record in sample for column in record.fields))
        key = text_column_of(columns, sample, self.options.text_column)
        pairs = ((text_of(record, key), record) for record in chain(first, records))
        for group in in_blocks(pairs, lambda pair: len(pair[0])):
            texts = Texts.of([text for text, _ in group])
            fields = [{**own, **record} if own else record for _, record in group]
            yield Batch.of_records(texts, fields, text_key=key, format=format)

    def _json(self, text: Iterator[str], file: File) -> Iterator[OwnFields]:
        decode = json.JSONDecoder(strict=False).decode
        for number, line in enumerate(each_line(text), 1):
            try:
                if line.strip():
                    value = decode(line)
                    yield value if isinstance(value, dict) else {"text": value}
            except (ValueError, RecursionError):
                self.skip(Skipped(f"{file.name}/line {number}", "not valid JSON; mend the line"))


@dataclass(frozen=True)
class _Loaded(File):
    """A pipe cannot be read twice."""

    data: bytes = b""

    def load(self, limit: int, progress: Progress) -> bytes:
        return self.data


def _reason(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    return getattr(error, "strerror", None) or f"damaged or cut short ({error})"


def opened(file: File, stack: ExitStack) -> tuple[IO[bytes], str]:
    """The file's bytes, unpacked, and its name without the suffix of its packing."""
    stream: Any = sys.stdin.buffer
    if file.path != STANDARD_INPUT:
        if file.problem or not (file.given or Path(file.path).is_file()):
            raise InputError(file.problem or "not an ordinary file")
        stream = stack.enter_context(Path(file.path).open("rb"))  # noqa: SIM115
    if not hasattr(stream, "peek"):
        stream = io.BufferedReader(stream)
    for signature, decompressor in DECOMPRESSORS.items():
        if re.match(signature, stream.peek(16)):
            return stack.enter_context(decompressor(stream)), COMPRESSION_SUFFIX.sub("", file.name)
    return stream, file.name
