"""A snapshot as JSON values, and back. msgspec checks whatever is read against its type."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, TypeVar

from ngramstudio.base.attachment import Attachment
from ngramstudio.models import make_estimator
from ngramstudio.models.spec import ModelSpec
from ngramstudio.project.index.opening import DiskIndex
from ngramstudio.project.library import Library
from ngramstudio.project.selection import Selection
from ngramstudio.project.settings import Settings
from ngramstudio.project.work import Work
from ngramstudio.reading.stored import StoredDocuments, StoredLabels, StoredText

T = TypeVar("T")
Record = dict[str, Any]
_KEPT_IN_AN_INDEX: dict[type, Any] = {StoredDocuments: (), StoredText: b"", StoredLabels: None}
_LISTS_OF_FILES = "documents", "valid", "skipped", "sheets"  # in a Library


@dataclass(frozen=True)
class Snapshot:
    """All that a project file holds."""

    work: Work
    selection: Selection = field(default_factory=Selection)
    workspace: str = ""
    layouts: Mapping[str, str] = field(default_factory=dict)  # by workspace, in base 64


@dataclass(frozen=True)
class _StoredModel:
    """An estimator is stored as users would name it, so that its class is free to change."""

    estimator: str
    settings: dict[str, Any]
    order: int
    name: str
    file: Attachment | None


def write_record(snapshot: Snapshot, pack: Callable[[Attachment | DiskIndex], Any]) -> Record:
    """Texts stay bytes. `pack` gives what stands for an attached file or an index."""
    import msgspec  # here, since commands on plain files need only `Snapshot`

    work = snapshot.work
    models = [
        _StoredModel(m.estimator.name, m.estimator.settings, m.order, m.name, m.file)
        for m in work.models
    ]
    stored = replace(snapshot, work=replace(work, models=tuple(models)))  # type: ignore[arg-type]

    def plain(value: Any) -> Any:
        return _KEPT_IN_AN_INDEX[type(value)] if type(value) in _KEPT_IN_AN_INDEX else pack(value)

    return msgspec.to_builtins(stored, builtin_types=[bytes], enc_hook=plain)


def read_record(record: Record, unpack: Callable[[type, Any], Any]) -> Snapshot:
    import msgspec

    def convert(value: Any, kind: Any) -> Any:
        return msgspec.convert(value, kind, builtin_types=[bytes], dec_hook=unpack)

    models = tuple(
        ModelSpec(make_estimator(m.estimator, m.settings), m.order, m.name, m.file)
        for m in convert(record["work"].pop("models"), list[_StoredModel])
    )
    snapshot = convert(record, Snapshot)
    if not 0 <= snapshot.work.active < len(models):
        raise ValueError("the active model is not among the models")
    return replace(snapshot, work=replace(_with_indexed_texts(snapshot.work), models=models))


def _with_indexed_texts(value: T) -> T:
    """Each library that refers to an index gets the text of its documents from there."""
    if isinstance(value, Library) and value.index:
        return replace(value, documents=value.index.described_by(value.documents))  # type: ignore[arg-type]
    if isinstance(value, Settings):
        return replace(
            value, **{f.name: _with_indexed_texts(getattr(value, f.name)) for f in fields(value)}
        )
    return value


def files_in(record: Record) -> Iterator[Record]:
    """The records of all documents and skipped files, whatever their role, in their order."""
    for key, value in record.items():
        if key in _LISTS_OF_FILES and isinstance(value, list | tuple):
            yield from value
        elif isinstance(value, dict):
            yield from files_in(value)
