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
