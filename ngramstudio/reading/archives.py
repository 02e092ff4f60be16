"""Unpacks gzip, bzip2, xz, zstd, zip and tar in memory, within the limits."""

import bz2
import gzip
import io
import lzma
import re
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import IO, Any

from ngramstudio.base.errors import InputError
from ngramstudio.reading.document import Skipped
from ngramstudio.reading.limits import MEMBER_COST, OverLimit, blocks, check_expansion, check_size
from ngramstudio.reading.names import is_litter, natural_order, readable
from ngramstudio.reading.source import InputFile

Unpacked = Iterator[InputFile | Skipped]


@contextmanager
def _open_zstd(packed: IO[bytes]) -> Iterator[Any]:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd

    # Reddit's dumps are packed with the largest window, which is refused by default.
    options: dict[int, int] = {zstd.DecompressionParameter.window_log_max: 31}
    try:
        with zstd.open(packed, options=options) as stream:
            yield stream
    except zstd.ZstdError as error:
        raise InputError(_DAMAGED) from error


DECOMPRESSORS: dict[bytes, Callable[..., Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
    rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18": _open_zstd,
}
_SIGNED = {re.compile(signature): unpack for signature, unpack in DECOMPRESSORS.items()}
COMPRESSION_SUFFIX = re.compile(r"\.(gz|gzip|bz2|xz|zstd?)$", re.IGNORECASE)
_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_ZIP_ENCRYPTED, _ZIP_UTF8_NAME = 0x1, 0x800
DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)
_DAMAGED = "damaged or cut short; copy or download it again"


def is_zip(data: bytes) -> bool:
    return data.startswith(_ZIP_STARTS)


def unpacker_for(data: bytes) -> Callable[[InputFile], Unpacked] | None:
    for signature, decompressor in _SIGNED.items():
        if signature.match(data):
            return partial(_decompress, decompressor)
    if is_zip(data):
        return _unzip
    return _untar if _is_tar(data[: tarfile.BLOCKSIZE]) else None


def _is_tar(header: bytes) -> bool:
    """Whether the header's checksum is right."""
    if b"\0" not in header:
        return False
    with suppress(tarfile.HeaderError):
        return bool(tarfile.TarInfo.frombuf(header, "utf-8", "replace"))
    return False


class Package:
    """A zip file: an archive, or the container of a DOCX, ODT, EPUB or XLSX."""

    def __init__(self, source: InputFile) -> None:
        self._source = source
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(source.data))
        except DAMAGE as error:
            raise InputError(_DAMAGED) from error
        self.members = {_zip_path(info): info for info in self._zip.infolist()}

    def charge(self) -> None:
        """Pay for every member by its declared size, which zipfile never reads beyond."""
        sizes = (info.file_size + MEMBER_COST for info in self._zip.infolist())
        self._source.allowance.spend(sum(sizes))

    def read(self, path: str) -> bytes:
        if path not in self.members:
            raise InputError(f"damaged: its part {path} is missing; save it again")
        info = self.members[path]
        if info.flag_bits & _ZIP_ENCRYPTED:
            raise InputError("encrypted; unpack the archive with its password first")
        check_size(info.file_size, self._source.allowance.memory)
        try:
            with self._zip.open(info) as stream:
                return b"".join(blocks(stream, info.file_size, self._source.progress))
        except NotImplementedError as error:
            raise InputError("packed by an unsupported method; unpack it first") from error
        except DAMAGE as error:
            raise InputError(_DAMAGED) from error


def open_package(source: InputFile) -> Package:
    package = Package(source)
    package.charge()
    return package


def _zip_path(info: zipfile.ZipInfo) -> str:
    name = info.filename
    if not info.flag_bits & _ZIP_UTF8_NAME:
        # macOS writes UTF-8 names without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _unzip(source: InputFile) -> Unpacked:
    package = open_package(source)
    files = [path for path in package.members if not path.endswith("/")]
    return _members(source, files, package.read)


def _untar(source: InputFile) -> Unpacked:
    def read(path: str) -> bytes:
        stream = archive.extractfile(files[path]) if files[path].isfile() else None
        if stream is None:
            raise InputError("a link or special file inside an archive")
        return b"".join(_expand(stream, source))

    try:
        with tarfile.open(fileobj=io.BytesIO(source.data), mode="r:") as archive:
            files = {info.name: info for info in archive if not info.isdir()}
            yield from _members(source, list(files), read)
    except DAMAGE as error:
        raise InputError(_DAMAGED) from error


def _decompress(decompressor: Callable[..., Any], source: InputFile) -> Unpacked:
    packed = io.BytesIO(source.data)
    parts, size = [], 0
    with decompressor(packed) as stream:
        for block in _expand(stream, source):
            parts.append(block)
            size += len(block)
            check_expansion(size, packed.tell())  # by the ratio so far, to refuse early
    data = b"".join(parts)
    format_name = COMPRESSION_SUFFIX.sub("", source.format_name)
    yield replace(source, data=data, format_name=format_name, depth=source.depth + 1)


def _expand(stream: IO[bytes], source: InputFile) -> Iterator[bytes]:
    try:
        for block in blocks(stream, source.allowance.memory, source.progress):
            source.allowance.spend(len(block))
            yield block
    except DAMAGE as error:
        raise InputError(_DAMAGED) from error


def _members(source: InputFile, paths: list[str], read: Callable[[str], bytes]) -> Unpacked:
    wanted = {
        path: parts
        for path in sorted(paths, key=natural_order)
        if (parts := [part for part in readable(path).split("/") if part not in ("", ".", "..")])
        and not any(map(is_litter, parts))
    }
    if not wanted:
        raise InputError("an empty archive, with no text")
    # Packing a folder puts its name before every member, so the groups are one level down.
    wrapped = len({parts[0] for parts in wanted.values()}) == 1
    for done, (path, parts) in enumerate(wanted.items()):
        source.progress.report(f"Reading {source.name}", done / len(wanted))
        try:
            member = source.member("/".join(parts), read(path))
        except OverLimit:
            raise
        except InputError as error:
            yield source.skipped(error, "/".join(parts))
            continue
        if source.given:
            folders = [PurePosixPath(source.format_name).stem, *parts[:-1]]
            member = replace(member, group=folders[: 3 if wrapped else 2][-1])
        yield member
