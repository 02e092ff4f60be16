"""Regular expressions that cost nothing at start-up."""

import re
from typing import Any, cast


class _Uncompiled:
    def __init__(self, expression: str, flags: int) -> None:
        self._source = expression, flags

    def __getattr__(self, name: str) -> Any:
        return vars(self).setdefault(name, getattr(re.compile(*self._source), name))


def compile_later(expression: str, flags: int = 0) -> re.Pattern[str]:
    """`re.compile`, on first use. Each class as wide as Chinese takes it a millisecond."""
    return cast("re.Pattern[str]", _Uncompiled(expression, flags))
