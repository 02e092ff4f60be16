"""What is compared: estimators at their orders, and models that are already made."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.counts import Corpus
from ngramstudio.counts.index import check_order
from ngramstudio.models import ESTIMATORS, Estimator, Model, make_estimator


@dataclass(frozen=True)
class Recipe:
    """A model that is fitted anew on each training text."""

    estimator: Estimator
    order: int

    def __post_init__(self) -> None:
        check_order(self.order)

    @property
    def name(self) -> str:
        return self.estimator.name

    @property
    def settings(self) -> dict[str, str]:
        return self.estimator.settings

    @property
    def title(self) -> str:
        settings = ", ".join(f"{key}={value}" for key, value in self.settings.items())
        return f"{self.estimator.title} [{settings}]" if settings else self.estimator.title

    def fit(self, training: Corpus, progress: Progress = SILENT) -> Model:
        return self.estimator.fit(training, self.order, progress)


@dataclass(frozen=True)
class Given:
    """A finished model, such as an ARPA file. Nobody knows whether it has seen the test text."""

    name: str  # its file, where it has one
    model: Model

    @property
    def settings(self) -> dict[str, str]:
        return {}

    @property
    def title(self) -> str:
        return self.model.title

    @property
    def order(self) -> int:
        return self.model.order

    def fit(self, training: Corpus, progress: Progress = SILENT) -> Model:
        return self.model


Candidate = Recipe | Given


def label(candidate: Candidate) -> str:
    return f"{candidate.title}, order {candidate.order}"


def recipes(
    estimators: Iterable[str | Estimator] = (), orders: Collection[int] = (3,)
) -> list[Recipe]:
    """Each estimator at each order; by default, all the closed-form estimators.

    A name that ends in its own orders, such as `katz@2-3`, takes those instead.
    """
    found = []
    for given in list(estimators) or [n for n, kind in ESTIMATORS.items() if kind.closed_form]:
        own = ""
        if isinstance(given, str):
            name, _, own = given.partition("@")
            given = read_estimator(name)
        found += [Recipe(given, order) for order in read_orders(own) or orders]
    return sorted(dict.fromkeys(found), key=lambda recipe: recipe.order)


def with_setting(given: list[Recipe], name: str, value: str) -> list[Recipe]:
    """Apply a setting to each estimator that has it. At least one must."""
    changed, takers = [], 0
    for recipe in given:
        try:
            recipe.estimator.with_settings({name: value if name == "preset" else "auto"})
        except InputError:
            changed.append(recipe)
        else:
            changed.append(Recipe(recipe.estimator.with_settings({name: value}), recipe.order))
            takers += 1
    if not takers:
        raise InputError(f"No chosen estimator takes {name}={value}. See `ngramstudio estimators`.")
    return list(dict.fromkeys(changed))


def read_estimator(text: str) -> Estimator:
    """A name with any settings after colons, such as `katz:k=5:unigram=mle`."""
    name, *settings = text.split(":")
    return make_estimator(name, dict(setting.partition("=")[::2] for setting in settings))


def write_estimator(estimator: Estimator) -> str:
    return ":".join([estimator.name, *(f"{k}={v}" for k, v in estimator.settings.items())])


def read_orders(text: str) -> list[int]:
    """Orders and ranges of them, such as `1-3, 5`."""
    orders: set[int] = set()
    for part in text.replace("–", "-").replace(",", " ").split():
        low, high = part.split("-", 1) if "-" in part else (part, part)
        if not (low.isdecimal() and high.isdecimal() and len(part) < 9 and int(low) <= int(high)):
            raise InputError(f"Give orders such as 3 or 1-5, not {part!r}.")
        check_order(int(low))
        check_order(int(high))
        orders.update(range(int(low), int(high) + 1))
    return sorted(orders)
