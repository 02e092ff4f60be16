"""Which two models are merged and compared, and what is shown of them."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from ngramstudio.project.library import Library
from ngramstudio.project.settings import Settings

DifferenceView = Literal["contexts", "farthest", "orders", "first", "second"]


@dataclass(frozen=True)
class ModelOrigin:
    """One of the work's models, or a model of one group, or one of the other texts."""

    kind: Literal["model", "group", "texts"]
    key: int | str = 0  # a model's place, or a group's name


@dataclass(frozen=True)
class AdaptationSettings(Settings):
    first: ModelOrigin | None = None  # by default, the first two that are on offer
    second: ModelOrigin | None = None
    weight: float = 0.5  # of the first
    texts: Library | None = None
    validation: Library | None = None  # by default the corpus's

    def without_model(self, place: int) -> Self:
        """Once the model in this place is gone, and the later ones have moved up."""

        def moved(origin: ModelOrigin | None) -> ModelOrigin | None:
            if not origin or origin.kind != "model" or int(origin.key) < place:
                return origin
            return None if origin.key == place else ModelOrigin("model", int(origin.key) - 1)

        return replace(self, first=moved(self.first), second=moved(self.second))


@dataclass(frozen=True)
class AdaptationView(Settings):
    difference: DifferenceView = "contexts"
    order: int = 1  # of the n-grams that only one model lists
    weights_as_table: bool = False
    sizes_as_table: bool = False
    size: int = 0  # that is marked, and offered for export; 0 is the whole model
