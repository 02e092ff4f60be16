"""What the panels that plot Good-Turing's re-estimated counts share."""

from ngramstudio.analysis.smoothing.discounts import LOWEST
from ngramstudio.base.arrays import Floats
from ngramstudio.base.formatting import number
from ngramstudio.counts.good_turing import GoodTuring
from ngramstudio.ui import theme
from ngramstudio.ui.colours import source_colour
from ngramstudio.ui.widgets.plot import Plot

R_STAR_VIEWS = {"r*": "Expected counts r*", "discount": "Discount r − r*", "table": "Table"}
R_STAR_TERMS = (
    "Turing: the raw estimate (r + 1) N(r+1) / Nr, which gets noisy as r grows. Simple Good-Turing "
    "uses it up to the switch, and from there on the line fitted to the counts of counts."
)


def start_plot(plot: Plot, view: str, r: Floats) -> None:
    """With the axes of this view, and no marks but the line of no discount."""
    plot.reset("r: times seen", "r − r*: discount" if view == "discount" else "r*: times expected")
    if view != "discount":
        ends = [0, r[-1]]
        plot.line(ends, ends, theme.faded(theme.muted(), 0.5), "No discount", dashed=True)


def plotted(view: str, r: Floats, r_star: Floats) -> Floats:
    """The values that this view plots."""
    return r - r_star[: len(r)] if view == "discount" else r_star[: len(r)]


def draw_estimates(plot: Plot, view: str, fit: GoodTuring) -> None:
    """Turing's and the smoothed estimate for the lowest counts."""
    r = fit.spectrum.r[:LOWEST]
    start_plot(plot, view, r)

    def tip(k: int) -> str:
        return f"r = {r[k]}\nTuring’s r* = {number(fit.turing[k])}\nr* = {number(fit.r_star[k])}"

    colour, keys = source_colour(fit.order), [(fit.order, k) for k in r.tolist()]
    turing, r_star = plotted(view, r, fit.turing), plotted(view, r, fit.r_star)
    plot.line(r, r_star, colour)
    plot.points(r, turing, theme.ink(), "Turing", tip=tip, keys=keys, hollow=True, size=8)
    plot.points(r, r_star, colour, "Simple Good-Turing", tip=tip, keys=keys, size=5)
    if fit.switch and fit.switch <= r[-1]:
        plot.marker(fit.switch, "switch")
