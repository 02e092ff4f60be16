"""Who wrote the questioned documents: from the work's roles to the evidence."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from ngramstudio.analysis.authorship.attribution import Attribution
from ngramstudio.analysis.authorship.cautions import CandidateAuthor, candidates_table, cautions
from ngramstudio.analysis.authorship.evidence import Evidence
from ngramstudio.analysis.authorship.material import Material
from ngramstudio.analysis.authorship.measurements import Measurements
from ngramstudio.analysis.authorship.report import authorship_report
from ngramstudio.analysis.authorship.roles import QUESTIONED, DocumentRole, Roles
from ngramstudio.analysis.authorship.rolling import RollingScores
from ngramstudio.analysis.authorship.scores import AuthorScores
from ngramstudio.analysis.authorship.views import VIEWS, FeatureView, views_except
from ngramstudio.analysis.report import Report
from ngramstudio.analysis.search import Searched
from ngramstudio.api.reports import again
from ngramstudio.base.errors import InputError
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


def attribute(
    questioned: Studied | None = None,
    known: Studied | None = None,
    options: TextOptions | None = None,
    *,
    mask_names: bool | None = None,
    views: Iterable[str] | None = None,
    groups: Iterable[str] | None = None,
    progress: Progress = SILENT,
) -> Attribution:
    """Rank the authors of the `known` documents as the writer of each `questioned` one.

    Given alone, a project or a folder supplies both. A project's marks, groups and settings hold
    unless they are given here. No questioned text is trained on, and nor is a copy of one.
    """
    source = questioned if known is None else known
    if source is None:
        raise InputError("Give the questioned texts and the known ones, or a project.")
    asked = None if questioned is None or known is None else _documents(questioned, progress)
    views_off = None if views is None else views_except(_names(views))
    project = Project.of(source, progress)
    project = project.with_settings(AuthorshipSettings, mask_names=mask_names, views_off=views_off)
    library = options and replace(project.library, options=options)
    chosen = None if groups is None else _names(groups)
    project = project.with_settings(Work, library=library, groups=chosen)
    # Unless the window has shown it as questioned, a file that is named as known text is that.
    lone_files = asked is None or project.path is not None
    found = material(project, roles(project, asked, lone_files))
    if asked and not found.questioned:
        raise InputError("The questioned text has no words. Check the files.")
    if asked is None and not found.questioned:
        raise InputError("No text is questioned. Name one, or mark one in the window and save.")
    result = _scored(project, found, measured=views_in_use(project))
    return Attribution(result, project[AuthorshipSettings].window)


def roles(
    study: Study, asked: tuple[Document, ...] | None = None, lone_files: bool = True
) -> Roles:
    """The part of each of the work's documents, and of any others that are `asked` about."""
    if study.library.empty:
        if study.opening:
            _ = study.loaded
        raise InputError("Drop a folder here that has a subfolder for each author.")
    documents = study.library.texts()
    marks = study[AuthorshipSettings].marks
    return study.need(ask(Roles.of, documents, asked, marks, study.work.filter, lone_files))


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


def views_in_use(study: Study) -> tuple[FeatureView, ...]:
    """Those that are not switched off."""
    off = study[AuthorshipSettings].views_off
    return tuple(view for view in VIEWS if view.name not in off) or VIEWS


def scores(study: Study) -> AuthorScores:
    """Every view is measured, so that switching one on or off takes no time."""
    return _scored(study, material(study), measured=VIEWS)


def shown_text(study: Study) -> ShownText:
    """The text and the authors that are on display."""
    names = [document.name for document in material(study).questioned]
    if not names:
        raise InputError("Mark a document as questioned, or add one, in the Set-up panel.")
    result, shown = scores(study), study[AuthorshipView]
    text = names.index(shown.text) if shown.text in names else 0
    return ShownText(result, text, result.pair(text, shown.pair))


def rolling(study: Study) -> RollingScores:
    """Along the text on display."""
    result, text, _ = shown_text(study)
    return study.need(ask(RollingScores.of, result, text, study[AuthorshipSettings].window))


def evidence(study: Study) -> Evidence:
    """For the text, the authors and the view on display."""
    views = {view.name: view for view in views_in_use(study)}
    return study.need(ask(Evidence.of, *shown_text(study), views.get(study[AuthorshipView].view)))


def compared_models(study: Study) -> dict[str, Model]:
    """The two authors' models, whose paths a click on the evidence opens."""
    return evidence(study).models(study[AuthorshipView].sample - 1)


def author_text(study: Study, side: int) -> Query[Searched]:
    """The known text of one of the two authors."""
    return ask(_author_text, evidence(study), side)


def report(study: Study) -> Query[Report]:
    """With the text on display first."""
    result, text, _ = shown_text(study)
    repeat = again(study, "attribute", "--known")
    return ask(authorship_report, result, study[AuthorshipSettings].window, repeat, text)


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


def _scored(study: Study, found: Material, measured: tuple[FeatureView, ...]) -> AuthorScores:
    masking = study[AuthorshipSettings].mask_names
    measurements = study.need(ask(Measurements.of, found, masking, measured))
    return study.need(ask(AuthorScores.of, measurements, views_in_use(study)))


def _survey(given: Roles, found: Material | str, progress: Progress) -> Survey:
    if isinstance(found, str):
        return Survey(given.table, Table(CandidateAuthor, []), [found])
    return Survey(given.table, candidates_table(found), [c.message for c in cautions(found)])


def _author_text(found: Evidence, side: int, progress: Progress) -> Searched:
    return Searched(found.indexes[side], found.authors[side])
