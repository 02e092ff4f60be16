"""The command that a report from the command line says repeats it."""

from argparse import Namespace
from collections.abc import Iterator

from ngramstudio.analysis.report import Block, Code
from ngramstudio.cli.files import OutputPath

_NOT_REPEATED = "force", "given", "json", "table", "top"


def again(command: str, arguments: Namespace, positional: str = "") -> list[Block]:
    """The command as it was given, without what only directs its output."""
    given = dict(vars(arguments))
    words = ["ngramstudio", command, *given.pop(positional, ())]
    for name, value in given.items():
        if name not in _NOT_REPEATED and not isinstance(value, OutputPath):
            words += _words(f"--{name.replace('_', '-')}", value)
    piped = ", given the same standard input" if "-" in words else ""
    return [f"This command repeats it{piped}:", Code.command(words)]


def _words(option: str, value: object) -> Iterator[str]:
    if value is True:
        yield option
    elif value is not None and value is not False:
        texts = list(map(str, value if isinstance(value, list) else [value]))
        for place, text in enumerate(texts):
            if text.startswith("-") and text != "-":  # it would be taken for an option
                yield f"{option}={text}"
            elif place and option in ("--train", "--test") and texts[place - 1][:1] != "-":
                yield text
            else:
                yield from (option, text)
