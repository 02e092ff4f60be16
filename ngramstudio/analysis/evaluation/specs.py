"""What is compared: estimators at their orders, and imported models."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.counts.index import check_order
from ngramstudio.models import ESTIMATORS, Estimator, Model, make_estimator
from ngramstudio.models.spec import ModelSpec
from ngramstudio.reading.names import numbered_apart

CLOSED_FORM = tuple(name for name, kind in ESTIMATORS.items() if kind.closed_form)


def recipes(
    estimators: Iterable[str | Estimator] = (), orders: Collection[int] = (3,)
) -> list[ModelSpec]:
    """Each estimator at each order; by default, all the closed-form estimators.

    A name that ends in its own orders, such as `katz@2-3`, takes those instead.
    """
    found = []
    for given in list(estimators) or CLOSED_FORM:
        own = ""
        if isinstance(given, str):
            name, _, own = given.partition("@")
            given = read_estimator(name)
        found += [ModelSpec(given, order) for order in read_orders(own) or orders]
    return sorted(dict.fromkeys(found), key=lambda spec: spec.order)


def with_setting(specs: Sequence[ModelSpec], name: str, value: str) -> list[ModelSpec]:
    """Apply a setting to each estimator that has it. At least one must."""
    takers = [spec for spec in specs if _takes(spec, name, value)]
    if not takers:
        raise InputError(f"No chosen estimator takes {name}={value}. See `ngramstudio estimators`.")
    changed = {s: replace(s, estimator=s.estimator.with_settings({name: value})) for s in takers}
    return list(dict.fromkeys(changed.get(spec, spec) for spec in specs))


def _takes(spec: ModelSpec, name: str, value: str) -> bool:
    try:
        spec.estimator.with_settings({name: value if name == "preset" else "auto"})
    except InputError:
        return False
    return not spec.file


def read_files(
    specs: Sequence[ModelSpec], progress: Progress = SILENT
) -> dict[ModelSpec, Model | None]:
    """The specs, with each file's model. A file's spec gets its order, and a name of its own."""
    names = numbered_apart(spec.label for spec in specs if spec.file)
    found: dict[ModelSpec, Model | None] = {}
    for spec in specs:
        if spec.file:
            model = spec.fit(None, progress)
            found[replace(spec, order=model.order, name=next(names))] = model
        else:
            found[spec] = None
    return found


def read_estimator(text: str) -> Estimator:
    """A name with any settings after colons, such as `katz:k=5:unigram=mle`."""
    name, *settings = text.split(":")
    return make_estimator(name, dict(setting.partition("=")[::2] for setting in settings))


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
