"""Every setting in words, and the command that reproduces a result."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ngramstudio import __version__
from ngramstudio.analysis.evaluation.candidates import Candidate, Recipe, label, write_estimator
from ngramstudio.analysis.evaluation.chance import DRAWS
from ngramstudio.analysis.evaluation.classification import INNER_FOLDS, Classification
from ngramstudio.analysis.evaluation.comparison import Comparison
from ngramstudio.analysis.evaluation.splits import LONGEST_BLOCK, Experiment
from ngramstudio.analysis.evaluation.yardstick import Row
from ngramstudio.analysis.report import Code, Section
from ngramstudio.base.formatting import percent, plural
from ngramstudio.reading import ReadOptions

_BOUNDARIES = {
    "sentences": "Each sentence is wrapped in <s> and </s>",
    "lines": "Each line is wrapped in <s> and </s>",
    "none": "Each document is one stream without markers",
}


@dataclass(frozen=True)
class Origin:
    """Where the texts came from, as a command would name them."""

    train: Sequence[str] = ("CORPUS",)
    test: Sequence[str] = ()
    valid: str = ""
    vocabulary: str = ""
    reading: ReadOptions = field(default_factory=ReadOptions)
    caveat: str = ""  # what the command cannot express


def comparison_methods(comparison: Comparison, origin: Origin) -> Section:
    yardstick = comparison.yardstick
    scoring = (
        f"Perplexity is 2 to the mean of −log₂ p over the {yardstick.tokens:,} test tokens that "
        "every model knows. These are cut into "
        f"{plural(len(yardstick.segments) - 1, 'contiguous segment')}. "
        f"Intervals and paired tests come from a symmetric studentised bootstrap of the segments "
        f"({DRAWS:,} draws, seed {comparison.experiment.split.seed}), and p-values have Holm's "
        "correction. Bits per character cover all tokens, add the spelling of unknown words under "
        f"a Witten-Bell letter trigram, and divide by {yardstick.characters:,} characters."
    )
    if comparison.character_orders:
        scoring += " Character models use modified Kneser-Ney on the same split."
    extra = [word for n in comparison.character_orders for word in ("--character-order", str(n))]
    notes = [_notes(row) for row in comparison.rows if row.notes]
    command = _command("compare", comparison.experiment, comparison.candidates, origin, extra)
    paragraph = " ".join([*_settings(comparison.experiment, comparison.candidates), scoring])
    return Section("Methods", [paragraph, command, origin.caveat, *comparison.refusals, *notes])


def _notes(row: Row) -> str:
    """A note names the order that it concerns, which need not be the model's."""
    notes = (re.sub(r"^Order (\d+):", r"Among its \1-grams:", note) for note in row.notes)
    return f"{label(row.candidate)}. {' '.join(notes)}"


def classification_methods(result: Classification, origin: Origin) -> Section:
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
    paragraph = " ".join([*_settings(result.experiment, result.recipes), scoring])
    command = _command("classify", result.experiment, result.recipes, origin)
    return Section("Methods", [paragraph, command, origin.caveat])


def _settings(experiment: Experiment, candidates: Sequence[Candidate]) -> Iterator[str]:
    fold = experiment.folds[0]
    options, source = fold.test.options, fold.training.stream() if experiment.trained else fold.test
    yield (f"N-gram Studio {__version__} read {plural(len(source.tokens.documents), 'document')}.")
    yield f"Tokens are {options.token_description}. {_BOUNDARIES[options.boundaries]}."
    if experiment.trained:
        yield from _training(experiment)
    else:
        yield f"There is no training text, and there are {fold.test.word_count:,} test tokens."
    orders: dict[str, list[str]] = {}
    for candidate in candidates:
        orders.setdefault(candidate.title, []).append(str(candidate.order))
    listed = "; ".join(f"{title} (order {', '.join(numbers)})" for title, numbers in orders.items())
    yield f"The models, with default settings except those in brackets, are: {listed}."


