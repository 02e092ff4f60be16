"""The two models that a piece of work merges and compares, and the text that they are judged on."""

from dataclasses import replace

from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.base.query import ask
from ngramstudio.corpus import Stream, TextOptions
from ngramstudio.counts import Corpus, DocumentFilter
from ngramstudio.models import Model
from ngramstudio.models.interpolated import Interpolated
from ngramstudio.models.spec import ModelSpec
from ngramstudio.project import Library, Study
from ngramstudio.project.settings.adaptation import AdaptationSettings, ModelOrigin
from ngramstudio.reading import Document
from ngramstudio.reading.names import numbered_apart

OTHER_TEXTS = ModelOrigin("texts")
_MOST_GROUPS = 200  # that are offered


def offered(study: Study) -> dict[ModelOrigin, str]:
    """Whatever could be one of the two, with its name."""
    work, texts = study.work, study[AdaptationSettings].texts
    names = {
        ModelOrigin("model", place): label
        for place, label in enumerate(work.labels)
        if work.models[place].file or not work.library.empty
    }
    if texts:
        names[OTHER_TEXTS] = texts.title
    if len(work.library.groups) > 1:
        for group in work.library.groups[:_MOST_GROUPS]:
            names[ModelOrigin("group", group)] = f"Group {group}" if group else "No group"
    return dict(zip(names, numbered_apart(names.values()), strict=True))


def chosen(study: Study) -> list[ModelOrigin]:
    """The two, or fewer if there are no more. A choice that is gone gives way to the default."""
    settings, on_offer = study[AdaptationSettings], offered(study)
    groups = [origin for origin in on_offer if origin.kind == "group"]
    spare = groups if groups and len(on_offer) - len(groups) < 2 else list(on_offer)
    spare = [origin for origin in spare if origin not in (settings.first, settings.second)]
    pair = []
    for origin in settings.first, settings.second:
        if origin in on_offer:
            pair.append(origin)
        elif spare:
            pair.append(spare.pop(0))
    return pair


def pair(study: Study) -> Interpolated:
    """The two with equal weights. It does not change when the weight does."""
    origins, names = chosen(study), offered(study)
    if len(set(origins)) < 2:
        raise InputError(
            "Choose two models as A and B in the Merge panel: your own, model files, groups or "
            "other texts."
        )
    models = {names[origin]: _model(study, origin, origins) for origin in origins}
    return study.need(ask(_joined, models))


def mixture(study: Study) -> Interpolated:
    """The two with the work's weights."""
    weight = study[AdaptationSettings].weight
    return pair(study).weighted((weight, 1 - weight))


def validation_text(study: Study, options: TextOptions) -> Stream | None:
    """The text that was chosen for this or, failing that, for tuning the corpus's models."""
    own = study[AdaptationSettings].validation
    documents = own.texts() if own else study.library.valid
    if not documents:
        return None
    return study.need(ask(_tokenised, documents, options), (_tokenised, options))


def _model(study: Study, origin: ModelOrigin, origins: list[ModelOrigin]) -> Model:
    if origin.kind == "model":
        return study.model_at(int(origin.key))
    estimated = (spec for spec in (study.work.model, *study.work.models) if not spec.file)
    spec = replace(next(estimated, ModelSpec()), name="")
    if origin.kind == "group":
        slot = _of_group, origins.index(origin)
        part = DocumentFilter((str(origin.key),), where=study.work.where)
        return study.need(ask(_of_group, study.corpus, part, spec), slot)
    (other,) = (each for each in origins if each != origin)
    options = _model(study, other, origins).options
    return study.need(ask(_of_texts, study[AdaptationSettings].texts, options, spec))


def _of_group(corpus: Corpus, part: DocumentFilter, spec: ModelSpec, progress: Progress) -> Model:
    return spec.fit(corpus.where(part, progress), progress)


def _of_texts(texts: Library, options: TextOptions, spec: ModelSpec, progress: Progress) -> Model:
    """They are read as the other model reads text."""
    training = replace(texts, options=options).load(progress, order=spec.order)
    order = spec.order if training.has_text else min(spec.order, training.counted_order)
    return replace(spec, order=order).fit(training, progress)


def _joined(models: dict[str, Model], progress: Progress) -> Interpolated:
    joined = Interpolated.of(models, progress)
    joined.vocabulary.starting_with("")  # or the first keystroke would wait for it
    return joined


def _tokenised(documents: tuple[Document, ...], options: TextOptions, progress: Progress) -> Stream:
    return Stream.from_documents(documents, options, progress)
