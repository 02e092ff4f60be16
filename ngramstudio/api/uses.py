"""A model at work: generating, ranking, correcting and guessing."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import NamedTuple

from ngramstudio.analysis.uses import correction, generation, nbest, ranking
from ngramstudio.analysis.uses.confusions import learn_from_corpus
from ngramstudio.analysis.uses.correction import Correction, Doubt
from ngramstudio.analysis.uses.generation import GeneratedText, Generation, Sampling
from ngramstudio.analysis.uses.nbest import NbestLists, Rescoring, is_nbest, learn_from_lists
from ngramstudio.analysis.uses.ranking import Alternative, Parting, Ranking, RankingWeights
from ngramstudio.analysis.uses.reranker import NgramWeight, Reranker
from ngramstudio.analysis.uses.shannon import Game, GameText, hold_out
from ngramstudio.api import prediction
from ngramstudio.base.errors import InputError
from ngramstudio.base.lazy import remembered
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.corpus import Stream
from ngramstudio.counts import Corpus
from ngramstudio.models import Model
from ngramstudio.models.spec import ModelSpec
from ngramstudio.project import Study
from ngramstudio.project.project import Project, Studied
from ngramstudio.project.settings.uses import (
    CorrectionSettings,
    GameSettings,
    GenerationSettings,
    RankingSettings,
    RerankerSettings,
    UsesView,
)
from ngramstudio.project.sources import Sources, gather

_READ_ALONE = 2000  # tokens, by a model that plays without a person
_correct_once = remembered(correction.correct)  # or each click would search a long text again

# Generating


def generate(
    model: Model | Studied,
    context: str | Sequence[str] | None = None,
    sampling: Sampling | None = None,
    order: int | None = None,
    progress: Progress = SILENT,
) -> GeneratedText:
    """Continue a text that starts a sentence, or these exact tokens.

    A project supplies its active model, and its context and settings where none are given.
    """
    project = Project.of(model, progress)
    arguments = _to_sample(project, project.model, context, sampling)
    return generation.generate(*arguments, order, project.progress)


def generate_by_order(
    model: Model | Studied,
    context: str | Sequence[str] | None = None,
    sampling: Sampling | None = None,
    progress: Progress = SILENT,
) -> Generation:
    """Like `generate`, with a sample at each of the model's orders."""
    project = Project.of(model, progress)
    arguments = _to_sample(project, project.model, context, sampling)
    return generation.generate_by_order(*arguments, project.progress)


def samples(study: Study) -> Query[Generation]:
    """Of the leading model on show, which may be an author's."""
    return ask(generation.generate_by_order, *_to_sample(study, prediction.focus(study).model))


def _to_sample(
    study: Study,
    model: Model,
    context: str | Sequence[str] | None = None,
    sampling: Sampling | None = None,
) -> tuple[Model, str | Sequence[str], Sampling]:
    sampling = sampling or Sampling(**asdict(study[GenerationSettings]))
    if context is None:
        view, chosen = study[UsesView], study.selection
        clicked = view.sampled_ngram == (*(chosen.history or ()), chosen.word)
        context = view.sampled_from if clicked else study.focus_of(model).history
    return model, context, sampling


# Ranking


class RankingDetail(NamedTuple):
    """A ranking, with the alternative that the user is looking at."""

    table: Table[Alternative]
    rates: nbest.ErrorRates | None
    parting: Parting


def rank(
    model: Model | Studied,
    alternatives: str | Sequence[str] | None = None,
    weights: RankingWeights | None = None,
    reranker: Reranker | None = None,
    progress: Progress = SILENT,
) -> Ranking:
    """Rank whole sentences, given as a list or as one template such as "{high|large} winds".

    A project supplies its active model, and its text, weights and reranker where none are given.
    """
    project = _weighted(Project.of(model, progress), weights)
    if alternatives is None:
        alternatives = _to_rank(project)
        if is_nbest(alternatives):
            raise InputError("The project holds n-best lists. Use `rescore` for them.")
    reranker = reranker or _reranker(project)
    return ranking.rank(project.model, alternatives, _weights(project), reranker, project.progress)


