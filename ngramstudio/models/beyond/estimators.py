"""The settings of each model, and the components that they call for."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from ngramstudio.base.formatting import plural
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.corpus import UNK
from ngramstudio.counts import TrainingData
from ngramstudio.models.beyond import triggers
from ngramstudio.models.beyond.cache import NgramCache
from ngramstudio.models.beyond.classes import ClassModel, find_classes
from ngramstudio.models.beyond.component import is_large
from ngramstudio.models.beyond.exchange import Clustering
from ngramstudio.models.beyond.gapped import GAP, GappedModel, Slot
from ngramstudio.models.beyond.memory import Memory
from ngramstudio.models.beyond.mixing import MIXABLE, MemberPlan, Mixing, estimator_plan
from ngramstudio.models.beyond.topics import (
    DRIFT,
    TOPICS,
    TopicModel,
    Topics,
    find_topics,
    groups_as_topics,
)
from ngramstudio.models.estimator import Help
from ngramstudio.models.parameters import PerOrder, at_order, parameter
from ngramstudio.models.syntax.estimators import Syntactic, Tags

_WORTH_KEEPING, _WORTH_LARGE_TABLES = 0.005, 0.05
CLASS_SIZES = 50, 150, 500, 1000
_DECAY = 15.0  # tokens, times the square root of the number of classes


@dataclass(frozen=True)
class Cache(Mixing):
    name, title = "cache", "Cache"
    help = Help(
        "P = (1 − λ) P_base + λ × the word's share of recent tokens after the same context",
        "Names and terms come in bursts, so a word just used is far likelier than its count says.",
        "It knows nothing at the start of a document, and repeats any mistake that it is fed.",
    )

    longest: int = parameter(
        3,
        "Longest n-gram",
        "1 remembers only words; 3 pairs and triples too.",
        low=1,
        high=6,
        whole=True,
    )
    window: int = parameter(
        5000,
        "Window",
        "How many tokens are remembered.",
        low=1,
        high=1e7,
        whole=True,
        slider=(10, 20_000),
        logarithmic=True,
        aliases=("size", "k"),
    )
    decay: PerOrder = parameter(
        (100.0, 500.0, 1000.0),
        "Decay τ",
        "A token i places back weighs exp(−i / τ). A huge τ means no decay.",
        low=1,
        high=1e12,
        slider=(10, 10_000),
        logarithmic=True,
        per_order=True,
        aliases=("tau",),
    )

    def plans(self, training: TrainingData, order: int) -> list[MemberPlan]:
        def build(n: int, training: TrainingData, progress: Progress) -> NgramCache:
            memory = Memory(at_order(self.decay, n), self.window)
            return NgramCache.of(training.index(1, progress), n, memory)

        orders = range(1, self.longest + 1)
        return [
            MemberPlan(self.title, f"{n}-gram cache", partial(build, n), has_tables=False)
            for n in orders
        ]


@dataclass(frozen=True)
class TriggerPairs(Mixing):
    name, title = "triggers", "Triggers"
    help = Help(
        "P = (1 − λ) P_base + λ × the mean of q(w | a) over the triggers a in the window",
        "“Stocks” makes “bonds” likelier for many words to come, beyond the reach of an n-gram.",
        "Most of the gain is from words that trigger themselves, which a cache has already.",
    )

    window: int = parameter(
        triggers.WINDOW,
        "Window",
        "For how many tokens a trigger acts, after the two that n-grams see.",
        low=1,
        high=500,
        whole=True,
    )
    pairs: int = parameter(
        triggers.PAIRS,
        "Pairs",
        "How many pairs to keep, by mutual information.",
        low=1,
        high=1e7,
        whole=True,
        slider=(100, 1e6),
        logarithmic=True,
    )

    def find(self, training: TrainingData, progress: Progress = SILENT) -> triggers.Triggers:
        return triggers.find_triggers(training, self.window, self.pairs, progress=progress)

    def plans(self, training: TrainingData, order: int) -> list[MemberPlan]:
        def build(training: TrainingData, progress: Progress) -> triggers.TriggerModel:
            counts, pairs = training.index(1, progress), self.find(training, progress)
            return triggers.TriggerModel.over(counts, title=self.title, order=1, pairs=pairs)

        return [MemberPlan(self.title, self.title, build)]


@dataclass(frozen=True)
class TopicMixture(Mixing):
    name, title = "topics", "Topics"
    help = Help(
        "P = (1 − λ) P_base + λ Σ π(k) P_k(w | h),  π following the words of the document so far",
        "In a corpus of many subjects, a few words are enough to tell which one is at hand.",
        "Each topic has only a part of the counts, and a subject not in the corpus has no topic.",
    )

    topics: int = parameter(
        TOPICS, "Topics", "How many topics to look for.", low=1, high=100, whole=True
    )
    source: str = parameter(
        "clusters",
        "Topics from",
        "Clusters of similar passages, or the groups that the documents are in.",
        choices=("clusters", "groups"),
    )
    drift: float = parameter(
        DRIFT,
        "Drift ρ",
        "How far the topics' weights return to their shares of the corpus after each token.",
        low=1e-6,
        slider=(0.001, 0.5),
        logarithmic=True,
        aliases=("rho",),
    )

    def find(self, training: TrainingData, progress: Progress = SILENT) -> Topics:
        if self.source == "groups":
            return groups_as_topics(training, progress=progress)
        return find_topics(training, self.topics, progress=progress)

    def plans(self, training: TrainingData, order: int) -> list[MemberPlan]:
        def build(training: TrainingData, progress: Progress) -> TopicModel:
            counts, topics = training.index(1, progress), self.find(training, progress)
            return TopicModel.of(counts, topics, min(order, 3), self.drift, progress)

        return [MemberPlan(self.title, self.title, build)]


@dataclass(frozen=True)
class Classes(Mixing):
    name, title = "classes", "Word classes"
    help = Help(
        "P = (1 − λ) P_base + λ P(class of w | classes of h) P(w | its class)",
        "Having seen “on Monday”, it expects “on Friday”. No other component adds as much.",
        "A word has only one class, and the class of a word seen once is a guess.",
    )

    classes: int | None = parameter(
        None,
        "Classes",
        "How many classes. By default, models of 50, 150, 500 and 1,000 are mixed.",
        low=1,
        high=3000,
        whole=True,
        slider=(2, 1000),
        logarithmic=True,
    )
    memory: str = parameter(
        "no",
        "Class cache",
        "Within each class, favour the words that the document has used lately.",
        choices=("no", "yes"),
    )

    def find(self, training: TrainingData, progress: Progress = SILENT) -> Clustering:
        training.index(1, progress).require_memory("Finding word classes")
        return find_classes(training, self.classes or CLASS_SIZES[1], progress=progress)

    def plans(self, training: TrainingData, order: int) -> list[MemberPlan]:
        types = max(int(np.count_nonzero(training.with_text().stream().frequencies[UNK + 1 :])), 1)
        sizes = sorted({min(n, types) for n in ([self.classes] if self.classes else CLASS_SIZES)})

        def ngrams(size: int, training: TrainingData, progress: Progress) -> ClassModel:
            # A small class comes round seldom, so its memory must be longer.
            memory = Memory(_DECAY * size**0.5) if self.memory == "yes" else None
            return ClassModel.of(training, size, order, memory, progress)

        def back_off(training: TrainingData, progress: Progress) -> GappedModel:
            coarse, *finer = (find_classes(training, n, progress=progress) for n in sizes[::2])
            slots = [Slot(1, found) for found in (coarse, *finer, None)]
            return GappedModel.of(
                training, slots + [Slot(2, coarse), Slot(2)] * (order > 2), progress
            )

        cached = " with a cache" * (self.memory == "yes")
        plans = [
            MemberPlan(self.title, plural(n, "class", "classes") + cached, partial(ngrams, n))
            for n in sizes
        ]
        return plans + [MemberPlan(self.title, "Back-off through classes", back_off)] * (order > 1)


@dataclass(frozen=True)
class SkipGrams(Mixing):
    name, title = "skip-grams", "Skip-grams"
    help = Help(
        "P = (1 − λ) P_base + λ P(w | h with one word left out),  for each place of the gap",
        "“Show John a good time” teaches it “show Mary a good time”, which an n-gram must unlearn.",
        "It is dear for what it gains, and classes catch much of the same.",
    )

    reach: int = parameter(
        4, "Reach", "How many words back the contexts go.", low=2, high=8, whole=True
    )

    def plans(self, training: TrainingData, order: int) -> list[MemberPlan]:
        def plan(gap: int) -> MemberPlan:
            distances = range(1, self.reach + 1)
            slots = [Slot(distance) for distance in distances if distance != gap]
            pattern = " ".join(GAP if distance == gap else "w" for distance in reversed(distances))
            return MemberPlan(
                self.title, f"Skip {pattern}", lambda t, p: GappedModel.of(t, slots, p)
            )

        return list(map(plan, range(1, self.reach)))


FAMILIES: dict[str, type[Mixing]] = {
    family.name: family for family in (Cache, TriggerPairs, TopicMixture, Classes, SkipGrams)
}
_GRAMMARS = {family.name: family for family in (Syntactic, Tags)}  # the first includes the second


@dataclass(frozen=True)
class Mixture(Mixing):
    name, title = "mixture", "Mixture"
    help = Help(
        "P = Σ λ(i, h) P_i(w | history),  λ fitted on held-out text, from the counts of h",
        "Each part sees something that the others miss, so it has the lowest perplexity here.",
        "It takes the longest to fit, needs held-out text, and cannot be saved as an ARPA file.",
    )

    components: tuple[str, ...] | None = parameter(
        None,
        "Components",
        "What to mix with the base. By default it tries the first five, and syntax if the text "
        "has tags or trees, and keeps what helps.",
        choices=(*FAMILIES, *_GRAMMARS, *MIXABLE),
        many=True,
    )

    def least_weight(self, plan: MemberPlan, training: TrainingData) -> float:
        if self.components:
            return 0.0
        return _WORTH_LARGE_TABLES if plan.has_tables and is_large(training) else _WORTH_KEEPING

    def plans(self, training: TrainingData, order: int) -> list[MemberPlan]:
        possible = [name for name, family in _GRAMMARS.items() if not family().lacks(training)]
        names = self.components or (*FAMILIES, *possible)
        plans: list[MemberPlan] = []
        for name in names:
            if name in FAMILIES:
                with_cache = name == Classes.name and Cache.name in names
                family = Classes(memory="yes") if with_cache else FAMILIES[name]()
                plans += family.plans(training, order)
            elif name in _GRAMMARS:
                plans += _GRAMMARS[name]().plans(training, order)
            elif name != self.base:
                plans.append(estimator_plan(MIXABLE[name](), order))
        return list({plan.title: plan for plan in plans}.values())
