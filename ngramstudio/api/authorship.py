"""Who wrote the questioned documents: from the work's roles to the evidence."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ngramstudio.analysis import authorship
from ngramstudio.analysis.authorship import Attribution
from ngramstudio.analysis.authorship.evidence import Evidence
from ngramstudio.analysis.authorship.material import Material
from ngramstudio.analysis.authorship.measurements import Measurements
from ngramstudio.analysis.authorship.roles import presumed_roles
from ngramstudio.analysis.authorship.rolling import Rolling
from ngramstudio.analysis.authorship.views import VIEWS, View
from ngramstudio.analysis.search import Searched
from ngramstudio.api.documents import documents
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.corpus import TextOptions
from ngramstudio.models import Model
from ngramstudio.project import Library, Study
from ngramstudio.project.settings.authorship import AuthorshipSettings, AuthorshipView
from ngramstudio.project.sources import Sources


@dataclass(frozen=True, eq=False)
class Roles:
    library: Library
    authors: list[str]  # per document
    questioned: list[bool]


class Case(NamedTuple):
    """One questioned text, and the two authors who are being compared on it."""

    attribution: Attribution
    text: int
    pair: tuple[int, int]


def attribute(
    questioned: Sources, known: Sources, options: TextOptions | None = None, **details: Any
) -> Attribution:
    """Who wrote each questioned text? The authors are the known documents' groups."""
    return authorship.attribute(documents(questioned), documents(known), options, **details)


def roles(study: Study) -> Roles:
    if not study.library.documents:
        if study.opening:
            _ = study.loaded
        raise InputError("Drop a folder here that has a subfolder for each author.")
    marks = study[AuthorshipSettings]
    return study.need(ask(_roles, study.library, marks.questioned, marks.known))


def material(study: Study) -> Material:
    return study.need(ask(_material, roles(study), study.work.groups))


def views(study: Study) -> tuple[View, ...]:
    off = study[AuthorshipSettings].views_off
    return tuple(view for view in VIEWS if view.name not in off) or VIEWS


def attribution(study: Study) -> Attribution:
    masking = study[AuthorshipSettings].mask_names
    measurements = study.need(ask(Measurements.of, material(study), masking, VIEWS))
    return study.need(ask(_attribution, measurements, views(study)))


def case(study: Study) -> Case:
    names = [document.name for document in material(study).questioned]
    if not names:
        raise InputError("Mark a document as questioned, or add one, in the Set-up panel.")
    result, shown = attribution(study), study[AuthorshipView]
    text = names.index(shown.text) if shown.text in names else 0
    picked = [result.authors.index(author) for author in shown.pair if author in result.authors]
    first, second, *_ = dict.fromkeys([*picked, *result.leaders(text)])
    return Case(result, text, (first, second))


def rolling(study: Study) -> Rolling:
    result, text, _ = case(study)
    return study.need(ask(Rolling.of, result, text, study[AuthorshipSettings].window))


def evidence(study: Study) -> Evidence:
    shown = next((view for view in views(study) if view.name == study[AuthorshipView].view), None)
    return study.need(ask(Evidence.of, *case(study), shown))


def compared_models(study: Study) -> dict[str, Model]:
    return dict(evidence(study).models(study[AuthorshipView].sample - 1))


def author_text(study: Study, side: int) -> Query[Searched]:
    return ask(_author_text, evidence(study), side)


def _author_text(found: Evidence, side: int, progress: Progress) -> Searched:
    return Searched(found.indexes[side], found.authors[side])


def _roles(
    library: Library, questioned: tuple[str, ...], known: tuple[str, ...], progress: Progress
) -> Roles:
    marked = dict.fromkeys(known, False) | dict.fromkeys(questioned, True)
    presumed = presumed_roles(library.documents)
    pairs = zip(library.documents, presumed, strict=True)
    in_question = [marked.get(document.name, role.questioned) for document, role in pairs]
    return Roles(library, [role.author for role in presumed], in_question)


def _material(roles: Roles, groups: tuple[str, ...], progress: Progress) -> Material:
    known, texts = [], []
    for document, author, questioned in zip(
        roles.library.documents, roles.authors, roles.questioned, strict=True
    ):
        if questioned:
            texts.append(document)
        elif not groups or document.group in groups:
            known.append(replace(document, group=author))
    return Material.of(known, texts, roles.library.options, progress)


def _attribution(
    measurements: Measurements, views: tuple[View, ...], progress: Progress
) -> Attribution:
    result = Attribution.of(measurements, views, progress)
    _ = result.verdicts  # here, rather than on the window's thread
    return result