def rescore(
    model: Model | Studied,
    lists: NbestLists | None = None,
    weights: RankingWeights | None = None,
    reranker: Reranker | None = None,
    progress: Progress = SILENT,
) -> Rescoring:
    """Like `rank`, for n-best lists. With references, `.rates` has the error rates."""
    project = _weighted(Project.of(model, progress), weights)
    lists = lists or NbestLists.read(project[RankingSettings].text)
    reranker = reranker or _reranker(project)
    return nbest.rescore(project.model, lists, _weights(project), reranker, project.progress)


def learn_reranker(
    model: Model | Studied,
    lists: NbestLists | None = None,
    weights: RankingWeights | None = None,
    progress: Progress = SILENT,
) -> Reranker:
    """From n-best lists with references or, without any, from the model's corpus."""
    project = _weighted(Project.of(model, progress), weights)
    if lists:
        return learn_from_lists(project.model, lists, _weights(project), project.progress)
    return learn_from_corpus(project.model, project.progress)


def ranking_detail(study: Study) -> Query[RankingDetail]:
    """Of the text in the settings, which may hold n-best lists."""
    model, text = study.model, _to_rank(study)
    ranked = study.need(ask(_ranked, model, text, _weights(study), _reranker(study)))
    return ask(_ranking_detail, *ranked, study[UsesView].alternative)


def _to_rank(study: Study) -> str:
    text = study[RankingSettings].text
    if not text.strip():
        raise InputError("Type alternatives to rank, such as: I saw a van | eyes awe of an")
    return text


def _weights(study: Study) -> RankingWeights:
    return RankingWeights(study[RankingSettings].weight, study[RankingSettings].word_bonus)


def _weighted(project: Project, weights: RankingWeights | None) -> Project:
    weight, word_bonus = weights or (None, None)
    return project.with_settings(RankingSettings, weight=weight, word_bonus=word_bonus)


def _reranker(study: Study) -> Reranker | None:
    settings = study[RerankerSettings]
    if settings.source == "corpus":
        return study.need(ask(learn_from_corpus, study.model))
    if settings.source == "lists":
        return study.need(ask(_learnt, study.model, settings.lists, _weights(study)))
    return None


def _learnt(model: Model, lists: str, weights: RankingWeights, progress: Progress) -> Reranker:
    return learn_from_lists(model, NbestLists.read(lists), weights, progress)


def _ranked(
    model: Model, text: str, weights: RankingWeights, reranker: Reranker | None, progress: Progress
) -> tuple[list[Ranking], Table[Alternative], nbest.ErrorRates | None]:
    if is_nbest(text):
        rescoring = nbest.rescore(model, NbestLists.read(text), weights, reranker, progress)
        return rescoring.rankings, rescoring.table(), rescoring.rates
    found = ranking.rank(model, text, weights, reranker, progress)
    return [found], found.table(), None


def _ranking_detail(
    rankings: list[Ranking],
    table: Table[Alternative],
    rates: nbest.ErrorRates | None,
    wanted: tuple[int, str] | None,
    progress: Progress,
) -> RankingDetail:
    row = next((row for row in table if (row.number, row.text) == wanted), table[0])
    among = next(found for found in rankings if row.number in found.numbers)
    return RankingDetail(table, rates, among.parting(among.alternatives.index(row)))


# Correcting


class CorrectionDetail(NamedTuple):
    """A correction, with the word and the suggestion that the user is looking at."""

    correction: Correction
    doubt: Doubt | None = None
    word: str = ""
    deciding: Table[NgramWeight] | None = None  # if there is a reranker


def correct(
    model: Model | Studied,
    text: str | None = None,
    *,
    caution: float | None = None,
    real_words: bool | None = None,
    reranker: Reranker | None = None,
    progress: Progress = SILENT,
) -> Correction:
    """Mend typos, real-word errors and OCR confusions. `.text` is the result.

    Each unit of `caution` asks for ten times the evidence. A project supplies its active model,
    and its settings, its reranker and its text, with the user's choices, where none are given.
    """
    project = Project.of(model, progress)
    project = project.with_settings(CorrectionSettings, caution=caution, real_words=real_words)
    settings = _to_correct(project) if text is None else project[CorrectionSettings]
    if text not in (None, settings.text):
        settings = replace(settings, text=text, choices=())
    return _corrected(project.model, settings, reranker or _reranker(project), project.progress)


