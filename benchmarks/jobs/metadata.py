"""Filters and trends on ten million words in 2,000 dated files."""

import re
from itertools import cycle, islice

import ngramstudio
from benchmarks.window import Window
from ngramstudio.counts.filters import conditions
from ngramstudio.project import Work

WORDS, FILES = 10_000_000, 2000
_WORD = re.compile(r"[^\W\d_]+(?: ?[.?!])?")
INPUT = "10 M words"
FILTERS = {
    "a quarter": ("Year>=1900", "Party=Whig"),
    "half": ("Year>=1900",),
    "nine tenths": ("Year>=1820",),
}


def run(bench):
    folder = dated_files(bench)
    corpus = ngramstudio.load(folder)
    corpus.index(1)
    for share, where in FILTERS.items():
        ours = bench.call(lambda where=where: len(corpus.where(where).index(3).positions))
        bench.row(f"Filter to {share}, and count to order 3", INPUT, "API", ours, target="1 s")
    jobs = {
        "Trend of “the” by decade": lambda: ngramstudio.trend(corpus, "the", "Year", bin=10),
        "Rising words": lambda: ngramstudio.changes(corpus, "Year", bin=10),
        "Cross-entropy of 8 periods": lambda: ngramstudio.cross_entropy(corpus, "Year", bin=25),
    }
    for job, call in jobs.items():
        bench.row(job, INPUT, "API", bench.call(call))
    in_the_window(bench, folder)


def in_the_window(bench, folder):
    window = Window()
    window.open(folder)
    window.time(lambda: window.window.show_workspace("Explore"))
    window.time(lambda: window.session.select(text="freedom"))
    window.time(lambda: window.session.change(Work, where=conditions("Year<1810")))
    for share, where in FILTERS.items():
        ours = window.time(lambda w=where: window.session.change(Work, where=conditions(w)))
        bench.row(f"Filter to {share}: all of Explore", INPUT, "window", ours, target="1 s")
    window.close()


def dated_files(bench):
    """The novels and the dictionary, repeated up to the size. The fields are made up."""
    folder = bench.folder / "dated-files"
    if not (folder / "metadata.csv").exists():
        folder.mkdir(exist_ok=True)
        paths = [*sorted(bench.novels.rglob("*.txt")), bench.gcide_train]
        words = cycle(word for path in paths for word in _WORD.findall(path.read_text("utf-8")))
        rows = ["File,Year,Party"]
        for k in range(FILES):
            (folder / f"t{k}.txt").write_text(" ".join(islice(words, WORDS // FILES)), "utf-8")
            rows.append(f"t{k}.txt,{1800 + 200 * k // FILES},{('Whig', 'Tory')[k % 2]}")
        (folder / "metadata.csv").write_text("\n".join(rows))
    return folder
