"""What may come next, under one model or under several side by side."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, NamedTuple

import numpy as np

from ngramstudio.analysis.prediction.focus import LISTED, Focus, likeliest
from ngramstudio.base.arrays import Floats, Ints
from ngramstudio.base.bars import Bar
from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import number, quoted
from ngramstudio.base.lazy import remembered
from ngramstudio.base.progress import Progress
from ngramstudio.base.rounding import three_digits
from ngramstudio.base.table import Table
from ngramstudio.corpus import TextOptions, Vocabulary
from ngramstudio.corpus.typed import respelt
from ngramstudio.models import Model
from ngramstudio.models.sparse import Sparse

COMPLETIONS = 3
_LONGEST_BAR = 0.55  # of a cell, so that its figure stands beside it
_Token = Annotated[str, Column("Next", width=12)]
_Shares = dict[int | str, Floats]


class Prediction(NamedTuple):
    token: _Token
    probability: Annotated[float, Column("Probability", format=three_digits, stretch=True)]


class Disagreement(NamedTuple):
    token: _Token
    probabilities: Annotated[
        dict[str, float], Column("{}", format=three_digits, stretch=True)
    ]  # by model


class NextWords(NamedTuple):
    focus: Focus
    table: Table[Any]  # its probabilities are bars
    summary: str
    sources: dict[str, list[int | str]]  # of the bars: by mixture, and all orders under ""
    completions: tuple[str, ...]


def predictions(focus: Focus, top: int) -> Table[Prediction]:
    """The likeliest next tokens."""
    model, values = focus.model, focus.forecast.sparse
    ids = likeliest(model, values, top, focus.prefix)
    return _prediction_table(model, model.vocabulary.decode(ids.tolist()), values.of(ids).tolist())


def disagreements(focus: Focus, focuses: Mapping[str, Focus], top: int) -> Table[Disagreement]:
    """The leading model's words on which the models lie furthest apart."""
    focuses = _led_by(focus, focuses)
    words = _most_disputed(focus, focuses.values(), top)
    columns = [each.forecast.sparse.of(each.ids(words)).tolist() for each in focuses.values()]
    return _disagreement_table(list(focuses), words, columns)


def next_words(focus: Focus, focuses: Mapping[str, Focus], progress: Progress) -> NextWords:
    """Either of those tables, with each probability split by where its mass came from."""
    focuses, several = _led_by(focus, focuses), len(focuses) > 1
    words = _most_disputed(focus, focuses.values(), LISTED) if several else focus.likeliest
    progress.check()
    shares = {name: each.forecast.shares(each.ids(words)) for name, each in focuses.items()}
    columns = _bars(list(shares.values()))
    summary = _summary(focus)
    table: Table[Any]
    if several:
        summary = f"{next(iter(focuses))}. {summary} Largest disagreements first."
        table = _disagreement_table(list(focuses), words, columns)
    else:
        table = _prediction_table(focus.model, words, columns[0])
    return NextWords(focus, table, summary, _sources(shares), focus.completions(COMPLETIONS))


def _led_by(focus: Focus, focuses: Mapping[str, Focus]) -> dict[str, Focus]:
    """The leading model first, since a narrow panel may have room for no other."""
    return dict(sorted(focuses.items(), key=lambda named: named[1] != focus))


def _prediction_table(
    model: Model, words: Sequence[str], values: Sequence[float]
) -> Table[Prediction]:
    table = Table(Prediction, map(Prediction, words, values))
    return table if model.normalised else table.with_column("probability", heading="Score")


def _disagreement_table(
    names: Sequence[str], words: Sequence[str], columns: Sequence[Sequence[float]]
) -> Table[Disagreement]:
    rows = (
        Disagreement(word, dict(zip(names, values, strict=True)))
        for word, *values in zip(words, *columns, strict=True)
    )
    return Table(Disagreement, rows).spread("probabilities", names)


def _bars(shares: Sequence[_Shares]) -> list[list[Bar]]:
    """A column for each model, all to one scale."""
    grids = [np.array(list(parts.values())).T for parts in shares]  # [word, source]
    longest = max(float(grid.sum(axis=1).max(initial=0)) for grid in grids) or 1
    longest /= _LONGEST_BAR
    return [
        [
            Bar(value, dict(zip(parts, lengths, strict=True)))
            for value, lengths in zip(grid.sum(1).tolist(), (grid / longest).tolist(), strict=True)
        ]
        for parts, grid in zip(shares, grids, strict=True)
    ]


def _sources(shares: Mapping[str, _Shares]) -> dict[str, list[int | str]]:
    """Orders have the same colours in every model, but each mixture numbers its own parts."""
    orders: set[int] = set()
    sources: dict[str, list[int | str]] = {}
    for name, parts in shares.items():
        for source in (source for source, share in parts.items() if share.any()):
            if isinstance(source, int):
                orders.add(source)
            else:
                sources.setdefault(name, []).append(source)
    return {"": [*sorted(orders, reverse=True)], **sources} if orders else sources


def _summary(focus: Focus) -> str:
    model, context, values = focus.model, focus.forecast.context, focus.forecast.sparse
    text = f"After {quoted(context)}" if context else "With no context"
    if focus.prefix:
        text += f", starting {quoted([focus.prefix])}"
    if not values.of(values.largest(1)).any():
        text += ": never seen, so there is no estimate."
    elif model.normalised:
        text += f": entropy {values.entropy():z.2f} bits."
    else:
        text += f": scores, which sum to {number(values.dense().sum())}."
    recent = focus.history[max(len(focus.history) - model.order + 1, 0) :]
    if unknown := [word for word in focus.own(recent) if word not in model.vocabulary]:
        forms = unknown[-1].lower(), unknown[-1].title()
        near = [form for form in forms if form in model.vocabulary]
        text += f" The model does not know {quoted(unknown)}"
        text += f"; it has {quoted(near)}." if near else "."
    return text


def _most_disputed(focus: Focus, focuses: Iterable[Focus], top: int) -> tuple[str, ...]:
    own = focus.model.vocabulary
    aligned = []
    for other in focuses:
        model, values = other.model, other.forecast.probabilities
        if model.vocabulary is not own:
            values = np.append(values, 0)[_mapping(own, model.vocabulary, model.options)]
        aligned.append(values)
    # Where the models agree on everything, the likeliest words still come first.
    gaps = np.ptp(aligned, axis=0) + 1e-9 * focus.forecast.probabilities
    return own.decode(likeliest(focus.model, Sparse.of_all(gaps), top, focus.prefix))


@remembered
def _mapping(source: Vocabulary, target: Vocabulary, options: TextOptions) -> Ints:
    return target.encode(respelt(source.words, target, options))
