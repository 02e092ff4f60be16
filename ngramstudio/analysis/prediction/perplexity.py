"""Scoring a test text, with the checks that keep a perplexity meaningful."""

import numpy as np

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import UNK, Stream
from ngramstudio.models import Model, Scores
from ngramstudio.models.model import require_probabilities


def score_stream(model: Model, stream: Stream, progress: Progress = SILENT) -> Scores:
    """Each token's probability, unless the text cannot be one that the model is meant for."""
    require_probabilities(model)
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
