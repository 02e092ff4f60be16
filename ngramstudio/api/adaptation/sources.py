"""Models from any mix of model files, corpora and models, all reading text alike."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self

from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import TextOptions
from ngramstudio.counts import Corpus
from ngramstudio.models import Model
from ngramstudio.models.saved import is_model_file, open_model
from ngramstudio.project.project import Project, Studied
from ngramstudio.reading.names import numbered_apart

Modelled = Model | Studied
Several = Iterable[Modelled] | Mapping[str, Modelled]
_MODEL_NAME = re.compile(r"\.(arpa|lm|klm|binary)(\.(gz|bz2|xz|zst))?$", re.IGNORECASE)


def names_a_model(source: object) -> bool:
    """By its content or its name, so that a damaged model is never counted as text."""
    if not isinstance(source, str | Path) or Path(source).is_dir():
        return False
    return bool(_MODEL_NAME.search(str(source))) or is_model_file(source)


def opened(source: Modelled, progress: Progress = SILENT) -> Modelled:
    """The path of a model file as its model, and anything else as it is."""
    if isinstance(source, str | Path) and names_a_model(source):
        return open_model(source, progress)
    return source


def models_of(sources: Several, progress: Progress = SILENT) -> dict[str, Model]:
    """By name. Texts that are not tokenised yet are read as the first of the others reads text."""
    given = sources.values() if isinstance(sources, Mapping) else sources
    parts = [_Part.of(opened(source, progress), progress) for source in given]
    options = min(parts, key=_Part.precedence).options
    models = [part.model(options) for part in parts]
    names = sources if isinstance(sources, Mapping) else [part.name for part in parts]
    return dict(zip(numbered_apart(names), models, strict=True))


class _Part(NamedTuple):
    name: str
    project: Project
    raw: bool  # it is text, and may still be tokenised in any way

    @classmethod
    def of(cls, source: Modelled, progress: Progress) -> Self:
        project = Project.of(source, progress)
        has_text = bool(project.library.documents)
        raw = has_text and not (project.path or isinstance(source, Corpus))
        return cls(project.library.title or project.model.title, project, raw)

    @property
    def options(self) -> TextOptions:
        return self.project.library.options if self.raw else self.project.model.options

    def precedence(self) -> tuple[bool, bool]:
        """Among texts, one that is tokenised already has its way."""
        return self.raw, self.raw and not self.options.tokeniser.as_written

    def model(self, options: TextOptions) -> Model:
        project = self.project
        if self.raw and options != self.options:
            library = replace(project.library, options=options)
            project = project.with_work(replace(project.work, library=library))
        return project.model
