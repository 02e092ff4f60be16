"""Who wrote the questioned documents: from the work's roles to the evidence."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from ngramstudio.analysis.authorship.attribution import Attribution
from ngramstudio.analysis.authorship.cautions import CandidateAuthor, candidates_table, cautions
from ngramstudio.analysis.authorship.editions.differences import Editions
from ngramstudio.analysis.authorship.evidence import Evidence
from ngramstudio.analysis.authorship.material import Material
from ngramstudio.analysis.authorship.measurements import Measurements, require_room
from ngramstudio.analysis.authorship.report import authorship_report
from ngramstudio.analysis.authorship.roles import (
    BACKGROUND,
    QUESTIONED,
    DocumentRole,
    Roles,
    as_background,
)
from ngramstudio.analysis.authorship.rolling import RollingScores
from ngramstudio.analysis.authorship.scores import AuthorScores
from ngramstudio.analysis.authorship.views import FeatureView, views_except, views_of
from ngramstudio.analysis.authorship.vocabulary import SharedVocabulary
from ngramstudio.analysis.authorship.works import whole_transcripts
from ngramstudio.analysis.report import Report
from ngramstudio.analysis.search import Searched
from ngramstudio.api.reports import again
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.corpus import TextOptions
from ngramstudio.models import Model
from ngramstudio.project import Library, Study, Work
from ngramstudio.project.project import Project, Studied
from ngramstudio.project.settings.authorship import AuthorshipSettings, AuthorshipView
from ngramstudio.project.sources import Sources, gather, listed
from ngramstudio.reading import Document


class ShownText(NamedTuple):
    """One questioned text, and the two authors who are being compared on it."""

    scores: AuthorScores
    text: int
    pair: tuple[int, int]


class Survey(NamedTuple):
    """What can be said before any model is built."""

    roles: Table[DocumentRole]
    authors: Table[CandidateAuthor]
    cautions: list[str]
    background: str  # its size, if there is one


def attribute(
    questioned: Studied | None = None,
    known: Studied | None = None,
    options: TextOptions | None = None,
    *,
    mask_names: bool | None = None,
    views: Iterable[str] | None = None,
    groups: Iterable[str] | None = None,
    background: Studied | None = None,
    leave_out: Iterable[str] = (),
    keep: Iterable[str] = (),
    progress: Progress = SILENT,
) -> Attribution:
    """Rank the authors of the `known` documents as the writer of each `questioned` one.

    Given alone, a project or a folder supplies both. A project's marks, groups and settings hold
    unless they are given here. No questioned text is trained on, and nor is a copy of one.
    Other writers in the `background` help to tell a stranger. `leave_out` and `keep` name habits
    of an edition, such as "dashes", that are not to be left to measurement.
    """
    views_off = None if views is None else views_except(_names(views))
    project, asked = open_case(questioned, known, progress)
    project = project.with_settings(AuthorshipSettings, mask_names=mask_names, views_off=views_off)
    settings = project[AuthorshipSettings].with_habits(_names(leave_out), _names(keep))
    project = project.with_settings(Work, authorship=settings)
    project, given = settle_case(project, asked, background, options, groups, progress)
    found = material(project, given)
    if asked and not found.questioned:
        raise InputError("The questioned text has no words. Check the files.")
    if asked is None and not found.questioned:
        raise InputError("No text is questioned. Name one, or mark one in the window and save.")
    if views_off is not None and set(views_off) >= {view.name for view in views_of(found)}:
        raise InputError(
            "The tags view needs tags in every document. Choose a tagger, or another view."
        )
    return _attribution(project, found, measured=views_in_use(project, found))


def open_case(
    questioned: Studied | None, known: Studied | None, progress: Progress
) -> tuple[Project, tuple[Document, ...] | None]:
    """A script's project, and the texts that it asks about unless the project is to say."""
    source = questioned if known is None else known
    if source is None:
        raise InputError("Give the questioned texts and the known ones, or a project.")
    asked = None if questioned is None or known is None else _documents(questioned, progress)
    return Project.of(source, progress), asked


def settle_case(
    project: Project,
    asked: tuple[Document, ...] | None,
    background: Studied | None,
    options: TextOptions | None,
    groups: Iterable[str] | None,
    progress: Progress,
) -> tuple[Project, Roles]:
    """The project with what a script has added to it, and each document's role."""
    library = replace(project.library, options=options or project.library.options)
    if background is not None:
        library = library.plus(Library(documents=as_background(_documents(background, progress))))
    chosen = None if groups is None else _names(groups)
    project = project.with_settings(Work, library=library, groups=chosen)
    # Unless the window has shown it as questioned, a file that is named as known text is that.
    return project, roles(project, asked, lone_files=asked is None or project.path is not None)


def roles(
    study: Study,
    asked: tuple[Document, ...] | None = None,
    lone_files: bool = True,
    turns: bool = False,
) -> Roles:
    """The part of each of the work's documents, and of any others that are `asked` about.

    A transcript is one document, unless its `turns` are wanted.
    """
    if study.library.empty:
        if study.opening:
            _ = study.loaded
        raise InputError("Drop a folder here that has a subfolder for each author.")
    documents = study.library.texts()
    marks = study[AuthorshipSettings].marks
    return study.need(
        ask(Roles.of if turns else _roles, documents, asked, marks, study.work.filter, lone_files)
    )


def material(study: Study, given: Roles | None = None) -> Material:
    """The known and questioned texts, tokenised; by default, in the work's own roles."""
    return study.need(ask(Material.of, given or roles(study), study.library.options))


