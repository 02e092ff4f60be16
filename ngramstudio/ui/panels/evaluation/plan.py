"""What the user has asked to be compared, kept in the session's settings."""

from dataclasses import asdict, dataclass, replace
from typing import Any, Self
from zlib import crc32

from ngramstudio.analysis.evaluation import Candidate, Experiment, Given, Recipe, Split, recipes
from ngramstudio.analysis.evaluation.candidates import label, read_orders
from ngramstudio.analysis.evaluation.classification import DEFAULT_SPLIT
from ngramstudio.base.errors import InputError
from ngramstudio.base.progress import Progress
from ngramstudio.corpus import Stream, VocabularyLimit
from ngramstudio.counts import Corpus
from ngramstudio.models import DEFAULT_ESTIMATOR, Model
from ngramstudio.reading import read
from ngramstudio.ui.results import ask
from ngramstudio.ui.session import Session

_QUICK = 30_000_000  # words × models that are compared without being asked


@dataclass(frozen=True)
class Plan:
    key: str  # of its setting
    verb: str  # on its start button
    estimators: tuple[str, ...]
    orders: str = "1-3"
    own: bool = True  # the models at the top of the window too
    character_orders: str = ""
    unit: str = "blocks"
    folded: bool = False
    files: tuple[str, ...] = ()  # test files, instead of a split
    test_percent: int = 10
    valid_percent: int = 0
    folds: int = DEFAULT_SPLIT.folds
    seed: int = 0
    started: int = 0  # the ticket of the last long run that was asked for

    def saved(self, session: Session) -> Self:
        """This default, with the user's changes."""
        changes = {k: v for k, v in session.setting(self.key, {}).items() if k in vars(self)}
        tuples: dict[str, Any] = {k: tuple(v) for k, v in changes.items() if isinstance(v, list)}
        return replace(self, **changes | tuples)

    def change(self, session: Session, gesture: str | None = None, **changes: Any) -> None:
        session.set_setting(self.key, session.setting(self.key, {}) | changes, gesture)

    @property
    def split(self) -> Split:
        folds = self.folds if self.folded and not self.files else 1
        return Split(self.unit, self.test_percent / 100, self.valid_percent / 100, folds, self.seed)

    def candidates(self, session: Session) -> tuple[Candidate, ...]:
        if alone := imported_alone(session):
            return alone
        found: list[Candidate] = []
        for place, spec in enumerate(session.selection.models if self.own else ()):
            if spec.arpa:
                found.append(Given(spec.arpa, session.model_at(place)))
            else:
                found.append(Recipe(spec.estimator, spec.order))
        found += recipes(self.estimators, read_orders(self.orders)) if self.estimators else ()
        if not found:
            raise InputError("Choose at least one estimator, and orders such as 1-3.")
        return tuple(dict.fromkeys(found))

    def ticket(self, session: Session) -> int:
        """0 if the work is quick enough to start by itself. It changes whenever the work does."""
        if imported_alone(session):
            return 0
        candidates, words = self.candidates(session), session.stream.word_count
        slow = any(isinstance(c, Recipe) and not c.estimator.closed_form for c in candidates)
        models = len(candidates) + 10 * len(read_orders(self.character_orders))
        if not slow and words * models * self.split.folds < _QUICK:
            return 0
        work = asdict(replace(self, started=0)), words, list(map(label, candidates))
        return crc32(ascii(work).encode()) + 1

    def waiting(self, session: Session) -> bool:
        return self.ticket(session) not in (0, self.started)

    def experiment(self, session: Session) -> Experiment:
        if alone := imported_alone(session):
            if not self.files:
                raise InputError("There is no corpus to split. Choose Test on › files… above.")
            return session.need(ask(_test_alone, alone[0].model, self.files, self.seed))
        if self.waiting(session):
            raise InputError(f"This may take a while. Press {self.verb} to start.")
        texts = session.corpus, session.selection.groups, session.library.limit
        return session.need(ask(_experiment, *texts, self.split, self.files), (self.key, "split"))


COMPARING = Plan("evaluate.compare", "Compare", ("mle", "laplace", "katz", DEFAULT_ESTIMATOR))
CLASSIFYING = Plan(
    "evaluate.classify",
    "Classify",
    (DEFAULT_ESTIMATOR,),
    own=False,
    unit="documents",
    folded=True,
    test_percent=round(100 * DEFAULT_SPLIT.test_share),
)


def imported_alone(session: Session) -> tuple[Given, ...]:
    """The imported models, if there is no corpus beside them."""
    specs = session.selection.models if session.library.empty and not session.opening else ()
    places = {spec.arpa: place for place, spec in enumerate(specs) if spec.arpa}
    return tuple(Given(file, session.model_at(place)) for file, place in places.items())


def _test_alone(model: Model, files: tuple[str, ...], seed: int, progress: Progress) -> Experiment:
    return Experiment.for_model(model, list(read(files, None, progress).documents), seed, progress)


def _experiment(
    corpus: Corpus,
    groups: tuple[str, ...],
    limit: VocabularyLimit,
    split: Split,
    files: tuple[str, ...],
    progress: Progress,
) -> Experiment:
    stream = corpus.stream()
    if limit != VocabularyLimit():  # the test text has had a say in that vocabulary
        stream = Stream.of(stream.tokens, stream.options, progress)
    training = Corpus(stream.take_groups(groups) if groups else stream, corpus.valid)
    test = list(read(files, None, progress).documents) if files else None
    return Experiment.of(training, split, test, limit, progress)
