"""A study's texts, scored as its settings say."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

import numpy as np

from ngramstudio.analysis.scoring.background import background_model
from ngramstudio.analysis.scoring.pipeline import scored
from ngramstudio.analysis.scoring.stimuli import Passages
from ngramstudio.analysis.scoring.table import ScoredText
from ngramstudio.analysis.scoring.units import Per, Scorer
from ngramstudio.base.errors import InputError, NotReady
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.corpus import Stream
from ngramstudio.models import Model
from ngramstudio.project import Library, Study
from ngramstudio.project.settings.evaluation import SAMPLE, ScoringSettings, ScoringView
from ngramstudio.reading.streaming.batches import Batch, document_batches

if TYPE_CHECKING:
    from ngramstudio.analysis.evaluation.surprisal import Surprisal

SAMPLE_NAME = "Sample of the text"


def scored_library(study: Study) -> Library:
    """The files that were chosen for scoring, or else all the work's texts, in every group."""
    library = study[ScoringSettings].files or study.library
    if library.empty:
        if study.opening:
            raise NotReady
        raise InputError("There is no text to score. Choose Text › Open files… above.")
    return library


def scoring_models(study: Study, per: Per) -> dict[str, Model]:
    """The active model first. Then all the others for written words, or else the second."""
    labels, active = study.work.labels, study.work.active
    models, against = {labels[active]: study.model}, study[ScoringSettings].against
    for place, label in enumerate(labels):
        if per == "word" or (label == against and per != "token"):
            models[label] = study.model_at(place)
    if against == SAMPLE and per not in ("word", "token"):
        models[SAMPLE_NAME] = study.need(ask(_background, study.model, scored_library(study)))
    return models


def scored_text(study: Study) -> ScoredText:
    library, per = scored_library(study), study[ScoringSettings].per
    return study.need(ask(_score, scoring_models(study, per), per, library))


def picked_surprisal(study: Study) -> Query["Surprisal"]:
    """The text of the row that was clicked, token by token."""
    text, row = scored_text(study), study[ScoringView].row
    if not 0 <= row < len(text):
        raise InputError("Click a row in the Scores panel.")
    return ask(_surprisal, scoring_models(study, study[ScoringSettings].per), text, row)


def library_batches(library: Library) -> Iterator[Batch]:
    return document_batches(library.texts())


def _background(model: Model, library: Library, progress: Progress) -> Model:
    return background_model(model, library_batches(library), progress)


def _score(
    models: Mapping[str, Model], per: Per, library: Library, progress: Progress
) -> ScoredText:
    return ScoredText(scored(Scorer(models, per), library_batches(library), progress))


def _surprisal(
    models: Mapping[str, Model], text: ScoredText, row: int, progress: Progress
) -> "Surprisal":
    from ngramstudio.analysis.evaluation.surprisal import Surprisal

    options, (part,) = next(iter(models.values())).options, text.take(np.array([row]))
    alike = {name: model for name, model in models.items() if model.options == options}
    is_word = "word" in part.columns
    read = Passages.of(part.batch).around(part.texts[0]) if is_word else part.strings()[0]
    return Surprisal.of(alike, Stream.from_text(read, options), progress)
