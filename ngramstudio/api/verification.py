"""Did this person write it: from the work's roles to a likelihood ratio and its evidence."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from ngramstudio.analysis.authorship.layouts import presumptions
from ngramstudio.analysis.authorship.roles import BACKGROUND, QUESTIONED, Roles, as_background
from ngramstudio.analysis.report import Report
from ngramstudio.analysis.search import Searched
from ngramstudio.analysis.verification.case import VerificationCase
from ngramstudio.analysis.verification.design import LEAST_WRITERS
from ngramstudio.analysis.verification.evidence import SIDES, RatioEvidence
from ngramstudio.analysis.verification.verification import Verification
from ngramstudio.analysis.verification.views import VIEWS, SymbolView
from ngramstudio.api.authorship import open_case, roles, settle_case
from ngramstudio.api.reports import again
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.corpus import TextOptions
from ngramstudio.project import Library, Study, Work
from ngramstudio.project.project import Studied
from ngramstudio.project.settings.authorship import AuthorshipView
from ngramstudio.project.settings.verification import VerificationView
from ngramstudio.project.sources import Sources, gather
from ngramstudio.reading import Document

_NO_BACKGROUND = (
    f"A ratio needs a background: texts by at least {LEAST_WRITERS} other writers, and better 20, "
    "of the same kind as the questioned text, with a subfolder for each writer."
)


class ShownPair(NamedTuple):
    """The questioned text and the candidate that are on display."""

    result: Verification
    text: int
    author: str


def verify(
    questioned: Studied | None = None,
    known: Studied | None = None,
    background: Studied | None = None,
    options: TextOptions | None = None,
    *,
    groups: Iterable[str] | None = None,
    progress: Progress = SILENT,
) -> Verification:
    """Weigh each `known` writer against the `background`, as the writer of each `questioned` text.

    Given alone, a project or a folder supplies all three. The background may hold the candidates
    and the questioned texts: each pair is kept out of its own.
    """
    project, asked = open_case(questioned, known, progress)
    if asked is not None and project.path is None:
        library = replace(project.library, documents=_by_one_writer(project.library.texts()))
        project = project.with_settings(Work, library=library)
    project, given = settle_case(project, asked, background, options, groups, progress)
    if not given.offered_as(QUESTIONED):
        raise InputError("No text is questioned. Name one, or mark one in the window and save.")
    if not given.offered_as(BACKGROUND):
        raise InputError(_NO_BACKGROUND)
    return _verified(project, given)


def verification(study: Study) -> Verification:
    """In the work's own roles."""
    given = roles(study)
    if not given.offered_as(BACKGROUND):
        raise InputError(f"{_NO_BACKGROUND} Press “Add background…” in the Set-up panel.")
    if not given.offered_as(QUESTIONED):
        raise InputError("Mark a document as questioned, or add one, in the Set-up panel.")
    return _verified(study, given)


def shown_pair(study: Study) -> ShownPair:
    """By default the first text, and the candidate with its highest ratio."""
    result = verification(study)
    names, name = [text.name for text in result.texts], study[AuthorshipView].text
    text, author = names.index(name) if name in names else 0, study[VerificationView].candidate
    return ShownPair(
        result, text, author if author in result.authors else result.texts[text].author
    )


def shown_view(study: Study) -> SymbolView:
    """The one whose n-grams are listed."""
    return next((view for view in VIEWS if view.name == study[VerificationView].view), VIEWS[0])


def evidence(study: Study) -> RatioEvidence:
    """For the pair on display."""
    return study.need(ask(Verification.evidence, *shown_pair(study)))


def side_text(study: Study, side: int) -> Query[Searched]:
    """The candidate's text or the background's, in the view on display."""
    return ask(_side_text, evidence(study), shown_view(study), side)


def report(study: Study) -> Query[Report]:
    """With the pair on display first."""
    result, text, author = shown_pair(study)
    repeat = again(study, "verify", "--known")
    return ask(Verification.report, result, repeat, result.pair(text, author))


def with_background(paths: Sources, library: Library, progress: Progress) -> Library:
    """The library with these texts added, in a group that makes them background."""
    found = gather(paths, None, progress)
    return library.plus(replace(found, documents=as_background(found.texts())))


def _verified(study: Study, given: Roles) -> Verification:
    case = study.need(ask(VerificationCase.of, given, study.library.options))
    return study.need(ask(Verification.of, case))


def _by_one_writer(documents: tuple[Document, ...]) -> tuple[Document, ...]:
    """Files side by side are one writer's, unless several names like Author_Title.txt recur."""
    if any("/" in d.name or d.group != documents[0].folder for d in documents):
        return documents
    titled = (not d.name.partition("_")[2][:1].isdigit() for d in documents)
    guesses = zip(presumptions(documents, lone_files=False), titled, strict=True)
    authors = Counter(guess.author for guess, has_title in guesses if has_title)
    if sum(count > 1 for count in authors.values()) > 1:
        return documents
    return tuple(replace(document, folder="") for document in documents)


def _side_text(found: RatioEvidence, view: SymbolView, side: int, progress: Progress) -> Searched:
    return Searched(found.index(view, side), f"the {SIDES[side]}" if side else found.author)
