"""Every estimator, by the name that users give."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from ngramstudio.base.errors import InputError
from ngramstudio.models.estimator import Estimator
from ngramstudio.models.estimators.kneser_ney import ModifiedKneserNey

DEFAULT_ESTIMATOR = ModifiedKneserNey.name


class _Estimators(Mapping[str, type[Estimator]]):
    """Every command needs the default one. The others load when the first of them is wanted."""

    def __getitem__(self, name: str) -> type[Estimator]:
        return ModifiedKneserNey if name == DEFAULT_ESTIMATOR else _all()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_all())

    def __len__(self) -> int:
        return len(_all())

    def __repr__(self) -> str:
        return repr(_all())


ESTIMATORS = _Estimators()


def make_estimator(name: str, settings: Mapping[str, Any] | None = None) -> Estimator:
    """The estimator of this name, with settings as `--set` takes them."""
    if name not in ESTIMATORS:
        raise InputError(f"There is no estimator {name!r}. Choose from: {', '.join(ESTIMATORS)}.")
    return ESTIMATORS[name]().with_settings(settings or {})


@cache
def _all() -> dict[str, type[Estimator]]:
    from ngramstudio.models.beyond.estimators import FAMILIES, Mixture
    from ngramstudio.models.beyond.zeros_estimator import StructuralZeros
    from ngramstudio.models.estimators.listing import NGRAM_ESTIMATORS
    from ngramstudio.models.syntax.estimators import Syntactic, Tags

    kinds: list[type[Estimator]] = [*NGRAM_ESTIMATORS, *FAMILIES.values()]
    kinds += [Tags, Syntactic, StructuralZeros, Mixture]
    return {kind.name: kind for kind in kinds}
