"""Sample corpora from Project Gutenberg. This is the only module that uses the network."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from ngramstudio.base.errors import InputError
from ngramstudio.base.files import atomic_write
from ngramstudio.base.places import place
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.reading.document import Document, Reading, tidy_utf8
from ngramstudio.reading.editions import austen_novel, federalist_essays
from ngramstudio.reading.gutenberg import is_whole_book, strip_boilerplate

MIRROR = "https://gutenberg.pglaf.org"  # unlike the main site, it allows programs
_TIMEOUT_SECONDS = 10
_MAX_BOOK_SIZE = 20 << 20
_BLOCK = 1 << 16


@dataclass(frozen=True, slots=True)
class Sample:
    title: str
    description: str
    books: Mapping[int, str] = field(hash=False)  # Gutenberg number → title
    cut: Callable[[str, str], Iterator[Document]]


SAMPLES = (
    Sample(
        "Jane Austen's novels",
        "The six completed novels.",
        {
            161: "Sense and Sensibility",
            1342: "Pride and Prejudice",
            141: "Mansfield Park",
            158: "Emma",
            121: "Northanger Abbey",
            105: "Persuasion",
        },
        austen_novel,
    ),
    Sample(
        "The Federalist Papers",
        "85 essays by Hamilton, Madison and Jay, twelve of them disputed.",
        {1404: "The Federalist Papers"},
        federalist_essays,
    ),
)


def fetch(
    sample: Sample, progress: Progress = SILENT, mirror: str = MIRROR, cache: Path | None = None
) -> Reading:
    """Return the sample's documents, downloading the books that are not yet in the cache."""
    cache = cache or place("cache") / "samples"
    documents: list[Document] = []
    for done, (number, title) in enumerate(sample.books.items()):

        def report(fraction: float, done: int = done, title: str = title) -> None:
            progress.report(f"Fetching {title}", (done + fraction) / len(sample.books))

        report(0)
        url = f"{mirror.rstrip('/')}/cache/epub/{number}/pg{number}.txt"
        book = _cached(cache / f"pg{number}.txt", url, report)
        text = strip_boilerplate(tidy_utf8(book.decode(errors="replace"))).decode()
        parts = [replace(part, source=url) for part in sample.cut(title, text)]
        if not parts:
            raise InputError(f"{url} is not laid out as expected. Open a saved copy as a file.")
        documents += parts
    return Reading(tuple(documents))


def _cached(copy: Path, url: str, report: Callable[[float], None]) -> bytes:
    with suppress(OSError):
        if is_whole_book(book := copy.read_bytes()):
            return book
    book = _download(url, report)
    if not is_whole_book(book):
        raise InputError(f"{url} did not give a whole book. Check your connection and try again.")
    # A cache that cannot be written only costs another download.
    with suppress(OSError, InputError):
        copy.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(copy) as file:
            file.write(book)
    return book


def _download(url: str, report: Callable[[float], None]) -> bytes:
    import ssl
    from http.client import HTTPException
    from urllib.error import HTTPError
    from urllib.request import Request, urlopen

    import truststore

    # A frozen app, or python.org's Python on macOS, may have no certificates of its own.
    trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    book = bytearray()
    request = Request(url, headers={"User-Agent": "ngramstudio"})
    try:
        with urlopen(request, timeout=_TIMEOUT_SECONDS, context=trust) as response:
            size = response.length or _MAX_BOOK_SIZE
            while len(book) < _MAX_BOOK_SIZE and (block := response.read1(_BLOCK)):
                book += block
                report(min(1, len(book) / size))
    except HTTPError as error:
        error.close()
        raise InputError(f"{url} answered {error.code} {error.reason}. Try again later.") from error
    except (OSError, HTTPException) as error:
        if isinstance(getattr(error, "reason", None), ssl.SSLCertVerificationError):
            raise InputError(
                f"This computer does not trust the certificate of {url}. "
                "Check its date and time, or ask whoever runs your network."
            ) from error
        raise InputError(
            f"Cannot reach {url}: you seem to be offline. Check your connection and try again."
        ) from error
    return bytes(book)
