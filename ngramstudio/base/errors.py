"""The ways in which work stops early without being a bug."""


class InputError(ValueError):
    """Unusable input or options. The message is one line that names the cause and the mend."""


class Cancelled(Exception):
    """The user no longer wants the result."""


class NotReady(Exception):
    """A result is being worked out in the background. The window asks again when it arrives."""


class TooLarge(InputError):
    """The text does not fit in memory, but an index on disk could hold it."""


class NeedsSample(InputError):
    """This cannot be done on an index of that size, but it can on a sample of its text."""

    def __init__(self, what: str) -> None:
        super().__init__(what)
        self.cause = f"{what} needs the whole text in memory, and this index is too large for that."

    def __str__(self) -> str:
        return f"{self.cause} Use a sample of it."
