"""Classification accuracy beside scikit-learn's multinomial naive Bayes, on the same five folds.

python -m benchmarks.accuracy.classification NLTK_DATA
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import ngramstudio
from ngramstudio.analysis.evaluation import Experiment
from ngramstudio.analysis.evaluation.figures import percent_range
from ngramstudio.base.formatting import percent
from ngramstudio.base.terminal import aligned
from ngramstudio.corpus import Stream
from ngramstudio.reading import Document

PEERS = {
    "MultinomialNB, defaults": {},
    "MultinomialNB, presence": {"binary": True},
    "MultinomialNB, 1–2-grams": {"ngram_range": (1, 2)},
    "MultinomialNB, 1–2-grams, presence": {"ngram_range": (1, 2), "binary": True},
}


def by_line(*files: Path) -> Iterator[Document]:
    for file in files:
        for line in file.read_text("latin-1").split("\n"):
            yield ngramstudio.text(re.sub("</?(Pros|Cons)>", "", line), group=file.name)


def brown(folder: Path) -> Iterator[Document]:
    for file, genre in map(str.split, (folder / "cats.txt").read_text().splitlines()):
        yield ngramstudio.text(
            re.sub(r"/[^/\s]+(?=\s)", "", (folder / file).read_text()), file, genre
        )


def reuters(folder: Path) -> Iterator[Document]:
    wanted = {"earn", "acq", "crude", "trade", "money-fx", "interest", "ship", "sugar"}
    for file, *topics in map(str.split, (folder / "cats.txt").read_text().splitlines()):
        if len(topics) == 1 and topics[0] in wanted and file.startswith("test"):
            yield ngramstudio.text((folder / file).read_text("latin-1"), file, topics[0])


def peer_accuracy(experiment: Experiment, settings: dict) -> float:
    def labelled(stream: Stream) -> tuple[list[str], list[str]]:
        documents = [stream.tokens.documents[n] for n in np.unique(stream.segment_documents)]
        return [each.text for each in documents], [each.group for each in documents]

    right = []
    for fold in experiment.folds:
        peer = make_pipeline(CountVectorizer(**settings), MultinomialNB())
        texts, groups = labelled(fold.test)
        right.append(peer.fit(*labelled(fold.training.stream())).predict(texts) == groups)
    return float(np.concatenate(right).mean())


def accuracies(documents: list[Document]) -> dict[str, str]:
    """What `ngramstudio classify` does by default, then the peers."""
    result = ngramstudio.classify(documents)
    experiment, outcomes = result.experiment, result.outcomes
    return {
        "Documents": f"{len(outcomes[0].truth):,}",
        **{outcome.name: percent(outcome.accuracy) for outcome in outcomes},
        "Its 95% interval": percent_range(outcomes[-1].interval),
        **{peer: percent(peer_accuracy(experiment, PEERS[peer])) for peer in PEERS},
    }


def main(corpora: Path) -> None:
    reviews = [corpora / "movie_reviews" / group for group in ("neg", "pos")]
    sets = {
        "Movie reviews": ngramstudio.documents(reviews),
        "Polarity": by_line(*sorted((corpora / "sentence_polarity").glob("rt-polarity.*"))),
        "Subjectivity": by_line(*sorted((corpora / "subjectivity").glob("*.5000"))),
        "Pros, cons": by_line(*sorted((corpora / "pros_cons").glob("Integrated*"))),
        "Brown": brown(corpora / "brown"),
        "Reuters": reuters(corpora / "reuters"),
    }
    columns = [accuracies(list(documents)) for documents in sets.values()]
    rows = ([key, *(column[key] for column in columns)] for key in columns[0])
    print("\n".join(aligned([["Classifier", *sets], *rows], [False, *(True for _ in sets)])))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nltk_data", type=Path)
    main(parser.parse_args().nltk_data / "corpora")