def survey(study: Study) -> Query[Survey]:
    """The roles stay within reach when nothing can be attributed, as they are the mend."""
    given = roles(study)
    try:
        return ask(_survey, given, material(study, given))
    except InputError as problem:
        return ask(_survey, given, str(problem))


def editions(study: Study, found: Material | None = None) -> Editions:
    """What differs by edition; by default, among the work's own documents."""
    choices = study[AuthorshipSettings].edition
    return study.need(ask(Editions.of, found or material(study), choices))


def views_in_use(study: Study, found: Material) -> tuple[FeatureView, ...]:
    """Those that the material has, and that are not switched off."""
    off, views = study[AuthorshipSettings].views_off, views_of(found)
    return tuple(view for view in views if view.name not in off) or views


def attribution(study: Study) -> Attribution:
    """Every view is measured, so that switching one on or off takes no time."""
    found = material(study)
    return _attribution(study, found, measured=views_of(found))


def scores(study: Study) -> AuthorScores:
    """Under the edition of the text on display, if there is one."""
    return attribution(study).by_text[shown_number(study) or 0]


def shown_number(study: Study) -> int | None:
    """Of the text on display, if any text is questioned."""
    names = [document.name for document in material(study).questioned]
    shown = study[AuthorshipView].text
    return names.index(shown) if shown in names else 0 if names else None


def shown_text(study: Study) -> ShownText:
    """The text and the authors that are on display."""
    text = shown_number(study)
    if text is None:
        raise InputError("Mark a document as questioned, or add one, in the Set-up panel.")
    result = scores(study)
    return ShownText(result, text, result.pair(text, study[AuthorshipView].pair))


def rolling(study: Study) -> RollingScores:
    """Along the text on display."""
    result, text, _ = shown_text(study)
    return study.need(ask(RollingScores.of, result, text, study[AuthorshipSettings].window))


def evidence(study: Study) -> Evidence:
    """For the text, the authors and the view on display."""
    views = {view.name: view for view in scores(study).views}
    return study.need(ask(Evidence.of, *shown_text(study), views.get(study[AuthorshipView].view)))


def compared_models(study: Study) -> dict[str, Model]:
    """The two authors' models, whose paths a click on the evidence opens."""
    return evidence(study).models()


def author_text(study: Study, side: int) -> Query[Searched]:
    """The known text of one of the two authors."""
    return ask(_author_text, evidence(study), side)


def report(study: Study) -> Query[Report]:
    """With the text on display first."""
    repeat = again(study, "attribute", "--known")
    return ask(authorship_report, attribution(study), repeat, shown_text(study).text)


def with_questioned(paths: Sources, library: Library, progress: Progress) -> Library:
    """The library with these texts added, in a group that makes them questioned."""
    found = gather(paths, None, progress)
    texts = tuple(replace(document, group=QUESTIONED.value) for document in found.texts())
    return library.plus(replace(found, documents=texts))


def _documents(source: Studied, progress: Progress) -> tuple[Document, ...]:
    if isinstance(source, Project):
        return source.library.texts()
    given: Sources = listed(source)  # type: ignore[arg-type]
    return gather(given, None, progress).texts() if given else ()


def _names(names: Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def _attribution(study: Study, found: Material, measured: tuple[FeatureView, ...]) -> Attribution:
    settings = study[AuthorshipSettings]
    readings = study.need(
        ask(_measure, found, editions(study, found), settings.mask_names, measured)
    )
    by_text = study.need(ask(_score, readings, editions(study, found), views_in_use(study, found)))
    return study.need(ask(_result, by_text, settings.window))


def _measure(
    found: Material,
    differences: Editions,
    mask_names: bool,
    views: tuple[FeatureView, ...],
    progress: Progress,
) -> tuple[Measurements, ...]:
    """For each text. Those of one edition share theirs, so that none depends on another text."""
    wanted = [differences.edition(text) for text in range(len(found.questioned)) or [None]]
    require_room(found, len(views), len(set(wanted)))
    measured = {
        edition: Measurements.of(
            SharedVocabulary(found, edition, mask_names, progress), views, progress
        )
        for edition in dict.fromkeys(wanted)
    }
    return tuple(measured[edition] for edition in wanted)


def _score(
    readings: tuple[Measurements, ...],
    differences: Editions,
    views: tuple[FeatureView, ...],
    progress: Progress,
) -> tuple[AuthorScores, ...]:
    scored = {
        each: AuthorScores.of(each, differences, views, progress)
        for each in dict.fromkeys(readings)
    }
    return tuple(scored[each] for each in readings)


def _result(by_text: tuple[AuthorScores, ...], window: int, progress: Progress) -> Attribution:
    return Attribution(by_text, window)


def _roles(
    documents: tuple[Document, ...], asked: tuple[Document, ...] | None, *others: Any
) -> Roles:
    return Roles.of(whole_transcripts(documents), asked and whole_transcripts(asked), *others)


def _survey(given: Roles, found: Material | str, progress: Progress) -> Survey:
    others = given.having(BACKGROUND)
    writers = plural(len({document.group for document in others}), "writer")
    background = f"Background: {plural(len(others), 'document')} by {writers}." if others else ""
    if isinstance(found, str):
        return Survey(given.table, Table(CandidateAuthor, []), [found], background)
    messages = [caution.message for caution in cautions(found)]
    return Survey(given.table, candidates_table(found), messages, background)


def _author_text(found: Evidence, side: int, progress: Progress) -> Searched:
    return Searched(found.indexes[side], found.authors[side])
