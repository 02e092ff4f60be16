"""Everything that the user has supplied, as one value.

It is what Save writes, Undo steps through, Discard drops and commands read. Texts and models are
held by their content, never by a path.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from ngramstudio.base.errors import InputError
from ngramstudio.counts.filters import DocumentFilter, still_valid
from ngramstudio.models import Estimator, make_estimator
from ngramstudio.models.spec import ModelSpec
from ngramstudio.project.library import Library
from ngramstudio.project.settings import Settings
from ngramstudio.project.settings.adaptation import AdaptationSettings
from ngramstudio.project.settings.authorship import AuthorshipSettings
from ngramstudio.project.settings.beyond import BeyondSettings
from ngramstudio.project.settings.coding import CodingSettings
from ngramstudio.project.settings.evaluation import EvaluationSettings
from ngramstudio.project.settings.exploration import ExplorationSettings
from ngramstudio.project.settings.stylometry import StylometrySettings
from ngramstudio.project.settings.textbook import TextbookSettings
from ngramstudio.project.settings.trends import TrendSettings
from ngramstudio.project.settings.uses import UsesSettings
from ngramstudio.reading.metadata import Condition, fields_of


@dataclass(frozen=True)
class Work(Settings):
    library: Library = field(default_factory=Library)
    groups: tuple[str, ...] = ()  # the chosen ones; none means all
    models: tuple[ModelSpec, ...] = (ModelSpec(),)
    active: int = 0
    textbook: bool = False  # estimators get a closed vocabulary and plain unigrams
    exploration: ExplorationSettings = ExplorationSettings()
    evaluation: EvaluationSettings = EvaluationSettings()
    authorship: AuthorshipSettings = AuthorshipSettings()
    beyond: BeyondSettings = BeyondSettings()
    uses: UsesSettings = UsesSettings()
    adaptation: AdaptationSettings = AdaptationSettings()
    stylometry: StylometrySettings = StylometrySettings()
    coding: CodingSettings = CodingSettings()
    trends: TrendSettings = TrendSettings()
    where: tuple[Condition, ...] = ()  # what the chosen documents meet
    exercise: TextbookSettings = TextbookSettings()

    @property
    def model(self) -> ModelSpec:
        return self.models[self.active]

    @property
    def filter(self) -> DocumentFilter:
        """The chosen documents."""
        return DocumentFilter(self.groups, where=self.where)

    @property
    def labels(self) -> list[str]:
        """One distinct name for each model."""
        names = [model.label for model in self.models]
        repeats = (names[:place].count(name) for place, name in enumerate(names))
        return [f"{name} ({n + 1})" if n else name for name, n in zip(names, repeats, strict=True)]

    @property
    def sources(self) -> set[str]:
        """The files that any text or model was read from, which no output may replace."""
        files = {model.file.origin for model in self.models if model.file}
        for part in self.parts():
            for value in vars(part).values():
                if isinstance(value, Library):
                    files |= value.sources
        return files - {"", "-"}

    def with_library(self, library: Library) -> Self:
        """After a change to the texts: without the choices that name what is gone."""
        names = {document.name for document in library.documents}
        marks = self.authorship
        return replace(
            self,
            library=library,
            groups=tuple(group for group in self.groups if group in library.groups),
            where=still_valid(self.where, fields_of(library)),
            authorship=replace(
                marks,
                questioned=tuple(name for name in marks.questioned if name in names),
                known=tuple(name for name in marks.known if name in names),
            ),
        )

    def afresh(self, library: Library) -> "Work":
        """New work on other texts. Only the estimators carry over, since they hold no text."""
        if self.textbook:
            return Work(library)
        kept = [model for model in self.models if not model.file] or [ModelSpec()]
        active = kept.index(self.model) if self.model in kept else 0
        return Work(library, models=tuple(replace(m, name="") for m in kept), active=active)

    def with_model(self, **changes: Any) -> Self:
        """With these changes to the active model."""
        models = list(self.models)
        models[self.active] = replace(self.model, **changes)
        return replace(self, models=tuple(models))

    def with_model_options(
        self, estimator: str | None, order: int | None, settings: Mapping[str, Any]
    ) -> Self:
        """With the active model changed as far as a command or a script says.

        An imported one has its own order. It gives way only to an estimator that is named.
        """
        if estimator is None and not settings and (order is None or self.model.file):
            return self
        if estimator is None and self.model.file:
            raise InputError(f"{self.model.label} is already estimated. Name an estimator.")
        work = self.with_added(ModelSpec()) if self.model.file else self
        if estimator is not None:
            work = work.with_estimator(make_estimator(estimator))
        return work.with_model(
            estimator=work.model.estimator.with_settings(settings),
            order=work.model.order if order is None else order,
            name="",
        )

    def with_estimator(self, estimator: Estimator) -> Self:
        return self.with_model(
            estimator=estimator.as_in_textbooks() if self.textbook else estimator
        )

    def with_added(self, model: ModelSpec) -> Self:
        """With one more model, which is the active one."""
        return replace(self, models=(*self.models, model), active=len(self.models))

    def without_model(self) -> Self:
        """Without the active model, unless it is the only one."""
        kept = self.models[: self.active] + self.models[self.active + 1 :]
        if not kept:
            return self
        adaptation = self.adaptation.without_model(self.active)
        active = min(self.active, len(kept) - 1)
        return replace(self, models=kept, active=active, adaptation=adaptation)

    def with_textbook(self, on: bool) -> Self:
        models = tuple(replace(m, estimator=m.estimator.as_in_textbooks(on)) for m in self.models)
        return replace(self, models=models, textbook=on)
