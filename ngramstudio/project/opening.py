"""The sample that the app opens on: an invented river town, in three model-written voices."""

from dataclasses import replace
from importlib.resources import as_file, files

from ngramstudio.project import Library, Selection, Work
from ngramstudio.project.settings.trends import TrendSettings, TrendView
from ngramstudio.reading import read

TITLE = "Sample: a river town (model-written)"


def opening_sample() -> tuple[Work, Selection]:
    """The folders give the voices and the roles in Authorship, and the file names the years."""
    with as_file(files("ngramstudio.resources") / "samples" / "river-town") as folder:
        reading = read([folder])
    # A project that is saved from the sample must not depend on where the app is installed.
    documents = tuple(replace(document, source="") for document in reading.documents)
    selection = Selection(
        text="over the",
        starts_sentence=False,
        trends=TrendView(searches="horse|horses; car|cars"),
    )
    return Work(Library(TITLE, documents), trends=TrendSettings(bin="10")), selection
