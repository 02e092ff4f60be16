"""File names: which to ignore, how to order them and how to keep them apart."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

_LITTER = frozenset(
    {"__macosx", "thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "$recycle.bin"}
    | {"system volume information", "lost+found", "__pycache__", "@eadir"}
)
_NUMBER = re.compile(r"([0-9]{1,30})")


def is_litter(name: str) -> bool:
    """Tell whether a system or an editor left this file or folder, not the user."""
    return name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _LITTER


def natural_order(path: str) -> tuple[list[list[str | int]], str]:
    """Sort key that puts chapter 2 before chapter 10, whatever the case."""
    parts = (_NUMBER.split(part) for part in path.casefold().split("/"))
    return [[int(run) if i % 2 else run for i, run in enumerate(runs)] for runs in parts], path


def readable(name: str) -> str:
    """Compose accents, and replace the bytes of a file name that are not UTF-8."""
    valid = name.encode(errors="surrogateescape").decode(errors="replace")
    return unicodedata.normalize("NFC", valid)


def numbered_apart(names: Iterable[str]) -> Iterator[str]:
    """Yield the names, adding (2), (3) and so on to repeats."""
    uses: Counter[str] = Counter()
    for name in names:
        unique = name
        while unique in uses:
            uses[name] += 1
            unique = f"{name} ({uses[name]})"
        uses[unique] += 1
        yield unique