def correction_detail(study: Study) -> Query[CorrectionDetail]:
    """Of the text in the settings."""
    reranker, view = _reranker(study), study[UsesView]
    arguments = study.model, _to_correct(study), reranker
    return ask(_correction_detail, *arguments, view.doubt, view.suggestion)


def _to_correct(study: Study) -> CorrectionSettings:
    if not study[CorrectionSettings].text.strip():
        raise InputError("Type a text to correct, such as: a letter form her sister")
    return study[CorrectionSettings]


def _corrected(
    model: Model, settings: CorrectionSettings, reranker: Reranker | None, progress: Progress
) -> Correction:
    options = settings.caution, settings.real_words, reranker
    return _correct_once(model, settings.text, *options, progress).choosing(settings.choices)


def _correction_detail(
    model: Model,
    settings: CorrectionSettings,
    reranker: Reranker | None,
    offset: int | None,
    word: str,
    progress: Progress,
) -> CorrectionDetail:
    found = _corrected(model, settings, reranker, progress)
    if not found.doubts:
        return CorrectionDetail(found)
    clicked = [doubt for doubt in found.doubts if doubt.offset == offset]
    doubt = (clicked or found.changes or found.doubts)[0]
    if not (clicked and doubt.suggestion(word)):
        word = doubt.chosen
    deciding = doubt.deciding(word, reranker) if reranker else None
    return CorrectionDetail(found, doubt, word, deciding)


# Guessing


def shannon_game(
    model: Model | Studied,
    test: Sources | None = None,
    *,
    letters: bool | None = None,
    length: int | None = None,
    progress: Progress = SILENT,
) -> Game:
    """Let a model guess at the first `length` tokens of a test text, by default 2,000.

    Without a test text, a project gives its game as it stands. If that has not begun, or a length
    is given, its models play alone, on its text or else on the end of its corpus.
    """
    project = Project.of(model, progress).with_settings(GameSettings, letters=letters)
    settings, progress = project[GameSettings], project.progress
    if test is None and project.library.empty and not settings.text:
        raise InputError("This model has no corpus to hold a part out of. Give a text to guess at.")
    if test is None and length is None and settings.moves:
        game = project.need(game_so_far(project))
        if game.turns:
            return game
    if test is None:
        models, stream = _players(project)
    else:
        models = {project.model.title: project.model}
        documents = gather(test, None, progress).texts()
        stream = Stream.from_documents(documents, project.model.options, progress)
    length = _READ_ALONE if length is None else length
    text = GameText.pick(models, stream, settings.letters, length=length)
    return replace(Game.start(text, progress), alone=True)


def game_so_far(study: Study) -> Query[Game]:
    """With the moves that the user has made on its passage."""
    settings = study[GameSettings]
    start = study.need(ask(_started, *_players(study), settings.letters, settings.seed))
    return ask(_played, start, settings.moves_on(start.passage.checksum))


def _players(study: Study) -> tuple[dict[str, Model], Stream]:
    """The text to guess at, and the models that have not seen it and read text as it is read."""
    if text := study[GameSettings].text:
        models = study.models
        stream = study.need(ask(Stream.from_text, text, study.model.options), GameSettings)
    else:
        known, stream = study.need(ask(hold_out, study.stream))
        models = _estimated_on(known, study)
    if alike := {name: model for name, model in models.items() if model.options == stream.options}:
        return alike, stream
    raise InputError("The model and the corpus have different text options. Guess at a file.")


def _estimated_on(corpus: Corpus, study: Study) -> dict[str, Model]:
    """The work's models, made anew from this corpus. Imported ones stay as they are."""
    models = {}
    for place, name in enumerate(study.work.labels):
        spec = replace(study.work.models[place], name="")
        if spec.file:
            models[name] = study.model_at(place)
        else:
            models[name] = study.need(ask(ModelSpec.fit, spec, corpus), ("player", place))
    return models


def _started(
    models: dict[str, Model], stream: Stream, letters: bool, seed: int, progress: Progress
) -> Game:
    return Game.start(GameText.pick(models, stream, letters, seed), progress)


def _played(start: Game, moves: tuple[str, ...], progress: Progress) -> Game:
    game = start.after(moves)
    game.table()  # it is kept, so the window's thread has nothing to work out
    return game
