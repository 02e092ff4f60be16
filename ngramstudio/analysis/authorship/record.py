"""What a report records, so that others can check it: when, with what, and on which files."""

from datetime import datetime
from functools import cache
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Annotated, NamedTuple

from ngramstudio import __version__
from ngramstudio.analysis.authorship.roles import Roles
from ngramstudio.analysis.report import Section
from ngramstudio.base.columns import Column
from ngramstudio.base.table import Table

_DIGESTS = (
    "A file's SHA-256 is that of its bytes on the day of this report, and is missing if the file "
    "was not at hand. Where the text that was analysed is not those same bytes, as after a change "
    "of encoding or of line ends, its own SHA-256 in UTF-8 follows."
)


class RecordedDocument(NamedTuple):
    name: Annotated[str, Column("Document")]
    by: Annotated[str, Column("By")]
    reason: Annotated[str, Column("Left out as")]
    digests: Annotated[str, Column("SHA-256", stretch=True)]


def made() -> str:
    """The date and the version, as a sentence."""
    now = datetime.now().astimezone()
    return f"Made on {now:%Y-%m-%d at %H:%M} (UTC{now:%z}) with N-gram Studio {__version__}."


def documents_section(roles: Roles) -> Section:
    """Every document, with its role and its checksums."""

    @cache
    def of_file(source: str) -> str:
        if not Path(source).is_file():
            return ""
        with Path(source).open("rb") as file:
            return file_digest(file, "sha256").hexdigest()

    rows = []
    for row in roles.table:
        file, text = of_file(row.document.source), sha256(bytes(row.document.utf8)).hexdigest()
        digests = [f"file {file}" if file else "", f"text {text}" if text != file else ""]
        rows.append(RecordedDocument(row.name, row.by, row.reason, " ".join(digests).strip()))
    return Section("Appendix: documents", [Table(RecordedDocument, rows, _DIGESTS)])
