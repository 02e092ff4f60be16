import shutil
from datetime import date
from hashlib import sha256
from pathlib import Path

import pytest

from ngramstudio import __version__
from ngramstudio.cli import main


@pytest.fixture
def job(examples):
    return "attribute", examples / "questioned", "--known", examples / "authors"


def test_json(command, job):
    found = command(*job, "--evidence", "--validate", "--views", "words,skeleton")
    station = found["texts"][0]
    assert station["path"].endswith("station.txt") and station["verdict"] == "ornate"
    assert list(station["ranking"][0]) == ["author", "perplexity", "score", "confidence"]
    assert ["which"] in [marker["ngram"] for marker in station["evidence"]]
    assert list(found["weights"]) == ["words", "skeleton"]
    assert len(found["validation"][0]["confusion"]) == len(found["authors"]) == 3


def test_printed_result_and_report(job, tmp_path, capsys):
    known = shutil.copytree(job[3], tmp_path / "known")
    (known / "README.txt").write_text("Three voices.")
    with (questioned := tmp_path / "q.txt").open("w") as file:
        file.write((job[1] / "station.txt").read_text() + " <script>alert(1)</script>")
    report = tmp_path / "report.html"
    assert main(["attribute", str(questioned), "--known", str(known), "--report", str(report)]) == 0
    printed, page = capsys.readouterr(), report.read_text("utf-8")
    assert printed.out.startswith("q.txt: ornate\n") and "README.txt" in printed.err
    for part in (
        "Known text",
        "Verdict: ornate",
        "How far to trust it",
        "<h2>Map",
        "3 are candidates",
    ):
        assert part in page
    assert "<script>" not in page and ".txt (10)" in page


def test_a_folder_without_authors_is_refused(refusal, job):
    assert "subfolder" in refusal(*job[:3], job[3] / "plain")


def test_a_change_of_hand_and_shared_text_are_told_beside_the_verdict(
    command, job, tmp_path, capsys
):
    excerpt = tmp_path / "ferry.txt"
    excerpt.write_text(" ".join((job[3] / "plain/ferry.txt").read_text("utf-8").split()[5:]))
    arguments = *job[:2], excerpt, *job[2:]
    found = {Path(text["path"]).name: text["caveats"] for text in command(*arguments)["texts"]}
    assert found["station.txt"] == []
    assert found["two-hands.txt"][0].startswith("The hand may change: plain")
    assert "100% of ferry.txt" in found["ferry.txt"][0]
    assert main([*map(str, arguments), "--report", str(tmp_path / "report.html")]) == 0
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "Caution. The hand may change" in capsys.readouterr().out
    assert page.index("Caution. The hand") < page.index("Methods") < page.index("Appendix")
    assert "&lt;word&gt; is any masked word" in page


def test_the_report_records_what_a_reader_needs_to_check_it(command, job, tmp_path):
    (file := tmp_path / "q.txt").write_bytes((job[1] / "station.txt").read_text().encode("utf-16"))
    command("attribute", file, *job[2:], "--report", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    for each in file, *job[3].glob("*/*.txt"):
        assert f"file {sha256(each.read_bytes()).hexdigest()}" in page
    assert f"Made on {date.today()}" in page and f"N-gram Studio {__version__}" in page
    assert "Misnamed" in page
