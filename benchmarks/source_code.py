"""Up to a billion real tokens: the source code that Debian's -source packages put in /usr/src.

A line of source is a line of text, with a space between its words and signs.
"""

import os
import tarfile
import zipfile
from pathlib import Path

import numba
import numpy as np

SOURCES = Path(os.environ.get("NGRAMSTUDIO_SOURCES", "/usr/src"))
_KINDS = (".c", ".h", ".rst")
_MORE_KINDS = (".cc", ".cpp", ".C", ".S", ".adb", ".ads", ".d", ".dts", ".dtsi", ".exp", ".f90")
_MORE_KINDS += (".go", ".java", ".json", ".md", ".po", ".py", ".s", ".texi", ".txt", ".yaml")


def linux(folder):
    """Files of 10 and 100 million tokens, and a test text; None without linux-source."""
    small, large, test = (folder / f"linux-{name}.txt" for name in (10, 100, "test"))
    if test.exists():
        return small, large, test
    if not (source := next(SOURCES.glob("linux-source-*.tar.xz"), None)):
        return None
    left, held = {small: 10**7, large: 10**8}, []
    with small.open("wb") as some, large.open("wb") as most:
        for place, (text, tokens) in enumerate(_texts(source, _KINDS)):
            if place % 100 == 1:
                held.append(text)
                continue
            for path, file in [(large, most), (small, some)][: 2 if place % 9 == 0 else 1]:
                if left[path] > 0:
                    file.write(text)
                    left[path] -= tokens
            if max(left.values()) <= 0:
                break
    test.write_bytes(b"".join(held))
    return small, large, test


def billion(folder):
    """One file of a billion tokens, and how many of them repeat the packages; None without any."""
    path, note = folder / "sources-1000.txt", folder / "sources-1000.repeated"
    archives = sorted({a.resolve() for kind in ("*.tar.*", "src.zip") for a in SOURCES.rglob(kind)})
    if not (note.exists() or archives):
        return None
    if not note.exists():
        written = 0
        with path.open("wb") as file:
            for text, tokens in (t for a in archives for t in _texts(a, _KINDS + _MORE_KINDS)):
                file.write(text)
                if (written := written + tokens) >= 10**9:
                    break
        note.write_text(str(_repeat(path, 10**9 - written)))
    return path, int(note.read_text())


def _repeat(path, tokens):
    """Add at least so many tokens from the file's own start."""
    added = 0
    with path.open("rb") as start, path.open("ab") as end:
        while added < tokens:
            text = start.read(1 << 20) + start.readline()
            end.write(text)
            end.flush()
            added += text.count(b" ") + text.count(b"\n")
    return added


def _texts(archive, kinds):
    for data in _files(archive, kinds):
        source = np.frombuffer(data.decode(errors="ignore").encode() + b"\n", np.uint8)
        text, tokens = _spaced(source)
        yield text.tobytes(), tokens


def _files(path, kinds):
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as archive:
            yield from (archive.read(name) for name in archive.namelist() if name.endswith(kinds))
        return
    with tarfile.open(path) as archive:
        for member in archive:
            if member.isfile() and member.name.endswith(kinds):
                yield archive.extractfile(member).read()


@numba.njit
def _spaced(source):
    text, size, tokens, in_word = np.empty(2 * len(source), np.uint8), 0, 0, False
    for byte in source:
        letter = 97 <= byte | 32 <= 122 or 48 <= byte <= 57 or byte == 95 or byte > 127
        in_line = size > 0 and text[size - 1] != 10
        if byte > 32 and not (letter and in_word):
            tokens += 1
            if in_line:
                text[size] = 32
                size += 1
        if byte > 32 or (byte == 10 and in_line):
            text[size] = byte
            size += 1
        in_word = letter
    return text[:size], tokens
