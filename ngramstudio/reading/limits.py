"""How much may be read. Past a limit the input is refused before it fills the memory."""

from collections.abc import Iterator
from typing import IO

from ngramstudio.base.errors import InputError
from ngramstudio.base.memory import free_memory
from ngramstudio.base.progress import Progress

BLOCK = 1 << 20  # bytes per C call, so that other threads and Cancel get their turn
MEMORY_SHARE = 4  # tokens and counts need several times the room of the text
MAX_NESTING = 5
MAX_EXPANSION = 200
FREE_EXPANSION = 256 << 20  # this much may be unpacked whatever the ratio
MEMBER_COST = 1024  # makes a flood of tiny members or rows count too


class OverLimit(InputError):
    """Refuses a whole file, with everything that is packed inside it."""


def text_limit() -> int:
    """Return the most bytes of text that one reading may hold."""
    return free_memory() // MEMORY_SHARE


def megabytes(size: int) -> str:
    return f"{size / (1 << 20):,.0f} MB"


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise OverLimit(
            f"too large for the free memory, which allows {megabytes(limit)}; "
            "split it, or put it in an index (ngramstudio index)"
        )


def blocks(stream: IO[bytes], limit: int, progress: Progress) -> Iterator[bytes]:
    """Yield the stream's bytes, refusing more than `limit` of them."""
    size = 0
    while block := stream.read(BLOCK):
        progress.check()
        size += len(block)
        check_size(size, limit)
        yield block


def check_expansion(size: int, packed_size: int) -> None:
    if size > max(FREE_EXPANSION, MAX_EXPANSION * packed_size):
        raise OverLimit(
            f"it expands past the limit of {MAX_EXPANSION} times its size; "
            "unpack it yourself if you trust it"
        )


class Allowance:
    """What one file may still unpack to, over all the archives nested in it."""

    def __init__(self, packed_size: int, memory: int) -> None:
        self.memory = memory
        self._packed_size = packed_size
        self._spent = 0

    def spend(self, size: int) -> None:
        self._spent += size
        check_expansion(self._spent, self._packed_size)
