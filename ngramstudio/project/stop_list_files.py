"""The words of a stop list's file."""

from collections.abc import Iterable
from pathlib import Path

from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus.stop_lists import without_comments
from ngramstudio.project.sources import gather
from ngramstudio.reading import ReadOptions

_TEXT_SUFFIXES = "", ".txt", ".csv", ".tsv", ".json"  # their commas make no table of a list


def read_stop_list(
    paths: str | Path | Iterable[str | Path],
    encoding: str | None = None,
    progress: Progress = SILENT,
) -> str:
    """These files without their comments, as a list that could have been typed."""
    lists = []
    for path in [paths] if isinstance(paths, str | Path) else paths:
        options = ReadOptions(encoding, plain=Path(path).suffix.lower() in _TEXT_SUFFIXES)
        lists += [without_comments(each.text) for each in gather(path, options, progress).texts()]
    return " ".join(lists)
