"""The merging table of docs/adapting.md: python -m benchmarks.accuracy.merging

KenLM makes all models but one, and scores all the files, so no figure rests on our scoring.
"""

import math
import subprocess
import tempfile
from pathlib import Path

import kenlm
import treebank

import ngramstudio
from benchmarks.inputs import SHARED


def lines_of(text):
    """lmplz refuses <unk> as a word."""
    return [line.replace("<unk>", "UNK") for line in text.splitlines() if line.strip()]


def estimated(lines, order, path):
    options = "-o", str(order), "-S", "200M", "-T", path.parent, "--arpa", path
    subprocess.run(
        ["lmplz", *options],
        input="\n".join(lines).encode() + b"\n",
        capture_output=True,
        check=True,
    )
    return path


def token_scores(path, lines):
    model = kenlm.Model(str(path))
    return [(10**log10, unknown) for line in lines for log10, _, unknown in model.full_scores(line)]


def perplexity(probabilities):
    return math.exp(-sum(map(math.log, probabilities)) / len(probabilities))


def row(name, paths, valid, test):
    merged = ngramstudio.merge(paths, valid=[line.split() for line in valid])
    ngramstudio.write_arpa(merged, path := paths[0].with_name("merged.arpa"))
    read = ngramstudio.read_arpa(path)
    first, second = merged.weights
    summed = [
        first * a * (not no_a or no_b) + second * b * (not no_b or no_a)
        for (a, no_a), (b, no_b) in zip(*(token_scores(p, test) for p in paths), strict=True)
    ]
    figures = (
        perplexity(summed),
        perplexity([probability for probability, _ in token_scores(path, test)]),
        ngramstudio.score(read, [line.split() for line in test]).perplexity,
    )
    cells = name, f"{first:.2f}", *(f"{figure:.2f}" for figure in figures)
    print("|", " | ".join(cells), "|", ngramstudio.check_model(read).verdict)


if __name__ == "__main__":
    news = {part: lines_of(text) for part, text in treebank.penn.items()}
    wiki, wiki_test = (
        lines_of((SHARED / f"corpora/wikitext-2/{part}.txt").read_text("utf-8").lower())
        for part in ("valid", "test")
    )
    novels = lines_of((SHARED / "corpora/austen/austen.txt").read_text("utf-8").lower())
    with tempfile.TemporaryDirectory() as folder:
        news_3, wiki_3, wiki_5, novels_4 = (
            estimated(lines, order, Path(folder, f"{place}.arpa"))
            for place, (lines, order) in enumerate(
                [(news["train"], 3), (wiki, 3), (wiki, 5), (novels, 4)]
            )
        )
        on_news, on_wiki = (news["valid"], news["test"]), (wiki_test[:500], wiki_test[500:])
        row("News 3 + Wikipedia 3, on Wikipedia", [news_3, wiki_3], *on_wiki)
        row("News 3 + Wikipedia 5, on news", [news_3, wiki_5], *on_news)
        row("Austen 4 + Wikipedia 5, on news", [novels_4, wiki_5], *on_news)
        counted = ngramstudio.train([line.split() for line in treebank.penn["train"].splitlines()])
        ngramstudio.write_arpa(counted, with_unknowns := Path(folder, "ours.arpa"))
        novel = lines_of((SHARED / "corpora/austen/persuasion.txt").read_text("utf-8").lower())
        on_novel = novel[:2000], novel[2000:]
        row("News 3 with `<unk>` + Austen 4, on Persuasion", [with_unknowns, novels_4], *on_novel)
