"""The pruning table of docs/arpa.md: python -m benchmarks.accuracy.pruning"""

import tempfile
from pathlib import Path

import treebank

import ngramstudio
from ngramstudio.corpus import TextOptions
from ngramstudio.models.arpa import pruned, read_arpa, write_arpa

WAYS = {
    "none": {},
    "`--cutoffs 1,1,2`": {"cutoffs": (1, 1, 2)},
    **{f"`--prune {x}`": {"threshold": float(x)} for x in ("1e-7", "1e-6", "1e-5")},
}

if __name__ == "__main__":
    corpus = ngramstudio.load(ngramstudio.text(treebank.penn["train"]), TextOptions("whitespace"))
    models = [ngramstudio.train(corpus, estimator) for estimator in ("modified-kneser-ney", "katz")]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.arpa")
        for name, way in WAYS.items():
            cells = [name]
            for model in models:
                size = sum(write_arpa(pruned(model, **way), path))
                scores = ngramstudio.score(read_arpa(path), ngramstudio.text(treebank.penn["test"]))
                cells += [f"{size:,}", f"{scores.perplexity:.1f}"]
            print("|", " | ".join(cells), "|")
