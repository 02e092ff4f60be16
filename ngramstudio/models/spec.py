"""The one way to say how a model is got."""

from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from ngramstudio.base.attachment import Attachment
from ngramstudio.base.errors import InputError
from ngramstudio.base.lazy import lazy
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.counts import TrainingData
from ngramstudio.counts.index import check_order
from ngramstudio.models.estimator import Estimator
from ngramstudio.models.model import Model
from ngramstudio.models.registry import DEFAULT_ESTIMATOR, make_estimator

_in_use: WeakValueDictionary[Attachment, Model] = WeakValueDictionary()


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
        """A short name, for a list of the user's models."""
        if self.file:
            return self.name or self.file.name
        return self.name or f"{self.estimator.title}, order {self.order}"

    @property
    def source(self) -> str:
        """The estimator or the file, as a command names it."""
        return self.label if self.file else self.estimator.name

    @property
    def settings(self) -> dict[str, str]:
        """Those that differ from the estimator's defaults."""
        return {} if self.file else self.estimator.settings

    @lazy
    def title(self) -> str:
        """All that tells it from other models of its order."""
        if self.name or self.file:
            return self.label
        settings = ", ".join(f"{key}={value}" for key, value in self.settings.items())
        return f"{self.estimator.title} [{settings}]" if settings else self.estimator.title

    @property
    def description(self) -> str:
        """All that tells it from other models."""
        return f"{self.title}, order {self.order}"

    def fit(self, training: TrainingData | None, progress: Progress = SILENT) -> Model:
        """The model. A file needs no corpus, and is not read again while its model is in use."""
        if self.file:
            return _in_use.get(self.file) or _in_use.setdefault(
                self.file, _read(self.file, progress)
            )
        assert training is not None
        progress.report(f"Estimating {self.estimator.title}")
        return self.estimator.fit(training, self.order, progress)


def _read(file: Attachment, progress: Progress) -> Model:
    from ngramstudio.models.saved import open_model

    try:
        return open_model(file.path, progress)
    except InputError as error:
        raise file.reworded(error) from None