def _training(experiment: Experiment) -> Iterator[str]:
    split, limit, fold = experiment.split, experiment.limit, experiment.folds[0]
    training = fold.training
    units = (
        f"blocks of up to about {LONGEST_BLOCK:,} tokens"
        if split.unit == "blocks"
        else "whole documents, stratified by group"
    )
    if experiment.separate_test:
        yield f"The test text is {plural(len(fold.test.tokens.documents), 'separate document')}."
    elif split.folds > 1:
        yield (
            f"The text was dealt into {split.folds} folds of {units} (seed {split.seed}), and "
            "each was tested in turn."
        )
    else:
        yield (
            f"The test text is {percent(split.test_share)} of the text, drawn as {units} (seed "
            f"{split.seed})."
        )
    yield (
        f"{'The first fold has' if split.folds > 1 else 'There are'} "
        f"{training.stream().word_count:,} training "
        f"tokens of {plural(int((training.stream().frequencies[2:] > 0).sum()), 'type')}, and "
        f"{fold.test.word_count:,} test tokens."
    )
    if training.valid:
        drawn = f", {percent(split.valid_share)} of the {split.unit}," * bool(split.valid_share)
        yield (
            f"Parameters were tuned on {training.valid.word_count:,} validation tokens{drawn} "
            "that were not counted."
        )
    else:
        yield (
            "Any parameter to tune was tuned on a slice of the training text, which was then "
            "counted again."
        )
    rules = [f"seen fewer than {limit.min_count} times in training"] * (limit.min_count > 1)
    rules += [f"not among the {limit.size} commonest in training"] * (limit.size is not None)
    rules = rules if limit.words is None else [f"outside a list of {len(limit.words):,}"]
    yield f"Words {' or '.join(rules) or 'not seen in training'} are unknown."


def _command(
    name: str,
    experiment: Experiment,
    candidates: Sequence[Candidate],
    origin: Origin,
    extra: Sequence[str] = (),
) -> Code:
    split, limit, options = experiment.split, experiment.limit, experiment.folds[0].test.options
    own = not experiment.separate_test
    words = ["ngramstudio", name, *(("--train", *origin.train) if experiment.trained else ())]
    words += [] if own else ["--test", *(origin.test or ["TEST"])]
    settings = {
        "tokens": options.tokens,
        "boundaries": options.boundaries,
        "encoding": origin.reading.encoding,
        "text-column": origin.reading.text_column,
        "group-column": origin.reading.group_column,
        "split": name == "compare" and split.unit,
        "folds": own and split.folds,
        "test-share": own and split.folds == 1 and split.test_share,
        "valid-share": split.valid_share,
        "valid": origin.valid,
        "seed": str(split.seed),
        "min-count": limit.min_count > 1 and limit.min_count,
        "vocabulary-size": limit.size,
        "vocabulary": origin.vocabulary,
    }
    words += [word for key, value in settings.items() if value for word in (f"--{key}", str(value))]
    words += ["--keep-case"] * (options.case == "keep") + ["--punctuation"] * options.punctuation
    return Code.command([*words, *_models(candidates), *extra])


def _models(candidates: Sequence[Candidate]) -> Iterator[str]:
    recipes = [candidate for candidate in candidates if isinstance(candidate, Recipe)]
    estimators = dict.fromkeys(recipe.estimator for recipe in recipes)
    orders = sorted({recipe.order for recipe in recipes})
    if len(estimators) * len(orders) == len(recipes):
        for estimator in estimators:
            yield from ("--estimator", write_estimator(estimator))
        yield from ("--order", ",".join(map(str, orders))) if orders else ()
    else:
        for recipe in recipes:
            yield from ("--estimator", f"{write_estimator(recipe.estimator)}@{recipe.order}")
    for candidate in candidates:
        yield from () if isinstance(candidate, Recipe) else ("--arpa", candidate.name)
