"""Find faults in a model: bad sums, zeros, discounts, gaps in Nr and duplicated text."""

import textwrap
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING

from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import Progress
from ngramstudio.cli.arguments import add_model
from ngramstudio.cli.output import Output

if TYPE_CHECKING:
    from ngramstudio.analysis.check import ModelCheck

_INDENT = " " * 9
_PASSAGES = 5


def add_arguments(parser: ArgumentParser) -> None:
    add_model(parser)


def run(arguments: Namespace, progress: Progress) -> Output:
    from ngramstudio.api.check import check_model
    from ngramstudio.cli import inputs

    check = check_model(inputs.modelled(arguments, progress))
    rows = [asdict(finding) | {"result": finding.result} for finding in check.results]
    found = len(check.findings)
    return Output({"ok": check.ok, "findings": rows[:found], "others": rows[found:]}, _lines(check))


def _lines(check: "ModelCheck") -> Iterator[str]:
    explained = set()
    for result in check.results:
        yield f"{result.severity:{len(_INDENT)}}{result.summary}"
        details = [result.meaning] if result.meaning not in explained else []
        explained.add(result.meaning)
        if result.example and not result.passages:
            details.append(f"Example: {result.example}")
        details += [
            f"{p.copies:,} × {plural(p.tokens, 'token')} ({'; '.join(p.places)}): “{p.text}”"
            for p in result.passages[:_PASSAGES]
        ]
        for detail in details:
            yield from textwrap.wrap(detail, 100, initial_indent=_INDENT, subsequent_indent=_INDENT)
    yield ""
    yield f"{check.verdict}."
