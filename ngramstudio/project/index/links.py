"""How a project refers to an index, which is too large to be copied into it."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.project.index.opening import DiskIndex


def link_to(index: DiskIndex, project: Path) -> dict[str, Any]:
    """With its path from the project too, so that the two may move together."""
    paths = [index.path.as_posix()]
    with suppress(ValueError):  # on another drive
        paths.insert(0, Path(os.path.relpath(index.path, project.absolute().parent)).as_posix())
    return {"paths": paths, "identity": index.identity}


def follow(link: dict[str, Any], project: Path, progress: Progress) -> DiskIndex:
    """The index from where it was, or else from the project's own folder."""
    was = Path(link["paths"][-1])
    places = [project.absolute().parent / path for path in (*link["paths"], was.name)]
    there = list(dict.fromkeys(place.resolve() for place in places if place.is_dir()))
    if not there:
        raise InputError(
            f"{project.name} refers to the index {was}, which is no longer there. "
            "Put it back, or in the project's folder."
        )
    for index in (DiskIndex(place, progress) for place in there):
        if index.identity == link["identity"]:
            return index
    raise InputError(
        f"{was.name} has been built anew since {project.name} was saved, from other text or with "
        "other settings. Put the earlier one back, or open the index by itself."
    )
