"""Every setting of an evaluation, in words."""

import re
from collections.abc import Iterator, Sequence

from ngramstudio import __version__
from ngramstudio.analysis.evaluation.chance import DRAWS
from ngramstudio.analysis.evaluation.classification import INNER_FOLDS, Classification
from ngramstudio.analysis.evaluation.comparison import Comparison
from ngramstudio.analysis.evaluation.measurement import Measurement
from ngramstudio.analysis.evaluation.splits import Experiment, Fold
from ngramstudio.analysis.evaluation.units import LONGEST_BLOCK
from ngramstudio.base.arrays import distinct
from ngramstudio.base.formatting import percent, plural
from ngramstudio.models.spec import ModelSpec

_MOST_NAMED = 12  # groups
_BOUNDARIES = {
    "sentences": "Each sentence is wrapped in <s> and </s>",
    "lines": "Each line is wrapped in <s> and </s>",
    "none": "Each document is one stream without markers",
}
_UNITS = {
    "works": "A work is a document, or those marked as its parts. Works are stratified by group.",
    "documents": "Documents are stratified by group.",
    "blocks": f"A block has up to about {LONGEST_BLOCK:,} tokens.",
}


def comparison_methods(comparison: Comparison) -> list[str]:
    """A paragraph, then one for each model that was refused or has notes."""
    common = comparison.common
    scoring = (
        f"Perplexity is 2 to the mean of −log₂ p over the {common.tokens:,} test tokens that "
        "every model knows. These are cut into "
        f"{plural(len(common.segments) - 1, 'contiguous segment')}. "
        f"Intervals and paired tests come from a symmetric studentised bootstrap of the segments "
        f"({DRAWS:,} draws, seed {comparison.experiment.split.seed}), and p-values have Holm's "
        "correction. Bits per character cover all tokens, add the spelling of unknown words under "
        f"a Witten-Bell letter trigram, and divide by {common.characters:,} characters."
    )
    if comparison.character_orders:
        scoring += " Character models use modified Kneser-Ney on the same split."
    paragraph = " ".join([*_settings(comparison.experiment, comparison.specs), scoring])
    notes = [_notes(row) for row in comparison.rows if row.notes]
    return [paragraph, *comparison.refusals, *notes]


def _notes(row: Measurement) -> str:
    """A note names the order that it concerns, which need not be the model's."""
    notes = (re.sub(r"^Order (\d+):", r"Among its \1-grams:", note) for note in row.notes)
    return f"{row.spec.description}. {' '.join(notes)}"


def classification_methods(result: Classification) -> str:
    scoring = (
        "Each group has one model, over the vocabulary of all the training text. "
        "A document goes to the class with the largest P(class) P(document | class), "
        "where P(class) is its share of the training documents and unknown words are left out. "
        "Precision, recall and F1 are means over the classes. "
        "Intervals are Wilson's; tests are McNemar's exact test with Holm's correction."
    )
    if result.ranked[0].chosen:
        scoring += (
            " The first row takes, in each fold, the model that is most accurate in a "
            f"{INNER_FOLDS}-fold cross-validation of its training text."
        )
    return " ".join([*_settings(result.experiment, result.specs), scoring])


def _settings(experiment: Experiment, specs: Sequence[ModelSpec]) -> Iterator[str]:
    fold = experiment.folds[0]
    options = fold.test.options
    yield f"N-gram Studio {__version__} used {_documents(fold)}."
    yield f"Tokens are {options.token_description}. {_BOUNDARIES[options.boundaries]}."
    if experiment.trained:
        yield from _training(experiment)
    else:
        yield f"There is no training text, and there are {fold.test.word_count:,} test tokens."
    orders: dict[str, list[str]] = {}
    for spec in specs:
        orders.setdefault(spec.title, []).append(str(spec.order))
    listed = "; ".join(f"{title} (order {', '.join(numbers)})" for title, numbers in orders.items())
    yield f"The models, with default settings except those in brackets, are: {listed}."


def _documents(fold: Fold) -> str:
    """Not those of groups that were left out."""
    streams = filter(None, [fold.training.stream(), fold.training.valid, fold.test])
    used = {s.tokens.documents[n] for s in streams for n in distinct(s.segment_documents).tolist()}
    groups = sorted({document.group for document in used} - {""})
    if 0 < len(groups) <= _MOST_NAMED:
        noun = "groups" if len(groups) > 1 else "group"
        return f"{plural(len(used), 'document')}, of the {noun} {', '.join(groups)}"
    return plural(len(used), "document")


def _training(experiment: Experiment) -> Iterator[str]:
    split, limit, fold = experiment.split, experiment.limit, experiment.folds[0]
    training = fold.training
    yield experiment.description
    if not experiment.separate_test:
        yield f"{_UNITS[split.unit]} The split has seed {split.seed}."
    yield (
        f"{'The first fold has' if split.folds > 1 else 'There are'} "
        f"{training.stream().word_count:,} training "
        f"tokens of {plural(int((training.stream().frequencies[2:] > 0).sum()), 'type')}, and "
        f"{fold.test.word_count:,} test tokens."
    )
    if training.valid:
        drawn = f", {percent(split.valid_share)} of the {split.unit}," if split.valid_share else ""
        yield (
            f"Parameters were tuned on {training.valid.word_count:,} validation tokens{drawn} "
            "that were not counted."
        )
    else:
        yield (
            "Any parameter to tune was tuned on a slice of the training text, which was then "
            "counted again."
        )
    rules = []
    if limit.min_count > 1:
        rules.append(f"seen fewer than {limit.min_count} times in training")
    if limit.size is not None:
        rules.append(f"not among the {limit.size} commonest in training")
    if limit.words is not None:
        rules = [f"outside a list of {len(limit.words):,}"]
    yield f"Words {' or '.join(rules) or 'not seen in training'} are unknown."
