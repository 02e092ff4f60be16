"""A project's derived arrays on disk. The folder may be deleted at any time.

An entry is named by a hash of the texts, the settings and the code that counts them, so a stale
one is never found. Its arrays are mapped into memory, and checked before they are used.
"""

import hashlib
import json
import shutil
import tempfile
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from tokenize import TokenError
from typing import TYPE_CHECKING, Any

import numpy as np

from ngramstudio.base.parallel import parallel_map
from ngramstudio.base.places import place
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import Stream, Tokens, Vocabulary
from ngramstudio.corpus.vocabulary import MARKERS, join_words, split_words
from ngramstudio.counts import NgramIndex

if TYPE_CHECKING:
    from ngramstudio.project.library import Library

MOST_BYTES = 8 << 30
_CORPUS = "ids", "starts", "sentence_bounds", "document_bounds", "document_offsets"
_STREAM = "ids", "origin", "bounds"
_LEVELS = "suffixes", "firsts", "counts"
_HASHED = 1 << 20  # bytes of text in each partial hash
_SUMMED = 1 << 17  # words of eight bytes in each partial sum


def recall(library: "Library") -> NgramIndex | None:
    entry, arrays = _entry(library), dict[str, Any]()
    try:
        manifest = json.loads((entry / "manifest.json").read_bytes())
        # Copy-on-write keeps the arrays writable in type, so that kernels need no second version.
        arrays = {
            name: np.asarray(np.load(entry / f"{name}.npy", "c")) for name in manifest["sums"]
        }
        if parallel_map(_checksum, arrays.values()) != list(manifest["sums"].values()):
            raise ValueError
        index = _assemble(library, arrays)
    except (OSError, ValueError, LookupError, TypeError, EOFError, SyntaxError, TokenError):
        arrays.clear()  # Windows deletes no file that is mapped
        shutil.rmtree(entry, ignore_errors=True)
        return None
    with suppress(OSError):
        entry.touch()
    return index


def keep(library: "Library", index: NgramIndex, progress: Progress = SILENT) -> None:
    """A full or read-only disk only means that nothing is kept."""
    entry, arrays = _entry(library), _arrays(index)
    size = sum(array.nbytes for array in arrays.values())
    kept = all((entry / name).exists() for name in ("manifest.json", f"counts-{index.order}.npy"))
    if kept or size > MOST_BYTES:
        return
    with suppress(OSError):
        entry.parent.mkdir(parents=True, exist_ok=True)
        _make_room(entry.parent, size)
        if shutil.disk_usage(entry.parent).free < 2 * size:
            return
        with tempfile.TemporaryDirectory(dir=entry.parent, ignore_cleanup_errors=True) as folder:
            draft = Path(folder, "entry")
            draft.mkdir()
            for name, array in progress.each("Keeping the index", arrays.items()):
                np.save(draft / f"{name}.npy", array)
            sums = {name: _checksum(array) for name, array in arrays.items()}
            (draft / "manifest.json").write_text(json.dumps({"sums": sums}))
            if entry.exists():
                entry.rename(draft.with_name("old"))  # fails whole if it is in use
            draft.rename(entry)


def _arrays(index: NgramIndex) -> dict[str, Any]:
    stream = index.stream
    texts = {
        "forms": stream.tokens.forms,
        "words": stream.vocabulary.words,
        "case": [stream.options.case],
    }
    return (
        {name: np.frombuffer(join_words(words), np.uint8) for name, words in texts.items()}
        | {f"corpus-{name}": getattr(stream.tokens, name) for name in _CORPUS}
        | {f"stream-{name}": getattr(stream, name) for name in _STREAM}
        | {f"{name}-{n}": a for name in _LEVELS for n, a in enumerate(getattr(index, name))}
        | {"slots": index.slots}
    )


def _assemble(library: "Library", arrays: dict[str, Any]) -> NgramIndex:
    listed, spelt = arrays["forms"].tobytes(), arrays["words"].tobytes()
    forms, case = split_words(listed), arrays["case"].tobytes().decode()
    as_written = spelt == join_words(list(MARKERS)) + b"\n" + listed  # so they can share strings
    words = [*MARKERS, *forms] if as_written else split_words(spelt)
    options = replace(library.options, case=case)
    corpus = Tokens(library.documents, forms, *(arrays[f"corpus-{name}"] for name in _CORPUS))
    stream = Stream(
        corpus, options, Vocabulary.of_distinct(words), *(arrays[f"stream-{k}"] for k in _STREAM)
    )
    suffixes, firsts, counts = (
        tuple(array for key, array in arrays.items() if key.startswith(name)) for name in _LEVELS
    )
    return NgramIndex(stream.vocabulary, suffixes, firsts, options, counts, stream, arrays["slots"])


def _checksum(array: Any) -> str:
    """Sums of blocks catch damage at memory speed; a real hash would cost as much as counting."""
    data = array.reshape(-1).view(np.uint8)
    whole = len(data) - len(data) % (8 * _SUMMED)
    sums = data[:whole].view(np.uint64).reshape(-1, _SUMMED).sum(axis=1)
    described = f"{array.dtype}{array.shape}".encode()
    return hashlib.sha256(described + sums.tobytes() + data[whole:].tobytes()).hexdigest()


def _entry(library: "Library") -> Path:
    sizes = [len(document.utf8) for document in library.documents]
    views = (memoryview(document.utf8) for document in library.documents)
    blocks = [view[at : at + _HASHED] for view in views for at in range(0, len(view), _HASHED)]

    def hashed(half: int) -> bytes:
        return b"".join(hashlib.sha256(block).digest() for block in blocks[half::2])

    settings = repr((library.options, library.limit, sizes)).encode()
    digest = hashlib.sha256(b"".join([_code(), settings, *parallel_map(hashed, range(2))]))
    return place("cache") / "indexes" / digest.hexdigest()[:32]


@cache
def _code() -> bytes:
    import icu4py

    folders = (files(f"ngramstudio.{name}") for name in ("corpus", "counts", "project"))
    sources = sorted(f.read_bytes() for d in folders for f in d.iterdir() if f.name.endswith(".py"))
    return b"".join(sources) + icu4py.icu_version.encode()


def _make_room(folder: Path, size: int) -> None:
    """Delete the entries that were used longest ago."""
    for entry in sorted(folder.iterdir(), key=lambda entry: -entry.stat().st_mtime):
        size += sum(file.stat().st_size for file in entry.rglob("*"))
        if size > MOST_BYTES:
            shutil.rmtree(entry, ignore_errors=True)
