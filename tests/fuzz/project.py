"""Fuzz the project reader: a file is refused with one line, or it loads and can be saved again.

python -m tests.fuzz.project -max_total_time=60
"""

import json
import os
import random
import sys
import tempfile
import zipfile
from pathlib import Path

import atheris

from ngramstudio.base.errors import InputError
from ngramstudio.project import file, records
from tests.fuzz.arpa import instrument

with zipfile.ZipFile(Path(__file__).parents[1] / "project/version-2.ngs") as _archive:
    MANIFEST, TEXTS = _archive.read("project.json"), _archive.read("texts.utf8")
ODD_VALUES = None, True, -1, 0, 21, 2**70, 0.5, "", "x", "\ud800", "../..", [], [[]], [1], {}


def mutate(data, most, seed):
    """Mostly replace whole values, since a change of bytes seldom leaves valid JSON."""
    draw = random.Random(seed)
    if draw.random() < 0.2:
        return atheris.Mutate(data, most)
    try:
        root = json.loads(data)
    except (ValueError, RecursionError):
        root = None
    node = root = root if isinstance(root, dict) and root else json.loads(MANIFEST)
    while True:
        key = draw.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (isinstance(node[key], dict | list) and node[key]) or draw.random() < 0.1:
            node[key] = draw.choice(ODD_VALUES)
            return json.dumps(root).encode()[:most]
        node = node[key]


def try_project(folder, manifest):
    with zipfile.ZipFile(path := folder / "p.ngs", "w") as archive:
        archive.writestr("project.json", manifest)
        archive.writestr("texts.utf8", TEXTS)
    try:
        project = file.ProjectFile(path).open()
        project.work.library.load().index(project.selection.order)
        file.ProjectFile(path).save(project)
    except InputError as error:
        assert "\n" not in str(error)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["NGRAMSTUDIO_HOME"] = home
        (seeds := Path(home, "seeds")).mkdir()
        (seeds / "seed").write_bytes(MANIFEST)
        for module in file, records:
            instrument(module)
        atheris.Setup(
            [*sys.argv, str(seeds)],
            lambda data: try_project(Path(home), data),
            custom_mutator=mutate,
        )
        atheris.Fuzz()
