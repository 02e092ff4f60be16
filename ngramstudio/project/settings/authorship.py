"""Which documents are in question, how they are judged, and which one is on display."""

from dataclasses import dataclass

from ngramstudio.project.settings import Settings


@dataclass(frozen=True)
class AuthorshipSettings(Settings):
    questioned: tuple[str, ...] = ()  # the names of documents, where the user has given the role
    known: tuple[str, ...] = ()
    mask_names: bool = True
    views_off: tuple[str, ...] = ()
    window: int = 0  # of the rolling plot, in words; 0 is automatic


@dataclass(frozen=True)
class AuthorshipView(Settings):
    text: str = ""  # the name of a questioned document; by default the first
    pair: tuple[str, ...] = ()  # the authors to compare; by default the two leaders
    view: str = ""  # by default all
    sample: int = 1  # which of an author's models shows its path
    length: int = 1000  # of the excerpts in the confusion matrix, in words
    spot: int | None = None  # a token of the text
