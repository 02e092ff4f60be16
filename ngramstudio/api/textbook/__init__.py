"""The tables of the textbooks, from a text or from a pasted table of counts."""

from dataclasses import replace
from typing import Any

from ngramstudio.analysis.prediction.paths import ModelPath, PathKey
from ngramstudio.analysis.textbook.expected_counts import Frequencies, bin_table, expected_table
from ngramstudio.analysis.textbook.matrix import BigramMatrix, chosen_words, fill_matrix
from ngramstudio.analysis.textbook.pasted_counts import PastedCounts, read_pasted
from ngramstudio.analysis.textbook.table_counts import table_counts
from ngramstudio.analysis.textbook.working import check_listed, worked_paths
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.corpus import TextOptions
from ngramstudio.corpus.typed import END, START
from ngramstudio.counts import Counts, TrainingData
from ngramstudio.models import Estimator, Model
from ngramstudio.models.estimators.additive import Adding, Laplace, Lidstone, MaximumLikelihood
from ngramstudio.models.spec import ModelSpec
from ngramstudio.project import Study
from ngramstudio.project.settings.textbook import TextbookSettings, TextbookView

_LEAST_ORDERS = 4  # in the table of bins
_NO_COUNTS = "Paste a table of counts, or open a text."


def pasted(study: Study) -> PastedCounts | None:
    text = study[TextbookSettings].table
    return study.need(ask(read_pasted, text)) if text.strip() else None


def vocabulary_size(study: Study) -> int:
    """V as it is typed, stated in the table, or counted; 0 if a table of Nr leaves it open."""
    settings, table = study[TextbookSettings], pasted(study)
    stated = table.size if table else getattr(study.work.model.estimator, "v", None)
    if given := settings.size or stated:
        return given
    if table and table.n_r:
        return 0
    counts = _unigrams(study)
    with_start = settings.start_in_size and counts.options.marked
    return counts.possible(1) + with_start


def text_options(study: Study) -> TextOptions:
    """How typed words are read."""
    return _training(study).options


def source_query(study: Study) -> Query[str]:
    """What the tables are made from, in words."""
    table, settings = pasted(study), study[TextbookSettings]
    if not table and study.library.empty:
        raise InputError(_NO_COUNTS)
    text = table.summary if table else "With no table here, the open text is counted."
    size = vocabulary_size(study)
    if settings.size or (table and table.size):
        text += f" V = {size:,}, as given."
    elif size:
        text += f" V = {size:,}: {_counted_words(study)}."
    return ask(_said, text)


def matrix_query(study: Study) -> Query[BigramMatrix]:
    table, view = pasted(study), study[TextbookView].matrix
    if table and not table.bigrams:
        raise InputError("The table has no bigrams. Its estimates are under Expected counts.")
    smoothed = view in ("smoothed", "reconstituted")
    model = _smoothed_model(study) if smoothed else _plain_model(study)
    about = _caveats(study) if smoothed else ""
    return ask(_matrix, model, table, study[TextbookSettings].words, view, about)


def paths_query(study: Study) -> Query[list[ModelPath]]:
    """Unsmoothed and smoothed side by side, so that every view of a cell is explained."""
    models: dict[str, tuple[Model, PathKey]] = {"Unsmoothed": (_plain_model(study), ())}
    spec = study.work.model
    if not (spec.file or isinstance(spec.estimator, MaximumLikelihood)):
        model = _smoothed_model(study)
        models[model.title] = model, (study.work.active,)
    selection = study.selection
    return ask(worked_paths, models, selection.typed, selection.word, pasted(study))


def expected_query(study: Study) -> Query[Table[Any]]:
    table, order, method = pasted(study), study.selection.order, study[TextbookView].method
    if method == "bins" and study.library.empty and not (table or study[TextbookSettings].size):
        raise InputError("Give V, the size of the vocabulary.")
    size = vocabulary_size(study)
    if method == "bins":
        if not size:
            raise InputError("Counts of counts do not show the size of the vocabulary. Give V.")
        counts = None if table or study.library.empty else study.counts()
        if counts:
            _check_size(size, counts)
        return ask(bin_table, size, max(order, _LEAST_ORDERS), counts)
    if table and method == "deleted":
        raise InputError("Deleted estimation holds out each half of a text. Clear the table.")
    if table:
        found = ask(Frequencies.of_table, table, order, size)
    elif method in ("held-out", "deleted"):
        _check_size(size, study.counts(1))
        found = ask(Frequencies.of_halves, study.subcorpus, order, size, method == "deleted")
    else:
        _check_size(size, study.counts(1))
        found = ask(Frequencies.of_counts, study.counts(), order, size)
    return ask(
        expected_table, study.need(found, Frequencies), method, study[TextbookSettings].added
    )


