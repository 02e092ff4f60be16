"""Models as stored tables: ARPA files read and written, and pruning."""

from ngramstudio.models.arpa.model import ArpaModel, compiled
from ngramstudio.models.arpa.pruning import pruned
from ngramstudio.models.arpa.reader import ARPA, is_arpa, read_arpa
from ngramstudio.models.arpa.standard import export_notes, refusal
from ngramstudio.models.arpa.writer import write_arpa

__all__ = [
    "ARPA",
    "ArpaModel",
    "compiled",
    "export_notes",
    "is_arpa",
    "pruned",
    "read_arpa",
    "refusal",
    "write_arpa",
]
