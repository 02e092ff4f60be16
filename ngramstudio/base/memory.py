"""Refusing work that would not fit in memory, before the system would kill it."""

import os
from collections.abc import Iterator
from pathlib import Path

from ngramstudio.base.errors import InputError

_ALWAYS_FITS = 200_000_000
_OWN_GROUPS, _ALL_GROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")


def free_memory() -> int:
    import psutil

    free = psutil.virtual_memory().available
    if limits := list(_group_limits()):  # in a container or a batch job, that figure is too high
        return min(free, min(limits) - psutil.Process().memory_info().rss)
    return free


def _group_limits() -> Iterator[int]:
    """The limits of this process's Linux control groups, and of the groups above them."""
    for line in _read(_OWN_GROUPS).splitlines():
        _, controllers, group = line.split(":", 2)
        if not controllers:  # version 2
            root, name = _ALL_GROUPS, "memory.max"
        elif "memory" in controllers.split(","):
            root, name = _ALL_GROUPS / controllers, "memory.limit_in_bytes"
        else:
            continue
        own = Path(group.lstrip("/"))
        limits = (_read(root / folder / name).strip() for folder in (own, *own.parents))
        yield from (int(limit) for limit in limits if limit.isdigit())


def _read(path: Path) -> str:
    try:
        return os.fsdecode(path.read_bytes())
    except OSError:
        return ""


def require_memory(size: float, what: str, mend: str = "Close other programs.") -> None:
    """`mend` may name `{share}`, the share of the job that would fit."""
    if size > _ALWAYS_FITS and size > (free := free_memory()):
        advice = mend.format(share=f"{max(free, 0) / size:.0%}")
        needs = f"needs about {size / 1e9:.1f} GB of memory, and {free / 1e9:.1f} GB is free"
        raise InputError(f"{what} {needs}. {advice}")
