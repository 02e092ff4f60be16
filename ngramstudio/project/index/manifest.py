"""What an index says about itself, and the checks that it must pass before it is used.

Reading every byte takes too long to do at each opening. So an index is checked in full when this
computer first sees it, and again whenever one of its files has been touched.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ngramstudio.base.array_folder import array_file
from ngramstudio.base.arrays import Ints, checksum
from ngramstudio.base.errors import InputError
from ngramstudio.base.files import atomic_write
from ngramstudio.base.mapped import mapped
from ngramstudio.base.parallel import parallel_map
from ngramstudio.base.places import make_private, place
from ngramstudio.base.progress import Progress
from ngramstudio.corpus import TextOptions, VocabularyLimit
from ngramstudio.reading import Skipped
from ngramstudio.reading.metadata.catalogue import Catalogue

FORMAT = 1
MANIFEST = "index.json"
_BLOCK = 1 << 22  # values
_AT_ONCE = 16  # blocks


@dataclass(frozen=True)
class Manifest:
    options: TextOptions
    limit: VocabularyLimit
    order: int
    layers: tuple[str, ...]
    groups: tuple[str, ...]
    sources: tuple[str, ...]  # the files that it was read from
    skipped: tuple[Skipped, ...]
    catalogue: Catalogue
    arrays: dict[str, tuple[str, int, str]]  # the type, length and checksum of each

    def write(self, folder: Path) -> None:
        import msgspec

        body = msgspec.json.encode(self)
        whole = {"format": FORMAT, "checksum": _hash(body), "index": msgspec.Raw(body)}
        with atomic_write(folder / MANIFEST) as file:
            file.write(msgspec.json.encode(whole))


@dataclass(frozen=True)
class CheckedFolder:
    manifest: Manifest
    identity: str  # equal indexes have equal ones
    arrays: dict[str, Ints]


def checked(folder: Path, progress: Progress, in_full: bool = False) -> CheckedFolder:
    """The index in this folder, or an error that says what is wrong with it."""
    try:
        manifest, identity = _read(folder)
        stamp = _stamp(folder, manifest, identity)
        arrays = {name: _mapped(folder, name, *kind) for name, kind in manifest.arrays.items()}
        if in_full or not _is_vouched_for(folder, stamp):
            _note(folder, "")
            for name, found in checksums(arrays, "Checking the index", progress):
                if found != manifest.arrays[name][2]:
                    raise ValueError(f"{array_file(folder, name).name} has changed")
            _check_ranges(manifest, arrays, progress)
            _note(folder, stamp)
    except InputError:
        raise
    except PermissionError as error:
        raise InputError(f"Cannot read {folder}: {error.strerror}.") from error
    except (OSError, ValueError, LookupError, TypeError) as error:
        cause = str(error)[:80]
        if isinstance(error, FileNotFoundError):
            cause = f"{Path(error.filename).name} is missing"
        raise InputError(
            f"{folder.name} is damaged, or is no index ({cause}). Copy it again, or build it again."
        ) from error
    return CheckedFolder(manifest, identity, arrays)


def vouch_for(folder: Path) -> None:
    """Spare the first full check of an index that has just been built here."""
    _note(folder, _stamp(folder, *_read(folder)))


def checksums(
    arrays: Mapping[str, Ints], stage: str, progress: Progress
) -> Iterator[tuple[str, str]]:
    total, done = sum(array.nbytes for array in arrays.values()), 0
    for name, array in arrays.items():
        sums: list[str] = []
        for at in range(0, len(array), _BLOCK * _AT_ONCE):
            progress.report(stage, (done + at * array.itemsize) / total)
            part = array[at : at + _BLOCK * _AT_ONCE]
            sums += parallel_map(checksum, np.split(part, range(_BLOCK, len(part), _BLOCK)))
        done += array.nbytes
        yield name, _hash("".join(sums).encode())


def _read(folder: Path) -> tuple[Manifest, str]:
    import msgspec

    whole = msgspec.json.decode((folder / MANIFEST).read_bytes(), type=dict[str, msgspec.Raw])
    if msgspec.json.decode(whole["format"], type=int) > FORMAT:
        raise InputError(f"{folder.name} is from a newer N-gram Studio. Update the program.")
    identity = _hash(bytes(whole["index"]))
    if identity != msgspec.json.decode(whole["checksum"]):
        raise ValueError(f"{MANIFEST} has changed")
    return msgspec.json.decode(whole["index"], type=Manifest), identity


def _mapped(folder: Path, name: str, dtype: str, length: int, _: str) -> Ints:
    path = array_file(folder, name)
    if dtype not in ("|u1", "<u4", "<i4", "<i8") or path.parent != folder:
        raise ValueError(f"{name} is of an unknown kind")
    if path.stat().st_size != np.dtype(dtype).itemsize * length:
        raise ValueError(f"{path.name} has the wrong size")
    return mapped(path, dtype)


def _check_ranges(manifest: Manifest, arrays: dict[str, Ints], progress: Progress) -> None:
    """Kernels trust their indices, and anybody can make checksums agree."""
    size = {name: len(array) for name, array in arrays.items()}
    tokens, positions, words = size["starts-low"], size["ids"], size["counts-1"]
    below = {"ids": words, "origin": tokens, "positions": positions}
    below |= dict.fromkeys(("alphabetical", "dictionary-ranks", "lexicon-slots"), words)
    ending_at = {"bounds": positions, "sentence-bounds": tokens, "document-bounds": tokens}
    ending_at |= {"lexicon-bounds": size["lexicon-text"], "documents-ends": size["documents"]}
    lengths = {"starts-high": tokens, "origin": positions, "positions": positions}
    lengths |= {"lexicon-bounds": words + 1, "lexicon-keys": 2 * words, "frequencies": words}
    lengths |= {"alphabetical": words, "dictionary-ranks": words}
    lengths |= {"sizes": size["label-bounds-0"] - 1, "document-bounds": size["documents-ends"] + 1}
    for n in range(len(manifest.layers)):
        below[f"layer-{n}"], lengths[f"layer-{n}"] = size[f"label-bounds-{n}"] - 1, tokens
        ending_at[f"label-bounds-{n}"] = size[f"labels-{n}"]
    for n in range(2, manifest.order + 1):
        shorter, nodes = size[f"counts-{n - 1}"], size[f"counts-{n}"]
        below[f"suffixes-{n}"], lengths[f"suffixes-{n}"] = shorter, nodes
        ending_at[f"firsts-{n - 1}"], lengths[f"firsts-{n - 1}"] = nodes, shorter + 1
        lengths[f"continuations-{n - 1}"] = shorter
    for name in progress.each("Checking the index", list({**below, **ending_at, **lengths})):
        array, least = arrays[name], -1 if name == "lexicon-slots" else 0
        sound = len(array) == lengths.get(name, len(array))
        if name in below and len(array):
            sound &= least <= array.min() and array.max() < below[name]
        if name in ending_at:
            sound &= array[0] >= 0 and array[-1] == ending_at[name] and _rises(array)
        if not sound:
            raise ValueError(f"{name} does not fit the other arrays")


def _rises(values: Ints) -> bool:
    blocks = (values[at : at + _BLOCK + 1] for at in range(0, len(values), _BLOCK))
    return all((block[1:] >= block[:-1]).all() for block in blocks)


def _stamp(folder: Path, manifest: Manifest, identity: str) -> str:
    statuses = (array_file(folder, name).stat() for name in manifest.arrays)
    seen: list[Any] = [(s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in statuses]
    return _hash(json.dumps([identity, seen]).encode())


def _stamp_file(folder: Path) -> Path:
    return place("cache") / "checked" / _hash(bytes(folder.resolve()))


def _is_vouched_for(folder: Path, stamp: str) -> bool:
    with suppress(OSError):
        return _stamp_file(folder).read_bytes() == stamp.encode()
    return False


def _note(folder: Path, stamp: str) -> None:
    with suppress(OSError):  # without it, the index is only checked again
        make_private(place("cache"))
        make_private(_stamp_file(folder).parent)
        _stamp_file(folder).write_bytes(stamp.encode())


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
