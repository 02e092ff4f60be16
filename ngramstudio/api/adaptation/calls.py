"""What `import ngramstudio` offers, and the queries behind it that the window shares."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ngramstudio.analysis.adaptation.differences import ModelDifference
from ngramstudio.analysis.adaptation.sizes import SizePoint, trace_sizes
from ngramstudio.analysis.adaptation.weights import WeightFit
from ngramstudio.api.adaptation import pair
from ngramstudio.api.adaptation.sources import Modelled, Several, models_of, opened
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.query import Query, ask
from ngramstudio.base.table import Table
from ngramstudio.corpus import Stream
from ngramstudio.counts import TrainingData
from ngramstudio.models.arpa.merging import MergedModel, merged
from ngramstudio.models.interpolated import Interpolated, checked_weights
from ngramstudio.models.spec import ModelSpec
from ngramstudio.project import Study
from ngramstudio.project.file import is_project
from ngramstudio.project.project import Project
from ngramstudio.project.settings.adaptation import AdaptationSettings
from ngramstudio.project.sources import Sources, gather


def interpolate(
    models: Several | Project | str | Path,
    weights: Sequence[float] | None = None,
    valid: Sources | None = None,
    *,
    progress: Progress = SILENT,
) -> Interpolated:
    """A model that adds up the others token by token, and explains each one's share.

    Each may be a model, a model file, a corpus or a project; a mapping gives them names. One
    project alone stands for its two models and its weight. Otherwise the weights are equal,
    unless they are given or fitted on the text `valid`. A model of weight 0 is left out.
    """
    if weights is not None and valid is not None:
        raise InputError("Give either weights or a validation text to fit them on, not both.")
    mixture = _mixture(models, progress)
    if valid is not None:
        weights = _fit(mixture, valid, progress).weights
    if weights is None:
        return mixture
    shares = checked_weights(weights, len(mixture.models))
    if not all(shares):
        used = zip(mixture.models.items(), shares, strict=True)
        mixture = Interpolated.of(dict(named for named, share in used if share), progress)
    return mixture.weighted(tuple(filter(None, shares)))


def merge(
    models: Several | Project | str | Path,
    weights: Sequence[float] | None = None,
    valid: Sources | None = None,
    *,
    progress: Progress = SILENT,
) -> MergedModel:
    """What `interpolate` gives, as one back-off model that can be pruned and written."""
    return merged(interpolate(models, weights, valid, progress=progress), progress)


def fit_weights(
    models: Several | Project | str | Path, valid: Sources, *, progress: Progress = SILENT
) -> WeightFit:
    """The best weights for a text, and its perplexity against the first model's weight."""
    return _fit(_mixture(models, progress), valid, progress)


def compare_models(
    first: Modelled, second: Modelled | None = None, *, progress: Progress = SILENT
) -> ModelDifference:
    """Where two models' words, n-grams and expectations differ. A project brings both."""
    models = first if second is None else [first, second]
    return ModelDifference.of(_mixture(models, progress), progress)


def size_curve(
    model: Modelled,
    test: Sources | None = None,
    sizes: Sequence[int] = (),
    *,
    progress: Progress = SILENT,
) -> Table[SizePoint]:
    """The perplexity of a text under the model, pruned to each size; by default, to ten.

    Without `test` it is the validation text or, failing that, a slice that is held out.
    """
    project = Project.of(opened(model, progress), progress)
    if test is not None:
        project = project.with_settings(AdaptationSettings, validation=gather(test, None, progress))
    return project.need(sizes_query(project, tuple(sizes)))


def weights_query(study: Study) -> Query[WeightFit]:
    models = pair.pair(study)
    if (text := pair.validation_text(study, models.options)) is None:
        raise InputError("Choose a validation text to see which weight is best.")
    return ask(_weight_curve, models, text)


def difference_of(study: Study) -> ModelDifference:
    return study.need(ask(ModelDifference.of, pair.pair(study)))


def sizes_query(study: Study, sizes: tuple[int, ...] = ()) -> Query[Table[SizePoint]]:
    """Of the active model."""
    model = study.model
    if (text := pair.validation_text(study, model.options)) is not None:
        return ask(trace_sizes, model, text, sizes)
    if study.work.model.file or not study.library.documents:
        raise InputError("Choose a validation text, on which to measure each size's perplexity.")
    return ask(_held_out_sizes, replace(study.work.model, name=""), study.training, sizes)


def _weight_curve(models: Interpolated, text: Stream, progress: Progress) -> WeightFit:
    fit = WeightFit.of(models, text, progress)
    fit.table()  # here, and not on the window's thread
    return fit


def _held_out_sizes(
    spec: ModelSpec, training: TrainingData, sizes: tuple[int, ...], progress: Progress
) -> Iterator[Table[SizePoint]]:
    if not (parts := training.validation):
        raise InputError("There is too little text to hold any out. Choose a validation text.")
    for table in trace_sizes(spec.fit(parts[0], progress), parts[1], sizes, progress):
        caption = f"{table.caption.removesuffix('.')}, which were held out of its training."
        yield Table(SizePoint, table.rows, caption)


def _mixture(models: Several | Modelled, progress: Progress) -> Interpolated:
    if isinstance(models, Project) or (isinstance(models, str | Path) and is_project(models)):
        return pair.mixture(Project.of(models, progress))
    several = models if isinstance(models, Mapping) else _listed(models)
    if len(several) < 2:
        raise InputError("Give at least two models, or one project that has two.")
    return Interpolated.of(models_of(several, progress), progress)


def _listed(models: object) -> list[Modelled]:
    return list(models) if isinstance(models, Iterable) and not isinstance(models, str) else []


def _fit(mixture: Interpolated, valid: Sources, progress: Progress) -> WeightFit:
    texts = gather(valid, None, progress).texts()
    return WeightFit.of(mixture, Stream.from_documents(texts, mixture.options, progress), progress)
