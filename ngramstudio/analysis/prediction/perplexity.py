"""Scoring a test text, with the checks that keep a perplexity meaningful."""

from collections.abc import Iterable

import numpy as np

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import UNK, Stream
from ngramstudio.models import Model, Scores
from ngramstudio.models.model import require_probabilities
from ngramstudio.reading import Document


def score_documents(
    model: Model, documents: Iterable[Document], progress: Progress = SILENT
) -> Scores:
    require_probabilities(model)
    stream = Stream.from_documents(documents, model.options, progress)
    stream.require_words("test text")
    scores = model.score(stream, progress)
    if not np.any(scores.known & (stream.ids >= UNK)):
        theirs, ours = (
            " ".join(v.words[UNK + 1 : UNK + 4]) for v in (stream.vocabulary, model.vocabulary)
        )
        raise InputError(
            f"The model knows no word of the test text (“{theirs}” against “{ours}”). "
            "Check that the language, the case and --tokens match the training text."
        )
    return scores
