"""The one way to say how a model is got."""

from dataclasses import dataclass, field
from typing import Any, cast

from ngramstudio.base.attachment import Attachment
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.counts import TrainingData
from ngramstudio.counts.index import check_order
from ngramstudio.models.estimator import Estimator
from ngramstudio.models.model import Model
from ngramstudio.models.registry import DEFAULT_ESTIMATOR, make_estimator


@dataclass(frozen=True)
class ModelSpec:
    """By an estimator from a corpus or, if there is a `file`, by reading that."""

    estimator: Estimator = field(default_factory=lambda: make_estimator(DEFAULT_ESTIMATOR))
    order: int = 3
    name: str = ""  # given by the user
    file: Attachment | None = None

    def __post_init__(self) -> None:
        check_order(self.order)

    @property
    def label(self) -> str:
        if self.file:
            return self.name or self.file.name
        return self.name or f"{self.estimator.title}, order {self.order}"

    def fit(self, training: TrainingData | None, progress: Progress = SILENT) -> Model:
        """The model. One that comes from a file needs no corpus."""
        if self.file:
            from ngramstudio.models.arpa import read_arpa

            try:
                return read_arpa(self.file.path, progress)
            except InputError as error:
                raise self.file.reworded(error) from None
        assert training is not None
        progress.report(f"Estimating {self.estimator.title}")
        return self.estimator.fit(cast(Any, training), self.order, progress)
