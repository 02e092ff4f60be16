"""The recovery copies, which hold the user's texts after their sources and projects are gone."""

from contextlib import suppress
from pathlib import Path

from ngramstudio.base.places import drop_abandoned_scratch, place


def recovery_folder() -> Path:
    return place("state") / "recovery"


def recovery_copies() -> list[Path]:
    """The newest first."""
    with suppress(OSError):
        return sorted(recovery_folder().glob("*.ngs"), key=lambda path: -path.stat().st_mtime)
    return []


def delete_copies(paths: list[Path]) -> None:
    """With all else that a crash leaves: drafts, and the copies of imported files."""
    drop_abandoned_scratch()
    for path in paths:
        for file in path, *path.parent.glob(f".{path.name}.*.part"):
            file.unlink(missing_ok=True)
