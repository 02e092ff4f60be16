"""Does selecting by cross-entropy difference beat a random sample of the same size?

    python -m benchmarks.accuracy.selection [valid]

The pool mixes novels, web text, Wikipedia and Federalist papers, a sentence a line. The domain is
the Federalist: other papers are the seed, the validation text and the test text. All the models
are default trigrams over the seed's words, so their perplexities can be compared.
"""

import random
import sys
import tempfile
from pathlib import Path

import numpy as np

import ngramstudio as ngs
from benchmarks.inputs import SHARED

CORPORA = SHARED / "corpora"
OTHERS = "novelists/known", "austen/austen.txt", "treebanks/en_ewt-ud-train.conllu.gz"
LINES = ngs.TextOptions("whitespace")
SHARES = 0.01, 0.02, 0.05, 0.1, 0.2


def sentences(sources):
    return [" ".join(words) for words in ngs.load(sources).stream().segments()]


def main(held_out):
    papers = sorted((CORPORA / "federalist/known").rglob("*.txt"))
    random.Random(0).shuffle(papers)
    seed, hidden = sentences(papers[:10]), sentences(papers[30:])
    test = sentences(papers[10:20] if held_out == "valid" else papers[20:30])
    pool = hidden + sentences([CORPORA / name for name in OTHERS])
    pool += sentences(ngs.text((CORPORA / "wikitext-2/valid.txt").read_text().replace("<unk>", "")))
    random.Random(0).shuffle(pool)
    model = ngs.train(ngs.load(ngs.text("\n".join(seed)), LINES))
    limit = ngs.VocabularyLimit(words=tuple(model.vocabulary.words))
    print(f"Pool: {words(pool):,} words, {words(hidden):,} in the domain. Seed: {words(seed):,}.")

    def perplexity(lines):
        trained = ngs.train(ngs.load(ngs.text("\n".join(lines)), LINES, limit=limit))
        return ngs.score(trained, ngs.text("\n".join(test))).perplexity_known

    def as_long_as(kept, lines):
        ends = np.cumsum([len(line.split()) for line in lines])
        return lines[: np.searchsorted(ends, words(kept)) + 1]

    by_perplexity = [pool[k] for k in np.argsort(ngs.score_lines(model, pool).perplexity)]
    print("| `--keep` | Words | By difference | By perplexity alone | Random |")
    print("| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        mixed, chosen = Path(folder, "pool.txt"), Path(folder, "kept.txt")
        mixed.write_text("\n".join(pool), "utf-8")
        for share in SHARES:
            ngs.export_scores(model, mixed, chosen, against=mixed, keep=ngs.Keep(share), force=True)
            kept = chosen.read_text("utf-8").splitlines()
            rivals = kept, as_long_as(kept, by_perplexity), as_long_as(kept, pool)
            figures = " | ".join(f"{perplexity(lines):.1f}" for lines in rivals)
            print(f"| {share:.0%} | {words(kept):,} | {figures} |")
    print(f"The whole pool: {perplexity(pool):.1f}")


def words(lines):
    return sum(len(line.split()) for line in lines)


if __name__ == "__main__":
    main(*sys.argv[1:2] or ["test"])
