"""Reading the same novels from files of several formats."""

import csv
import json
from functools import partial
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from ngramstudio.reading import read


def run(bench):
    text = bench.austen.read_text("utf-8")
    paragraphs = [" ".join(each.split()) for each in text.split("\n\n") if each.strip()]
    with TemporaryDirectory() as name:
        folder = Path(name)
        for job, path in _files(folder, text, paragraphs).items():
            bench.row(f"Read {job}", "Austen", "API", bench.call(partial(read, [path])))


def _files(folder, text, paragraphs):
    (folder / "short").mkdir()
    for number in range(1000):
        (folder / f"short/{number}.txt").write_text(text[number * 2000 :][:2000], "utf-8")
    with (folder / "a.csv").open("w", encoding="utf-8", newline="") as table:
        csv.writer(table).writerows([("id", "text"), *enumerate(paragraphs)])
    lines = {
        "a.txt": [text],
        "a.jsonl": (json.dumps({"text": each}) for each in paragraphs),
        "a.html": (f"<p>{escape(each)}</p>" for each in paragraphs),
        "tagged": (" ".join(f"{word}/NN" for word in each.split()) + " ./." for each in paragraphs),
    }
    for name, content in lines.items():
        (folder / name).write_text("\n".join(content), "utf-8")
    jobs = "plain text", "1,000 short files", "CSV", "JSON Lines", "HTML", "word/TAG text"
    names = "a.txt", "short", "a.csv", "a.jsonl", "a.html", "tagged"
    return {job: folder / name for job, name in zip(jobs, names, strict=True)}
