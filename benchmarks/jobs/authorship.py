"""Attribution beside the character SVM, and each part of the Authorship workspace."""

from functools import partial
from itertools import product

from benchmarks.accuracy.authorship import CORPORA, questioned_sets, svm
from benchmarks.window import Window
from ngramstudio import attribute, documents


def run(bench):
    sets, known = questioned_sets("novelists"), documents(bench.novels)
    texts, novels = [text for each in sets.values() for text in each], "25 novelists, 645 texts"
    peer = bench.call(lambda: svm(sets, known), repeats=1), "character SVM"
    folders = [CORPORA / "novelists" / name for name in sets]
    ours = bench.command("ngramstudio", "attribute", *folders, "--known", bench.novels, "--json")
    bench.row("Attribute, with calibration", novels, "command", ours, *peer, target="5×")
    ours = bench.call(lambda: attribute(texts, known).verdicts)
    bench.row("Attribute, with calibration", novels, "API", ours, *peer)
    essays = CORPORA / "federalist"
    job = "ngramstudio", "attribute", essays / "disputed", "--known", essays / "known"
    bench.row("Attribute", "Federalist", "command", bench.command(*job))
    report = bench.command(*job, "--report", bench.folder / "authorship.html")
    bench.row("Attribute, with the HTML report", "Federalist", "command", report)
    _many_authors(bench)

    window = Window()
    window.time(lambda: window.window.opener.open([str(bench.novels), str(bench.persuasion)]))

    def row(job, action):
        bench.row(job, "25 novelists, Persuasion", "window", window.time(action))

    row("Open the Authorship workspace", lambda: window.window.show_workspace("Authorship"))
    window.time(window.find("Style or topic?").click)
    row("Switch a view off", window.find("Letters").click)
    row("Both paths of a token", partial(window.find("Coloured evidence").token_clicked.emit, 50))
    row("Authorship: Trust", window.find("How often is it right?").click)
    row("Open the Stylometry workspace", lambda: window.window.show_workspace("Stylometry"))
    window.close()


def _many_authors(bench):
    """Each "author" is two stretches of one novel, so only the time and memory mean anything."""
    novels = [novel.text.split() for novel in documents(bench.novels)]
    for count, target in (50, ""), (500, "15 s, 1 GB"):
        folder = bench.folder / f"authors-{count}"
        for author, work in product(range(count), range(2)):
            start = author // len(novels) * 1000 + work * 500
            (path := folder / f"a{author}" / f"{work}.txt").parent.mkdir(
                parents=True, exist_ok=True
            )
            path.write_text(" ".join(novels[author % len(novels)][start : start + 500]), "utf-8")
        asked = CORPORA / "novelists/questioned-1000/hardy"
        ours = bench.command("ngramstudio", "attribute", asked, "--known", folder, repeats=2)
        bench.row("Attribute", f"{count} authors of 1,000 words", "command", ours, target=target)
