"""A project's derived arrays on disk. The folder may be deleted at any time.

An entry is named by a hash of the texts, the settings and the code that counts them, so a stale
one is never found. Its arrays are mapped into memory, and checked before they are used.
"""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np

from ngramstudio.base.arrays import Ints, checksum
from ngramstudio.base.parallel import parallel_map
from ngramstudio.base.places import place
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import Stream, TextOptions, Tokens, Vocabulary, VocabularyLimit
from ngramstudio.corpus.layers import WORD, Layer
from ngramstudio.corpus.learning_conventions import with_conventions
from ngramstudio.corpus.vocabulary import MARKERS, join_words, split_words
from ngramstudio.counts import Counts, SuffixArray
from ngramstudio.reading import Document

MOST_BYTES = 8 << 30
_PRIVATE_FOLDER, _PRIVATE_FILE = 0o700, 0o600
_TOKENS = "starts", "sizes", "sentence_bounds", "document_bounds", "document_offsets"
_STREAM = "ids", "origin", "bounds"
_LEVELS = "suffixes", "firsts", "counts"
_HASHED = 1 << 20  # bytes of text in each partial hash


def load(
    documents: Sequence[Document], options: TextOptions, limit: VocabularyLimit
) -> SuffixArray | None:
    """What was stored for these texts and settings, if it is still whole."""
    entry, arrays = _entry(documents, options, limit), dict[str, Any]()
    try:
        _make_private()
        manifest = json.loads((entry / "manifest.json").read_bytes())
        # Copy-on-write keeps the arrays writable in type, so that kernels need no second version.
        arrays = {
            name: np.asarray(np.load(entry / f"{name}.npy", "c")) for name in manifest["sums"]
        }
        if parallel_map(checksum, arrays.values()) != list(manifest["sums"].values()):
            raise ValueError
        counted = _assemble(documents, options, arrays)
    except (OSError, ValueError, LookupError, TypeError, EOFError, SyntaxError, TokenError):
        arrays.clear()  # Windows deletes no file that is mapped
        shutil.rmtree(entry, ignore_errors=True)
        return None
    with suppress(OSError):
        entry.touch()
    return counted


def store(
    documents: Sequence[Document],
    options: TextOptions,
    limit: VocabularyLimit,
    counted: SuffixArray,
    progress: Progress = SILENT,
) -> None:
    """Keep every order that has been counted. A full or read-only disk means that none is kept."""
    counts, slots = counted.sorted(1, progress)
    entry, arrays = _entry(documents, options, limit), _arrays(counted.stream, counts, slots)
    size = sum(array.nbytes for array in arrays.values())
    with suppress(OSError):
        _folder().mkdir(parents=True, exist_ok=True)
        _make_private()
        needed = "manifest.json", f"counts-{counts.order}.npy"
        if size > MOST_BYTES or all((entry / name).exists() for name in needed):
            return
        _make_room(size)
        if shutil.disk_usage(_folder()).free < 2 * size:
            return
        with tempfile.TemporaryDirectory(dir=_folder(), ignore_cleanup_errors=True) as folder:
            draft = Path(folder, "entry")
            draft.mkdir()
            for name, array in progress.each("Keeping the index", arrays.items()):
                np.save(draft / f"{name}.npy", array)
            sums = {name: checksum(array) for name, array in arrays.items()}
            (draft / "manifest.json").write_text(json.dumps({"sums": sums}))
            _restrict(draft)
            if entry.exists():
                entry.rename(draft.with_name("old"))  # fails whole if it is in use
            draft.rename(entry)


def clear() -> int:
    """Delete every entry, and return how many bytes that freed."""
    before = _size(_folder())
    shutil.rmtree(_folder(), ignore_errors=True)
    return before - _size(_folder())


def _folder() -> Path:
    return place("cache") / "indexes"


def _make_private() -> None:
    """The entries hold whole texts. Earlier versions left them open to other users."""
    if _folder().stat().st_mode & 0o777 != _PRIVATE_FOLDER:
        _restrict(_folder())
        _folder().parent.chmod(_PRIVATE_FOLDER)


