"""The turns, messages or articles of one file, each of which becomes a document."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from ngramstudio.reading.source import Found, InputFile

SPEAKER, DATE = "speaker", "date"  # the same fields in every format, so that one filter fits all


class FilePart(NamedTuple):
    text: str
    metadata: Mapping[str, str]
    layers: Mapping[str, str] | None = None


def documents_of_parts(
    source: InputFile, format: str, noun: str, parts: Iterable[FilePart]
) -> Found:
    """Name each part that has text by its id, or else like `turn 07`. A lone part is the file."""
    filled = [part for part in parts if part.text.strip()]
    digits = len(str(len(filled)))
    group_field = (source.options.group_column or "").casefold()
    for number, (text, metadata, layers) in enumerate(filled, 1):
        own_name = metadata.get("id") or f"{noun} {number:0{digits}}"
        groups = (value for key, value in metadata.items() if key.casefold() == group_field)
        yield source.document(
            text,
            format,
            name=f"{source.name}/{own_name}" if len(filled) > 1 else source.name,
            group=next(groups, source.group),
            encoding=source.encoding,
            metadata={key: value for key, value in metadata.items() if value},
            layers=layers,
        )


def turns_of(utterances: Iterable[FilePart], gap: str) -> Iterator[FilePart]:
    """Join what one speaker says without interruption."""
    spoken = (utterance for utterance in utterances if utterance.text.strip())
    for metadata, run in groupby(spoken, key=lambda utterance: utterance.metadata):
        yield FilePart(gap.join(utterance.text for utterance in run).strip(), metadata)
