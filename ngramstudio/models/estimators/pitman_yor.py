"""The hierarchical Pitman-Yor language model."""

from dataclasses import dataclass

from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.counts import CountTable, TrainingData
from ngramstudio.models.applied_rule import Level
from ngramstudio.models.blend import Average
from ngramstudio.models.estimator import Help, Smoother
from ngramstudio.models.estimators.restaurants import Restaurants
from ngramstudio.models.model import Model
from ngramstudio.models.parameters import PerOrder, at_order, parameter
from ngramstudio.models.rules import Rule, Seating

_SWEEPS_BETWEEN_SAMPLES = 2


@dataclass(frozen=True)
class PitmanYor(Smoother):
    """Teh 2006, by Gibbs sampling."""

    name, title, closed_form = "pitman-yor", "Pitman-Yor (Teh)", False
    help = Help(
        "P(w | h) = (c(h w) − d t(h w) + (θ + d t(h)) P(w | h′)) / (c(h) + θ),  t = tables",
        "It is the Bayesian model of which Kneser-Ney is an approximation, and a little better.",
        "Sampling is slow on a large corpus, and the result varies slightly with the seed.",
    )

    discount: PerOrder | None = parameter(
        None,
        "Discount d",
        "What each table gives up. Sampled for each order.",
        high=0.999,
        per_order=True,
        aliases=("d",),
    )
    theta: PerOrder | None = parameter(
        None,
        "Strength θ",
        "What each context adds to its reserve. Sampled for each order.",
        low=1e-9,
        high=1e9,
        slider=(0.01, 1e3),
        logarithmic=True,
        per_order=True,
        aliases=("strength",),
    )
    burn_in: int = parameter(
        30, "Burn-in", "Sweeps before the first sample.", high=1e4, slider=(0, 100), whole=True
    )
    samples: int = parameter(
        5, "Samples", "Seatings that are averaged.", low=1, high=100, slider=(1, 20), whole=True
    )
    seed: int = parameter(0, "Seed", "Fixes the result.", high=2**32, slider=(0, 99), whole=True)

    def fit(self, training: TrainingData, order: int, progress: Progress = SILENT) -> Model:
        counts = training.index(order, progress)
        restaurants = Restaurants(counts, order, 1 / self.size(counts), self.seed)
        sweeps = self.burn_in + 1 + _SWEEPS_BETWEEN_SAMPLES * (self.samples - 1)
        samples: dict[str, Model] = {}
        for sweep in progress.each("Sampling seatings", range(sweeps)):
            for given, values in (self.discount, restaurants.d), (self.theta, restaurants.theta):
                if given:
                    values[1:] = [at_order(given, n) for n in range(1, order + 1)]
            restaurants.sweep(progress)
            if sweep >= self.burn_in and (sweep - self.burn_in) % _SWEEPS_BETWEEN_SAMPLES == 0:
                levels = [_level(restaurants, n) for n in range(1, order + 1)]
                samples[f"Sample {len(samples) + 1}"] = self.assemble(counts, levels)
            restaurants.resample_parameters()
        first = next(iter(samples.values()))
        return Average.like(first, models=samples) if self.samples > 1 else first

    def rule(self, table: CountTable, size: int) -> Rule:
        """One table for each word, which is where sampling would start."""
        discount = at_order(self.discount or (0.5,), table.order)
        return Seating(table.counts.clip(0, 1), discount, at_order(self.theta or (1,), table.order))


def _level(restaurants: Restaurants, order: int) -> Level:
    customers, tables = restaurants.seating(order)
    d, theta = float(restaurants.d[order]), float(restaurants.theta[order])
    rule = Seating(tables, d, theta, settings={"discount": d, "theta": theta})
    return Level(CountTable(order, customers), rule, "customers" * (order < restaurants.order))
