"""The sample that the app opens on: an invented river town, in three model-written voices."""

from dataclasses import replace
from importlib.resources import as_file, files

from ngramstudio.analysis.authorship.roles import BACKGROUND, QUESTIONED
from ngramstudio.project import Library, Selection, Work
from ngramstudio.project.settings.trends import ChangeSettings, TrendSettings, TrendView
from ngramstudio.project.settings.uses import CorrectionSettings, RankingSettings, UsesSettings
from ngramstudio.reading import Document, read

_TITLE = "Sample: a river town (model-written)"


def opening_sample() -> tuple[Work, Selection]:
    """With something typed wherever a workspace would otherwise open empty."""
    work = Work(
        Library(_TITLE, _documents()),
        trends=TrendSettings(bin="10", changes=ChangeSettings(falling=True)),
        uses=UsesSettings(
            correction=CorrectionSettings("The watter came over the top of the brigde."),
            ranking=RankingSettings("We went down to the {ferry|fairy} {steps|stops}."),
        ),
    )
    trend = TrendView(searches="barge*; car|cars")
    return work, Selection(text="the ferry", starts_sentence=False, trends=trend)


def _documents() -> tuple[Document, ...]:
    """The folders give the voices and the roles in Authorship, and the file names the years."""
    with as_file(files("ngramstudio.resources") / "samples" / "river-town") as folder:
        found = read([folder]).documents
    voices_first = sorted(found, key=lambda document: document.group in (BACKGROUND, QUESTIONED))
    # A project that is saved from the sample must not depend on where the app is installed.
    return tuple(replace(document, source="") for document in voices_first)
