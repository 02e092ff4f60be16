"""The architecture page is true."""

import ast
import re
from argparse import Namespace
from collections import Counter
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
from PySide6.QtWidgets import QLayout

import ngramstudio as ngs
from ngramstudio.base.columns import Column
from ngramstudio.base.query import Query, ask
from ngramstudio.cli import Parser, inputs
from ngramstudio.cli.arguments import add_paths
from ngramstudio.cli.output import Output
from ngramstudio.corpus import Stream
from ngramstudio.project import Study
from ngramstudio.project.project import Studied
from ngramstudio.ui.panel import Panel
from ngramstudio.ui.widgets.basics import column

ROOT = Path(__file__).resolve().parents[1]
CLASSES = Annotated, NamedTuple, Namespace, QLayout, Column, Query, Output, Stream, Study, Panel
NAMES = {each.__name__: each for each in (*CLASSES, ngs.Table, ngs.Progress, ngs.Project)}
NAMES |= {"np": np, "inputs": inputs, "Studied": Studied}
NAMES |= {"ask": ask, "add_paths": add_paths, "column": column}


def test_the_example_analysis_reaches_all_three_interfaces(studio):
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    example = dict(NAMES)
    exec(re.search(r"```py\n(.*?)```", page, re.S)[1], example)
    (path := studio.folder / "a.txt").write_text("One two. Three. Four five.")
    studio.open_files(path)
    studio.reveal(example["LengthPanel"])
    example["add_arguments"](parser := Parser())
    output = example["run"](parser.parse_args([str(path)]), ngs.Progress())
    expected = [(1, 1), (2, 2)]
    assert (
        studio.find("Lengths").table == output.data["rows"] == example["lengths"](path) == expected
    )


def test_a_class_name_has_one_meaning():
    modules = (ast.parse(path.read_text("utf-8")) for path in ROOT.glob("ngramstudio/**/*.py"))
    nodes = (node for module in modules for node in module.body)
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []
