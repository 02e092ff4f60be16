"""Models: training, scoring, and the ones whose predictions and paths are on show."""

from typing import Any

from ngramstudio.analysis.prediction.focus import Focus
from ngramstudio.analysis.prediction.next_words import (
    Disagreement,
    NextWords,
    Prediction,
    disagreements,
    next_words,
    predictions,
)
from ngramstudio.analysis.prediction.paths import ModelPath, model_paths
from ngramstudio.analysis.prediction.perplexity import score_stream
from ngramstudio.analysis.prediction.product import Product
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.corpus import Stream
from ngramstudio.counts import Corpus
from ngramstudio.models import Explanation, Model, Scores
from ngramstudio.project import Study
from ngramstudio.project.project import Project, Studied
from ngramstudio.project.sources import Sources, gather


def train(
    corpus: Studied,
    estimator: str | None = None,
    order: int | None = None,
    *,
    progress: Progress = SILENT,
    **settings: Any,
) -> Model:
    """A model of the corpus: by default modified Kneser-Ney of order 3, or a project's active one.

    `settings` are the estimator's; write `lambda_` for `lambda`.
    """
    project = Project.of(corpus, progress)
    work = project.work.with_model_options(estimator, order, settings)
    model = project.with_work(work).model
    if work.model.file and order not in (None, model.order):
        raise InputError(f"{model.title} is of order {model.order}. Name an estimator.")
    return model


def predict(
    model: Model | Studied,
    context: str | None = None,
    top: int = 10,
    *,
    progress: Progress = SILENT,
) -> Table[Prediction]:
    """The likeliest next tokens after a text that starts a sentence; all of them if `top` is 0.

    A project gives its active model and, unless `context` is given, the text typed in it.
    """
    project = Project.of(model, progress)
    found = _focus_after(project, project.model, context)
    return predictions(found, checked_top(top) or len(found.model.vocabulary))


def compare_predictions(
    project: Studied, context: str | None = None, top: int = 10, *, progress: Progress = SILENT
) -> Table[Disagreement]:
    """The next tokens on which a project's models disagree most, with a column for each model."""
    project = Project.of(project, progress)
    found = {name: _focus_after(project, m, context) for name, m in shown_models(project).items()}
    leading = next(each for each in found.values() if each.model is focus(project).model)
    return disagreements(leading, found, checked_top(top) or len(leading.model.vocabulary))


def explain(
    model: Model | Studied, text: str | None = None, *, progress: Progress = SILENT
) -> Explanation:
    """How the last word of a text that starts a sentence gets its probability.

    A project gives its active model and, unless `text` is given, the word selected in it.
    """
    return word_focus(Project.of(model, progress), text).explanation


def sentence_probability(
    model: Model | Studied, text: str | None = None, *, progress: Progress = SILENT
) -> Product:
    """A text's last sentence by the chain rule. Write </s> to end it.

    A project gives its active model and, unless `text` is given, its context and selected word.
    """
    found = word_focus(Project.of(model, progress), text)
    return Product.of(found.model, found.own([*found.history, found.word]))


def score(model: Model | Studied, sources: Sources, progress: Progress = SILENT) -> Scores:
    """Per-token probabilities and the perplexity of a test text, under a model or a project's.

    Paths, documents, lists of tokens and a data frame's column are read as the model reads
    text. So is a corpus, without its vocabulary limit.
    """
    texts = gather(sources, None, progress).texts()
    model = Project.of(model, progress).model
    if isinstance(sources, Corpus):
        own = sources.unlimited(progress).stream()
        if own.options == model.options:
            return score_stream(model, own, progress)
        if own.word_count != Stream.from_documents(texts, own.options, progress).word_count:
            raise InputError("This part of a text was tokenised otherwise than the model's text.")
    return score_stream(model, Stream.from_documents(texts, model.options, progress), progress)


def checked_top(top: int) -> int:
    if top < 0:
        raise InputError(f"top must be 0, for all, or more, not {top}.")
    return top


def word_focus(study: Study, text: str | None) -> Focus:
    """The active model on the last word of this text, or else on the selected word."""
    return study.focus_of(study.model) if text is None else Focus.on_last_word(study.model, text)


def _focus_after(study: Study, model: Model, context: str | None) -> Focus:
    return study.focus_of(model) if context is None else Focus.after(model, context)


def shown_predictions(study: Study) -> Query[NextWords]:
    return ask(next_words, focus(study), focuses(study))


def shown_paths(study: Study) -> Query[list[ModelPath]]:
    return ask(model_paths, focus(study), focuses(study), model_names(study), study.work.textbook)


def shown_models(study: Study) -> dict[str, Model]:
    """The work's own models or, after a click in an analysis, the ones that it made."""
    if study.selection.models_of == "authorship":
        from ngramstudio.api.authorship import compared_models

        return compared_models(study)
    if study.selection.models_of == "evaluation":
        from ngramstudio.api.evaluation import reading_models

        return reading_models(study)
    if study.selection.models_of in ("merge", "pair"):
        from ngramstudio.api.adaptation.pair import mixture, pair

        if study.selection.models_of == "pair":
            return pair(study).models
        return {pair(study).title: mixture(study)}
    return study.models


def model_names(study: Study) -> list[str]:
    """Those of the shown models, ready or not, so that each keeps its place."""
    return list(shown_models(study)) if study.selection.models_of else study.work.labels


def focus_at(study: Study, place: int) -> Focus:
    """The typed text as the shown model in this place reads it."""
    if study.selection.models_of:
        return list(focuses(study).values())[place]
    return study.focus_of(study.model_at(place))


def focuses(study: Study) -> dict[str, Focus]:
    """The typed text as each of the shown models reads it."""
    return {name: study.focus_of(model) for name, model in shown_models(study).items()}


def focus(study: Study) -> Focus:
    """The typed text as the leading one of the shown models reads it."""
    if study.selection.models_of:
        return next(iter(focuses(study).values()))
    return study.focus_of(study.model)
