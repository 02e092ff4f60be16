"""A number that is split by where it came from: an order of n-grams, or a part of a mixture."""

from collections.abc import Mapping
from typing import Any, Self


class Bar(float):
    """A cell's number, which the window draws over a bar. `parts` holds shares of its width."""

    parts: Mapping[int | str, float]

    def __new__(cls, value: float, parts: Mapping[int | str, float]) -> Self:
        bar = super().__new__(cls, value)
        bar.parts = parts
        return bar

    def __reduce__(self) -> tuple[Any, ...]:
        return Bar, (float(self), self.parts)


def source_name(source: int | str) -> str:
    """An order (0 is the uniform) or a part, in words."""
    if isinstance(source, str):
        return source
    return f"{source}-gram" if source else "uniform"
