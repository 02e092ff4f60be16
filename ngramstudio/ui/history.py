"""A line of values to step back and forward through."""

from typing import Generic, TypeVar

T = TypeVar("T")
_LONGEST = 100


class History(Generic[T]):
    def __init__(self, first: T) -> None:
        self._values, self._at = [first], 0
        self._gesture: object = None

    @property
    def current(self) -> T:
        return self._values[self._at]

    def push(self, value: T, gesture: object = None) -> None:
        """A value with the same gesture as the last one replaces it."""
        continues = gesture is not None and gesture == self._gesture
        kept = self._values[: self._at if continues else self._at + 1]
        self._values = [*kept[-_LONGEST:], value]
        self._at, self._gesture = len(self._values) - 1, gesture

    def amend(self, value: T) -> None:
        """Replace the current value, without a step."""
        self._values[self._at] = value

    def end_gesture(self) -> None:
        """The next value is a step of its own, even if its gesture is the same."""
        self._gesture = None

    def peek(self, by: int) -> T | None:
        return self._values[self._at + by] if 0 <= self._at + by < len(self._values) else None

    def step(self, by: int) -> None:
        if self.peek(by) is not None:
            self._at, self._gesture = self._at + by, None
