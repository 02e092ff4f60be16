"""The ways in which work stops early without being a bug."""


class InputError(ValueError):
    """Unusable input or options. The message is one line that names the cause and the mend."""


class Cancelled(Exception):
    """The user no longer wants the result."""


class NotReady(Exception):
    """A result is being worked out in the background. The window asks again when it arrives."""
