"""Results on standard output; progress and warnings on standard error."""

import json
import math
import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from ngramstudio.base.progress import Progress

if TYPE_CHECKING:
    from ngramstudio.base.table import Table

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_PATIENCE = 0.5  # seconds before a progress bar appears


class Output(NamedTuple):
    """One result in both forms. Make `lines` lazy if it is long, as it may never be wanted."""

    data: dict[str, Any]
    lines: Iterable[str]

    @classmethod
    def of(cls, table: "Table[Any]", key: str = "rows") -> "Output":
        """A table with its caption or, in JSON, its facts and its rows under `key`."""
        return cls({**table.facts, key: table}, chain(table.lines(), filter(None, [table.caption])))

    def print(self, as_json: bool) -> None:
        if not as_json:
            sys.stdout.writelines(_CONTROL.sub(" ", line).rstrip() + "\n" for line in self.lines)
            return
        try:
            text = json.dumps(self.data, ensure_ascii=False, allow_nan=False, default=_plain)
        except ValueError:
            text = json.dumps(_finite(self.data), ensure_ascii=False)
        print(text)


def warn(message: str) -> None:
    clear_bar = "\r\x1b[K" if sys.stderr.isatty() else ""
    print(f"{clear_bar}ngramstudio: {_CONTROL.sub(' ', message)}", file=sys.stderr, flush=True)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Shown only on a terminal, and only once the work has taken a moment."""
    bars: list[Any] = []
    started = time.monotonic()

    def show(stage: str, fraction: float | None) -> None:
        if time.monotonic() - started < _PATIENCE:
            return
        if not bars:
            from tqdm import tqdm

            bars.append(
                tqdm(total=1, leave=False, miniters=0, bar_format="{desc} {bar:30} {elapsed}")
            )
        bars[0].set_description_str(stage, refresh=False)
        bars[0].update((fraction or 0) - bars[0].n)

    progress = Progress(show if sys.stderr.isatty() else None)
    try:
        yield progress
    finally:
        progress.cancel()
        for bar in bars:
            bar.close()


def _plain(value: Any) -> Any:
    """A table, or one of numpy's numbers or arrays, as JSON can hold it."""
    return value.records() if hasattr(value, "records") else value.tolist()


def _finite(value: Any) -> Any:
    if hasattr(value, "records") or hasattr(value, "tolist"):
        value = _plain(value)
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def indented(table: "Table[Any]") -> Iterator[str]:
    """A table under its caption, as one part of a longer output."""
    yield from filter(None, [table.caption])
    yield from (f"  {line}" for line in table.lines())
