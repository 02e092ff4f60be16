"""The reports that the window exports. Each names the files for a command that repeats it."""

import os
from contextlib import suppress

from ngramstudio.analysis.evaluation import Comparison
from ngramstudio.analysis.evaluation.classification import Classification
from ngramstudio.analysis.evaluation.views.methods import Origin
from ngramstudio.analysis.evaluation.views.reports import classification_report, comparison_report
from ngramstudio.analysis.report import Report
from ngramstudio.base.errors import NotReady
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.project import Library
from ngramstudio.project.settings.evaluation import Plan
from ngramstudio.reading import Document, ReadOptions
from ngramstudio.ui.session import Session

_MOST_NAMED = 20  # files in a command
_CAVEAT = (
    "The command reads the files again. It does not repeat changes made in the window, such as "
    "removed documents or new groups, and names in capitals stand for files of your own."
)


def report_of(session: Session, kind: type[Plan], result: Comparison | Classification) -> Query:
    """This runs on every change of the session, so the documents are left to the worker."""
    if not result.finished:
        raise NotReady
    texts = session.library, session.work.groups, session[kind].test
    return ask(_report, result, *texts)


def _report(
    result: Comparison | Classification,
    library: Library,
    groups: tuple[str, ...],
    test: Library | None,
    progress: Progress,
) -> Report:
    documents = [each for each in library.documents if not groups or each.group in groups]
    columns = (k for d in documents[:1] for k, v in d.metadata.items() if v and v == d.group)
    origin = Origin(
        _paths(documents) or ["CORPUS"],
        _paths(list(test.documents)) if test else (),
        next(iter(_paths(list(library.valid))), "VALID") if library.valid else "",
        "WORD_LIST" * (library.limit.words is not None),
        ReadOptions(group_column=next(columns, None)),
        _CAVEAT,
    )
    if isinstance(result, Classification):
        return classification_report(result, origin)
    return comparison_report(result, origin, progress=progress)


def _paths(documents: list[Document]) -> list[str]:
    """Their files, or the folder above them where folders name the groups or files are many."""
    files = list(dict.fromkeys(document.source for document in documents))
    if not all(files):
        return []
    if len(files) > _MOST_NAMED or (len(files) > 1 and any(each.folder for each in documents)):
        with suppress(ValueError):  # on Windows, two drives have no common folder
            return [os.path.commonpath(list(map(os.path.abspath, files)))]
    return files
