import ssl
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.error import URLError

import pytest
import truststore

from ngramstudio.base.errors import Cancelled, InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.reading.editions import austen_novel, federalist_essays
from ngramstudio.reading.samples import SAMPLES, fetch
from tests.reading.builders import gutenberg

AUSTEN, FEDERALIST = SAMPLES
NOVEL = (
    "An editor's preface.\n\n CHAPTER I.\n CHAPTER II.\n\n[Illustration: A TITLE\n\nChapter I.]\n\n"
    "She walked\n\n[Illustration: A lane\n\n[_Drawn later._]]\n\nhome.\n\n"
    "[Illustration]\n\nIt rained."
)


def essay(number, byline):
    return (
        f"FEDERALIST No. {number}\n\nA Title\n\nFrom a newspaper.\n\n{byline}\n\n"
        "To the People of the State of New York:\n\nAN argument.(1) It ends.\n\n"
        "PUBLIUS\n\n1. A note.\n\n"
    )


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        body = self.server.book.replace("\n", "\r\n").encode()
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.status, server.book = [], 200, gutenberg(NOVEL)
        address = f"http://127.0.0.1:{server.server_port}"
        server.fetch = lambda sample, progress=SILENT: fetch(sample, progress, address, tmp_path)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_novels_lose_their_front_matter_and_captions(mirror):
    documents = mirror.fetch(AUSTEN).documents
    assert [d.work for d in documents] == list(AUSTEN.books.values())
    assert {d.text for d in documents} == {"Chapter I.\n\nShe walked\nhome.\n\nIt rained."}
    assert mirror.requests[1] == "/cache/epub/1342/pg1342.txt"


STORY = "CHAPTER I.\n\nIt began.\n\nTHE END\n\nCHAPTER II.\n\nShe was glad of it in\nthe end."


@pytest.mark.parametrize(
    "ending",
    [
        "",
        "FINIS",
        "Finis\n\nOther books from this house, in cloth.",
        "A NOTE ON THE TEXT\n\nThe spelling is ours.\n\nSo are the commas.",
        "*See a letter on\nthis subject.\n\n\nA Note on the Text\n\nThe spelling is ours.",
        "[Transcriber's note: two slips are mended.]",
        "  [Illustration:\n\n  THE\n  END\n  ]\n\n\n\n   WEIR PRESS:--AT THE MILL.\n  WATER LANE.",
        "London: Printed by the Weir Press,\nWater Lane.",
    ],
)
def test_a_novel_ends_with_its_story(ending):
    (novel,) = austen_novel("A title", f"{STORY}\n\n\n{ending}")
    assert novel.text == STORY


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("  /* “Dear aunt, */", "  “Dear aunt,"),
        ("/* NIND “Dear aunt, */", "“Dear aunt,"),
        ("/* RIGHT “The mill,\nMonday. */", "“The mill,\nMonday."),
        ("So they say,[1] at least.\n\n [1] See a letter\non this.", "So they say, at least."),
        ("So they say,* at least.", "So they say, at least."),
        ("* * * * *", "* * * * *"),
    ],
)
def test_a_novel_loses_layout_marks_and_footnotes(marked, plain):
    (novel,) = austen_novel("A title", f"Chapter 1\n\n{marked}\n\nIt rained.")
    assert novel.text == f"Chapter 1\n\n{plain}\n\nIt rained."


@pytest.mark.parametrize("signature", ["\n\nPUBLIUS.", " PUBLIUS", '\n\nPUBLIUS "A cited title."'])
def test_an_essay_ends_before_its_signature(signature):
    (document,) = federalist_essays("", essay(11, "HAMILTON").replace("\n\nPUBLIUS", signature))
    assert document.text == "AN argument. It ends."


def test_essays_are_split_and_grouped(mirror):
    bylines = {1: "HAMILTON", 2: "JAY", 10: "MADISON", 18: "MADISON, with HAMILTON"}
    bylines |= {49: "MADISON", 63: "MADISON"}
    mirror.book = gutenberg("".join(essay(*entry) for entry in bylines.items()))
    documents = mirror.fetch(FEDERALIST).documents
    groups = Counter(d.group for d in documents)
    assert groups == {"Hamilton": 1, "Jay": 1, "Madison": 1, "joint": 1, "disputed": 2}
    assert documents[3].name == "Federalist 18"
    assert {d.text for d in documents} == {"AN argument. It ends."}


def test_only_missing_or_damaged_copies_are_fetched_again(mirror, tmp_path):
    first = mirror.fetch(AUSTEN)
    (tmp_path / "pg158.txt").write_text("cut sh")
    assert mirror.fetch(AUSTEN) == first
    assert mirror.requests[6:] == ["/cache/epub/158/pg158.txt"]


@pytest.mark.parametrize(
    ("status", "book", "cause"),
    [(503, "", "503"), (200, "Sign in", "whole book"), (200, gutenberg("x")[:120], "whole book")],
)
def test_a_bad_answer_is_explained_and_not_cached(mirror, tmp_path, status, book, cause):
    mirror.status, mirror.book = status, book
    with pytest.raises(InputError, match=cause):
        mirror.fetch(AUSTEN)
    assert not list(tmp_path.iterdir())


def test_an_unexpected_layout_is_explained(mirror):
    with pytest.raises(InputError, match="not laid out as expected"):
        mirror.fetch(FEDERALIST)


def test_being_offline_is_explained(mirror):
    mirror.shutdown()
    mirror.server_close()
    with pytest.raises(InputError, match="offline"):
        mirror.fetch(AUSTEN)


def test_the_system_judges_certificates_and_its_refusal_is_explained(mirror, monkeypatch):
    def refuse(_request, timeout, context):
        assert isinstance(context, truststore.SSLContext)
        assert context.check_hostname and context.verify_mode == ssl.CERT_REQUIRED
        raise URLError(ssl.SSLCertVerificationError("unknown issuer"))

    monkeypatch.setattr("urllib.request.urlopen", refuse)
    with pytest.raises(InputError, match="does not trust the certificate"):
        mirror.fetch(AUSTEN)


def test_a_download_can_be_cancelled(mirror, tmp_path):
    progress = Progress(lambda _stage, fraction: fraction and progress.cancel())
    with pytest.raises(Cancelled):
        mirror.fetch(AUSTEN, progress)
    assert [path.name for path in tmp_path.iterdir()] == ["pg161.txt"]
