"""An exercise's counts and its V, and which of its tables is on show."""

from dataclasses import dataclass
from typing import Literal

from ngramstudio.project.settings import Settings

MatrixView = Literal["counts", "probabilities", "smoothed", "reconstituted"]
Method = Literal["turing", "lidstone", "held-out", "deleted", "bins"]


@dataclass(frozen=True)
class TextbookSettings(Settings):
    table: str = ""  # of counts, as it was pasted; it takes the place of the text
    words: str = ""  # of the matrix; by default the table's, or the text's commonest
    size: int = 0  # V; 0 counts the words
    start_in_size: bool = False  # a counted V includes <s>
    added: float = 1.0  # λ, in Lidstone's joint form


@dataclass(frozen=True)
class TextbookView(Settings):
    matrix: MatrixView = "counts"
    method: Method = "turing"