def _restrict(folder: Path) -> None:
    for path in (folder, *folder.rglob("*")):
        if not path.is_symlink():
            path.chmod(_PRIVATE_FOLDER if path.is_dir() else _PRIVATE_FILE)


def _size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def _arrays(stream: Stream, counts: Counts, slots: Ints) -> dict[str, Any]:
    texts = {
        "forms": stream.tokens.forms,
        "words": stream.vocabulary.words,
        "case": [stream.options.case],
    }
    others = {name: layer for name, layer in stream.tokens.layers.items() if name != WORD}
    texts["layers"] = [json.dumps(list(others))]  # a file's own names may not suit a file
    texts |= {f"labels-{n}": layer.vocabulary for n, layer in enumerate(others.values())}
    return (
        {name: np.frombuffer(join_words(words), np.uint8) for name, words in texts.items()}
        | {f"tokens-{name}": getattr(stream.tokens, name) for name in ("ids", *_TOKENS)}
        | {f"layer-{n}": layer.ids for n, layer in enumerate(others.values())}
        | {f"stream-{name}": getattr(stream, name) for name in _STREAM}
        | {f"{name}-{n}": a for name in _LEVELS for n, a in enumerate(getattr(counts, name))}
        | {"slots": slots}
    )


def _assemble(
    documents: Sequence[Document], options: TextOptions, arrays: dict[str, Any]
) -> SuffixArray:
    listed, spelt = arrays["forms"].tobytes(), arrays["words"].tobytes()
    forms = split_words(listed)
    as_written = spelt == join_words(list(MARKERS)) + b"\n" + listed  # so they can share strings
    vocabulary = Vocabulary.of_distinct([*MARKERS, *forms] if as_written else split_words(spelt))
    options = replace(options, case=arrays["case"].tobytes().decode())
    layers = {WORD: Layer(forms, arrays["tokens-ids"])}
    for n, name in enumerate(json.loads(arrays["layers"].tobytes())):
        layers[name] = Layer(split_words(arrays[f"labels-{n}"].tobytes()), arrays[f"layer-{n}"])
    tokens = Tokens(tuple(documents), layers, *(arrays[f"tokens-{name}"] for name in _TOKENS))
    options = with_conventions(tokens, options)
    stream = Stream(tokens, options, vocabulary, *(arrays[f"stream-{name}"] for name in _STREAM))
    suffixes, firsts, counts = (
        tuple(array for key, array in arrays.items() if key.startswith(name)) for name in _LEVELS
    )
    return SuffixArray(
        stream, (Counts(vocabulary, suffixes, firsts, options, counts), arrays["slots"])
    )


def _entry(documents: Sequence[Document], options: TextOptions, limit: VocabularyLimit) -> Path:
    texts = [document.utf8 for document in documents]
    texts += [labels.encode() for each in documents for labels in (each.layers or {}).values()]
    for tagging in filter(None, (document.tagging for document in documents)):
        texts += [each.encode() for each in (tagging.steps, *tagging.layers.values())]
    if options.language:
        from simplemma import __version__

        texts.append(__version__.encode())
    shape = [*map(len, texts), *(None if d.layers is None else [*d.layers] for d in documents)]
    views = (memoryview(text) for text in texts)
    blocks = [view[at : at + _HASHED] for view in views for at in range(0, len(view), _HASHED)]

    def hashed(half: int) -> bytes:
        return b"".join(hashlib.sha256(block).digest() for block in blocks[half::2])

    settings = repr((options, limit, shape)).encode()
    digest = hashlib.sha256(b"".join([_code(), settings, *parallel_map(hashed, range(2))]))
    return _folder() / digest.hexdigest()[:32]


@cache
def _code() -> bytes:
    import icu4py

    folders = (files(f"ngramstudio.{name}") for name in ("corpus", "counts", "project"))
    sources = sorted(f.read_bytes() for d in folders for f in d.iterdir() if f.name.endswith(".py"))
    return b"".join(sources) + icu4py.icu_version.encode()


def _make_room(size: int) -> None:
    """Delete the entries that were used longest ago."""
    for entry in sorted(_folder().iterdir(), key=lambda entry: -entry.stat().st_mtime):
        size += _size(entry)
        if size > MOST_BYTES:
            shutil.rmtree(entry, ignore_errors=True)