def _training(study: Study) -> TrainingData:
    if not (table := pasted(study)):
        if study.library.empty and not study.opening:
            raise InputError(_NO_COUNTS)
        return study.training
    if table.n_r:
        raise InputError("Counts of counts name no words. Their working is under Expected counts.")
    return table_counts(table)


def _unigrams(study: Study) -> Counts:
    training = _training(study)
    return training.index(1) if pasted(study) else study.counts(1)


def _counted_words(study: Study) -> str:
    counts, table = _unigrams(study), pasted(study)
    marks = [START] if study[TextbookSettings].start_in_size and counts.options.marked else []
    if counts.options.marked and (not table or END in table.words):
        marks.append(END)
    return "the different words" + "".join(f" and {mark}" for mark in marks)


def _check_size(size: int, counts: Counts) -> None:
    Laplace(v=size, vocabulary="closed").size(counts)


def why_unsuited(study: Study) -> str:
    """Why the chosen estimator cannot work from the pasted table, if it cannot."""
    table, estimator = pasted(study), study.work.model.estimator
    if not table or isinstance(estimator, Adding | MaximumLikelihood):
        return ""
    if table.unlisted:
        return f"{estimator.title} needs every bigram, and the table has only some."
    return f"{estimator.title} needs a text, not a table." if estimator.needs_text else ""


def _caveats(study: Study) -> str:
    table, given = pasted(study), study[TextbookSettings].size
    notes = [f"{cause} So one is added."] if (cause := why_unsuited(study)) else []
    if table and table.unlisted and not (given or table.size):
        notes.append("That V is only the table’s words: give the V of its corpus.")
    if given and not (cause or isinstance(study.work.model.estimator, Adding)):
        notes.append("A given V serves only Laplace, Jeffreys-Perks and Lidstone.")
    return " ".join(notes)


def _plain_model(study: Study) -> Model:
    return _fitted(study, MaximumLikelihood(), "unsmoothed")


def _smoothed_model(study: Study) -> Model:
    spec = study.work.model
    if spec.file:
        raise InputError(f"{spec.label} is imported, and has no counts. Choose an estimator.")
    estimator = Laplace() if why_unsuited(study) else spec.estimator
    if isinstance(estimator, Lidstone) and estimator.lambda_ is None:
        estimator = replace(estimator, lambda_=study[TextbookSettings].added)
    if isinstance(estimator, Adding):
        estimator = replace(estimator, v=vocabulary_size(study))
    return _fitted(study, estimator, "smoothed")


def _fitted(study: Study, estimator: Estimator, slot: str) -> Model:
    """Of order 2, with a closed vocabulary unless a given V leaves room for unseen words."""
    training, table = _training(study), pasted(study)
    estimator = estimator.as_in_textbooks()
    has_room = study[TextbookSettings].size > _unigrams(study).possible(1)
    if has_room and isinstance(estimator, Adding | MaximumLikelihood):
        estimator = replace(estimator, vocabulary="open")
    spec = ModelSpec(estimator, 1 if table and not table.bigrams else 2)
    return study.need(ask(ModelSpec.fit, spec, training), (TextbookSettings, slot))


def _matrix(
    model: Model, table: PastedCounts | None, typed: str, view: str, about: str, progress: Progress
) -> BigramMatrix:
    assert model.counts
    if table and not typed.strip():
        return fill_matrix(model, table.rows, table.columns, view, about, progress)
    rows = columns = chosen_words(typed, model.counts)
    if table:
        check_listed(table, (), (word for word in columns if word not in table.rows))
        rows = tuple(word for word in rows if word in table.rows)
        columns = tuple(word for word in columns if word in table.columns)
    return fill_matrix(model, rows, columns, view, about, progress)


def _said(text: str, progress: Progress) -> str:
    return text
