"""What the reports that the window writes have in common."""

from pathlib import Path

from ngramstudio.analysis.report import Block, Code, Report
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query
from ngramstudio.project import Study

_SAVED = "This command repeats it in the project's folder, for as long as the project is unchanged:"
_UNSAVED = (
    "This work had not been saved. Save it as a project, and this command repeats it, "
    "with the project's name in place of PROJECT.ngs:"
)


def again(study: Study, command: str, option: str) -> tuple[Block, ...]:
    """How to repeat a report. Only a project holds all that the window can do, so it names one.

    It names no folder, since a report is passed on.
    """
    name = study.saved_as.name if study.saved_as else "PROJECT.ngs"
    path = f"./{name}" if name.startswith("-") else name  # or it would be taken for an option
    note = _SAVED if study.saved_as else _UNSAVED
    return note, Code.command(["ngramstudio", command, option, path])


def write_report(report: Query[Report], path: Path, progress: Progress) -> None:
    """Make the report, and write its page."""
    report(progress).write(path)
