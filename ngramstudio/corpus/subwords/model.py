"""The file that defines the pieces, and the library that applies it."""

import base64
import hashlib
import json
import re
import zlib
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any, Self

from ngramstudio.base.errors import InputError
from ngramstudio.base.parallel import THREADS

UNKNOWN = "\ufffd"  # the text of a piece that stands for whatever the model cannot spell
_LARGEST = 100 << 20
_BYTE_PIECE = re.compile(r"<0x([0-9A-F]{2})>")
_SPACE_MARK = "▁"
# Byte-level models write each byte as a character: itself if that shows, else one from U+0100 on.
_SHOWN = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]
_HIDDEN = dict(enumerate((byte for byte in range(256) if byte not in _SHOWN), 0x100))


@dataclass(frozen=True)
class SubwordModel:
    """It is held by content, so projects and saved models need no other file."""

    name: str = field(compare=False)
    digest: str = ""
    content: str = field(default="", compare=False, repr=False)  # deflated, in base 64

    @classmethod
    def read(cls, path: str | Path) -> Self:
        """A SentencePiece model or a tokenizer.json, whatever its name."""
        try:
            with Path(path).open("rb") as file:
                data = file.read(_LARGEST + 1)
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
        if len(data) > _LARGEST:
            raise InputError(f"{path} is larger than a subword model may be (100 MB).")
        packed = base64.b64encode(zlib.compress(data, 1)).decode()
        model = cls(Path(path).name, hashlib.sha256(data).hexdigest()[:16], packed)
        cutter_of(model)  # to refuse a wrong file now
        return model


class Cutter(ABC):
    """One library's reading of a model."""

    skips_first_space = True  # a line's first piece has a space that the text does not

    @abstractmethod
    def cut(self, lines: list[str]) -> list[list[str]]:
        """Each line's pieces, with no special tokens added."""

    def cut_one(self, line: str) -> list[str]:
        """`cut`, for a single line."""
        return self.cut([line])[0]

    def surface(self, piece: str) -> bytes:
        """The text that a piece stands for, which may be a part of a character."""
        byte = _BYTE_PIECE.fullmatch(piece)
        return bytes.fromhex(byte[1]) if byte else piece.replace(_SPACE_MARK, " ").encode()


class _SentencePiece(Cutter):
    def __init__(self, data: bytes) -> None:
        self._processor = _library("sentencepiece").SentencePieceProcessor()
        self._processor.load_from_serialized_proto(data)

    def cut(self, lines: list[str]) -> list[list[str]]:
        return self._processor.encode(lines, out_type=str, num_threads=THREADS)

    def cut_one(self, line: str) -> list[str]:
        return self._processor.encode(line, out_type=str)  # a list would start threads


class _HuggingFace(Cutter):
    def __init__(self, data: bytes) -> None:
        settings = json.loads(data) | {"padding": None, "truncation": None}
        model = settings["model"]
        if model.get("dropout"):
            model["dropout"] = None
        tokenizer = _library("tokenizers").Tokenizer.from_str(json.dumps(settings))
        # Version 1 of the library added this step.
        self._tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
        self._pieces = {id_: piece for piece, id_ in self._tokenizer.get_vocab().items()}
        self._by_byte = '"ByteLevel"' in json.dumps(settings.get("pre_tokenizer"))
        self._inner = model.get("continuing_subword_prefix") or ""
        self._final = model.get("end_of_word_suffix") or ""
        self._unknown = model.get("unk_token") or self._pieces.get(model.get("unk_id"))
        self.skips_first_space = not self._by_byte

    def cut(self, lines: list[str]) -> list[list[str]]:
        encodings = self._tokenizer.encode_batch(lines, add_special_tokens=False)
        return [list(map(self._pieces.__getitem__, encoding.ids)) for encoding in encodings]

    def surface(self, piece: str) -> bytes:
        if piece == self._unknown:
            piece = UNKNOWN
        if self._inner:
            piece = (
                piece.removeprefix(self._inner) if piece.startswith(self._inner) else f" {piece}"
            )
        if self._final and piece.endswith(self._final):
            piece = piece.removesuffix(self._final) + " "
        if self._by_byte and max(piece := piece.translate(_HIDDEN), default="") <= "\xff":
            return piece.encode("latin-1")
        return super().surface(piece)


@lru_cache(maxsize=4)
def _loaded(model: SubwordModel) -> Cutter:
    try:
        data = zlib.decompressobj().decompress(base64.b64decode(model.content), _LARGEST)
        is_json = data.lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"{")
        return _HuggingFace(data) if is_json else _SentencePiece(data)
    except InputError:
        raise
    except Exception as error:  # the libraries raise errors of every kind
        raise InputError(
            f"{model.name} is no SentencePiece model or tokenizer.json, or is damaged. "
            "Give the .model file or tokenizer.json itself, not a vocabulary or configuration."
        ) from error


def cutter_of(model: SubwordModel) -> Cutter:
    """An ARPA or count file only names its model, which must then be given."""
    if not model.content:
        raise InputError(
            f"The tokens are the subwords of {model.name}. Give that file with --tokens, "
            "or --tokens whitespace if the text is in pieces already."
        )
    return _loaded(model)


def _library(name: str) -> Any:
    try:
        return import_module(name)
    except ImportError:
        raise InputError(
            f'These subwords need the {name} package: pip install "ngramstudio[{name}]".'
        ) from None
