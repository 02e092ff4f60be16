"""A cell's arithmetic, and a sentence's, as a book would print it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from ngramstudio.analysis.prediction.focus import TypedText
from ngramstudio.analysis.prediction.paths import LONGEST_PRODUCT, ModelPath, PathKey
from ngramstudio.analysis.prediction.product import Product, counted_ratio, sentence_start
from ngramstudio.analysis.textbook.matrix import own_spelling
from ngramstudio.analysis.textbook.pasted_counts import PastedCounts
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import number
from ngramstudio.base.progress import Progress
from ngramstudio.corpus.typed import END, START, read_history
from ngramstudio.models import Explanation, Model


def worked_paths(
    models: Mapping[str, tuple[Model, PathKey]],
    typed: TypedText,
    chosen: str | None,
    table: PastedCounts | None,
    progress: Progress,
) -> list[ModelPath]:
    """Under each model: the chosen word, or else the last that was typed, and their product.

    The first model is the unsmoothed one.
    """
    paths: list[ModelPath] = []
    for name, (model, key) in models.items():
        words = _words(model, typed, chosen, table)
        given = int(START not in words and model.order > 1 and len(words) > 1)
        explanation = _as_printed(model, model.forecast(words[:-1]).explain(words[-1]))
        if paths:
            explanation = _reconstituted(explanation)
        factors = len(words) - sentence_start(words) - given
        chain = Product.of(model, words, given).working if 1 < factors <= LONGEST_PRODUCT else ""
        symbol = "P" if model.normalised else "S"
        paths.append(ModelPath(explanation, key, name, symbol, chain, leading=not paths))
    return paths


def check_listed(table: PastedCounts, histories: Iterable[str], words: Iterable[str]) -> None:
    """A table says nothing of the words that it leaves out."""
    rows, columns = table.rows, table.columns if table.unlisted else table.words
    if absent := [word for word in histories if word not in rows]:
        raise InputError(f"The table has no row for “{absent[0]}”.")
    if absent := [word for word in words if word not in columns]:
        raise InputError(f"The table has no {'column' if rows else 'count'} for “{absent[0]}”.")


def _words(
    model: Model, typed: TypedText, chosen: str | None, table: PastedCounts | None
) -> Sequence[str]:
    history = typed.tokens
    if history is None:
        history = read_history(typed.text, model.options, typed.starts_sentence)
    words = [*history, chosen] if chosen else list(history)
    if words[-2:] == [END, START]:
        del words[-1]
    words = words[max(sentence_start(words) - 1, 0) :]
    if table and START not in table.rows:
        words = [word for word in words if word != START]
    if words in ([], [START]):
        raise InputError("Click a cell of the matrix, or type a sentence above.")
    assert model.counts
    words = own_spelling(words, model.counts)
    if table and table.bigrams and len(words) == 1:
        raise InputError(f"Type the word that follows “{words[0]}”.")
    if table and table.bigrams:
        check_listed(table, *zip(*pairwise(words), strict=True))
    elif table:
        check_listed(table, (), words)
    return words


def _as_printed(model: Model, explanation: Explanation) -> Explanation:
    """In one formula, if it is a count over a total."""
    if getattr(model, "chained", True) or not (ratio := counted_ratio(model, explanation)):
        return explanation
    top, probability = explanation.steps[0], explanation.probability
    formula = dict(top.arithmetic).get("Formula", "").rpartition(" = ")[0]
    whole = "Formula", " = ".join(filter(None, [formula, ratio, number(probability)]))
    top = replace(top, arithmetic=(whole,), contribution=probability)
    return replace(explanation, steps=(top,))


def _reconstituted(explanation: Explanation) -> Explanation:
    """With the count that its probability stands for."""
    if not (explanation.steps and (total := explanation.steps[0].context_count)):
        return explanation
    probability = explanation.probability
    working = f"{number(probability)} × {total:,} = {number(probability * total)}"
    return replace(explanation, notes=(*explanation.notes, f"Reconstituted count: {working}"))
