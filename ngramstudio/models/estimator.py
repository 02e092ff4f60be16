"""What an estimator is: a frozen set of parameters that knows how to fit a model."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, NamedTuple, Self

from ngramstudio.base.errors import InputError
from ngramstudio.base.parallel import parallel_map
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import UNK
from ngramstudio.counts import Counts, CountTable, TrainingData
from ngramstudio.models.applied_rule import Level
from ngramstudio.models.model import Model, Repair
from ngramstudio.models.parameters import Parameter, parameter, write
from ngramstudio.models.rules import Reserve, Rule
from ngramstudio.models.smoothed import SmoothedModel

CONTINUATION = "continuation count"
NO_PRESET = "none"


class Help(NamedTuple):
    formula: str
    works: str
    fails: str


@dataclass(frozen=True)
class Estimator(ABC):
    name: ClassVar[str]
    title: ClassVar[str]
    help: ClassVar[Help]
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    closed_form: ClassVar[bool] = True  # fitting takes no time once the counts exist

    def __post_init__(self) -> None:
        for key, description in self.parameters().items():
            if (value := getattr(self, key)) is not None:
                object.__setattr__(self, key, description.read(key.rstrip("_"), value))

    @abstractmethod
    def fit(self, training: TrainingData, order: int, progress: Progress = SILENT) -> Model: ...

    @classmethod
    def parameters(cls) -> dict[str, Parameter]:
        """By field name, its own first. Users write `lambda` for the field `lambda_`."""
        listed = sorted(fields(cls), key=lambda f: f.kw_only is True)
        return {f.name: f.metadata["parameter"] for f in listed}

    @property
    def needs_text(self) -> bool:
        """Whether fitting takes more than the counts."""
        return not self.closed_form

    @property
    def settings(self) -> dict[str, str]:
        """What differs from the defaults, as `with_settings` and `--set` take it."""
        changed = (f.name for f in fields(self) if getattr(self, f.name) != f.default)
        return {key.rstrip("_"): write(getattr(self, key)) for key in changed}

    @property
    def preset(self) -> str:
        """The one whose settings are all in force."""
        in_force = (name for name in self.presets if self.with_settings({"preset": name}) == self)
        return next(in_force, NO_PRESET)

    @classmethod
    def setting_help(cls) -> dict[str, str]:
        """By the name that users write: its choices or its default, and what it does."""
        texts = {"preset": " | ".join(cls.presets)} if cls.presets else {}
        for key, description in cls.parameters().items():
            default = "auto" if getattr(cls, key) is None else write(getattr(cls, key))
            values = " | ".join(description.choices) or default
            texts[key.rstrip("_")] = f"{values}. {description.help}"
        return texts

    def as_in_textbooks(self, on: bool = True) -> Self:
        """With a closed vocabulary and plain unigrams, as far as it has those settings."""
        wanted = {"vocabulary": "closed", "unigram": "mle"}
        return self.with_settings(
            {k: v if on else None for k, v in wanted.items() if k in self.parameters()}
        )

    def with_settings(self, settings: Mapping[str, Any]) -> Self:
        """A preset applies first, so that other settings override it. "auto" is the default."""
        given = {name.strip().lower().replace("-", "_"): value for name, value in settings.items()}
        changes: dict[str, Any] = {}
        if self.presets and "preset" in given:
            choices = Parameter("", "", choices=tuple(self.presets))
            changes |= self.presets[choices.read("preset", given.pop("preset"))]
        parameters = self.parameters()
        keys = {n: key for key, p in parameters.items() for n in (*p.aliases, key.rstrip("_"), key)}
        for name, value in given.items():
            if name not in keys:
                known = [key.rstrip("_") for key in parameters] + ["preset"] * bool(self.presets)
                raise InputError(
                    f"{self.name} has no setting {name!r}. It has: {', '.join(known)}."
                )
            default = getattr(type(self), keys[name])
            changes[keys[name]] = default if value in ("auto", None) else value
        return replace(self, **changes)


@dataclass(frozen=True)
class Smoother(Estimator):
    """An estimator that is one rule for each order."""

    continuation: ClassVar[bool] = False  # lower orders use continuation counts
    chained: ClassVar[bool] = True  # an order passes its reserve to the next, not to the uniform

    vocabulary: str = parameter(
        "open",
        "Vocabulary",
        "Open: unknown words are scored as <unk>. Closed: they are left out, as in textbooks.",
        choices=("open", "closed"),
        shared=True,
    )

    @abstractmethod
    def rule(self, table: CountTable, size: int) -> Rule:
        """The rule for one order, given its counts and the size of the vocabulary."""

    def fit(self, training: TrainingData, order: int, progress: Progress = SILENT) -> Model:
        return self.model(training.index(order, progress), order)

    def model(self, counts: Counts, order: int, *notes: str) -> SmoothedModel:
        """The model of these counts, with the parameters as they stand."""
        size = self.size(counts)

        def level(n: int) -> Level:
            table = counts.table(n, self.continuation and n < order)
            plain = n == 1 and getattr(self, "unigram", "") == "mle"
            rule = Reserve() if plain else self.rule(table, size)
            return Level(table, rule, CONTINUATION * table.continuation)

        return self.assemble(counts, parallel_map(level, range(1, order + 1)), *notes)

    def assemble(self, counts: Counts, levels: list[Level], *notes: str) -> SmoothedModel:
        fallbacks = (f"Order {t.order}: {note}" for t, rule, _ in levels for note in rule.notes)
        if self.vocabulary == "closed" and counts.counts[1][UNK]:
            notes += ("The training text has <unk>, so unknown words are still scored as that.",)
        return SmoothedModel(
            title=self.title,
            order=len(levels),
            vocabulary=counts.vocabulary,
            trie=counts,
            counts=counts,
            options=counts.options,
            predictable=counts.predictable(self.vocabulary == "closed"),
            uniform=1 / self.size(counts),
            chained=self.chained,
            notes=(*notes, *fallbacks),
            repairs=tuple(map(Repair, counts.notes)),
            levels=tuple(levels),
        )

    def size(self, counts: Counts) -> int:
        """V, the number of words that can be predicted."""
        return int(counts.predictable(self.vocabulary == "closed").sum())


@dataclass(frozen=True)
class Recursive(Smoother):
    """A smoother in which each order leans on the one below."""

    unigram: str = parameter(
        "smoothed",
        "Unigrams",
        "mle ends the recursion at plain relative frequencies, so unknown words get nothing.",
        choices=("smoothed", "mle"),
        shared=True,
    )


@dataclass(frozen=True)
class Discounting(Recursive):
    """A smoother that has both an interpolated and a back-off form."""

    mode: str = parameter(
        "interpolated",
        "Lower orders",
        "Interpolated: all words get a share from below. Back-off: only the unseen ones do.",
        choices=("interpolated", "backoff"),
        shared=True,
    )

    def backs_off(self, table: CountTable) -> bool:
        # Unigrams always interpolate, or <unk> alone would get their whole reserve.
        return self.mode == "backoff" and table.order > 1
