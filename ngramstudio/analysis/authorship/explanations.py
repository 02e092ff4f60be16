"""Why a verdict is what it is: its arithmetic, and the sentences that go with it."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, NamedTuple

import numpy as np

from ngramstudio.analysis.authorship.cautions import SHARED, cautions
from ngramstudio.analysis.authorship.colours import by_column
from ngramstudio.analysis.authorship.hands import hands
from ngramstudio.analysis.authorship.roles import Roles
from ngramstudio.analysis.authorship.scores import STYLE, AuthorScores
from ngramstudio.analysis.authorship.verdict import Verdict
from ngramstudio.analysis.authorship.views import WORDS
from ngramstudio.analysis.report import HeatMap
from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import decimals, percent, plural, signed
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table

_MUCH_MORE = 1.25
_STEPS = "(Lead − bias) / spread, then decorrelated from the other views and models."
_precise = partial(decimals, places=3)


class ViewContribution(NamedTuple):
    view: Annotated[str, Column("View's name", detail=True)]
    title: Annotated[str, Column("View")]
    mean_log: Annotated[
        float | None,
        Column(
            "Log probability", "Natural; or weight. Mean per token; a repeat may be 0.", _precise
        ),
    ]
    lead: Annotated[float | None, Column("Lead", "Over the mean of all the authors.", _precise)]
    bias: Annotated[float | None, Column("Bias", "Its lead on other people's text.", _precise)]
    spread: Annotated[float | None, Column("Spread", "The usual deviation of a lead.", _precise)]
    adjusted: Annotated[float | None, Column("Adjusted", _STEPS, signed)]
    weight: Annotated[
        float | None, Column("Weight", "Learned from held-out works, if any.", percent)
    ]
    adds: Annotated[float, Column("Adds", "Adjusted × weight.", signed)]
    picks: Annotated[str, Column("Alone picks", "The first author by this view alone.")]


def caveats(scores: AuthorScores, text: int) -> list[str]:
    """What undermines this verdict whatever its confidence: a copy, an edition, a second hand."""
    name, stretches = scores.verdicts[text].name, hands(scores, text)
    found = [
        c.message for c in cautions(scores.material) if c.kind == SHARED and name in c.subjects
    ]
    found += scores.editions.risks(text)
    return [*found, stretches.caption] if len(stretches) > 1 else found


def remarks(scores: AuthorScores, text: int) -> list[str]:
    """The sentences that follow a ranking."""
    found = disagreement(scores, text), basis(scores, text), second_opinions_line(scores, text)
    return [*filter(None, found), *scores.editions.notes(text)]


def disagreement(scores: AuthorScores, text: int) -> str:
    """Why the best score is not the lowest perplexity; empty if it is."""
    ranking, material = scores.verdicts[text].ranking, scores.material
    best, raw = ranking[0], min(ranking, key=lambda ranked: ranked.perplexity)
    if raw is best:
        return ""
    ours, theirs = (scores.authors.index(each.author) for each in (best, raw))
    lead, words = f"Raw perplexity prefers {raw.author}", material.author_words
    if WORDS in scores.views:
        place = scores.views.index(WORDS)
        bias = scores.adjustment.bias[place]
        fair = scores.means[text, place] - bias
        sizes = f"{words[theirs]:,} known words against {words[ours]:,}"
        larger = words[theirs] > _MUCH_MORE * words[ours]
        if fair[ours] > fair[theirs] and bias[theirs] > bias[ours]:
            aside = f" ({sizes})" if larger else ""
            saving = percent(1 - np.exp(bias[ours] - bias[theirs]))
            return (
                f"{lead}, but that model is generous to everybody: on other authors' text its "
                f"perplexity is {saving} lower than {best.author}'s{aside}."
            )
    agreeing = [
        view.title.lower()
        for view in scores.views
        if np.subtract(*scores.opinions[view.name][text, [ours, theirs]]) > 0
    ]
    return (
        f"{lead}, but it counts only word trigrams, with every repeat of a topic. After "
        f"adjustment, {len(agreeing)} of {plural(len(scores.views), 'view')} put "
        f"{best.author} ahead of {raw.author}{': ' if agreeing else ''}{', '.join(agreeing)}."
    )


def second_opinions(scores: AuthorScores, text: int) -> dict[str, str]:
    """The nearest author by each Delta."""
    distances = scores.deltas.distances
    return {name: scores.authors[rows[text].argmin()] for name, rows in distances.items()}


def second_opinions_line(scores: AuthorScores, text: int) -> str:
    """The second opinions as a sentence."""
    opinions = second_opinions(scores, text).items()
    return "Second opinions: " + "; ".join(f"{name}, {author}" for name, author in opinions) + "."


def favourites(scores: AuthorScores, text: int) -> dict[str, str]:
    """The first author by each of `AuthorScores.opinions`."""
    opinions = scores.opinions.items()
    return {name: scores.authors[values[text].argmax()] for name, values in opinions}


def basis(scores: AuthorScores, text: int) -> str:
    """Whether the ranking rests on style or on topic."""
    verdict = scores.verdicts[text]
    best, style = verdict.ranking[0].author, favourites(scores, text).get(STYLE)
    if style is None:
        return "Every view in use sees content words, so topic may count."
    if style == best:
        moral = ", so it is not just topic" if verdict.author else ""
        return f"The views that see no content words also put {best} first{moral}."
    return f"The views that see no content words put {style} first, so topic may favour {best}."


def arithmetic_table(
    scores: AuthorScores, text: int, author: int, progress: Progress = SILENT
) -> Table[ViewContribution]:
    """How the views add up to one author's score."""
    means, adjustment = scores.means[text], scores.adjustment
    adjusted = adjustment(means[None])[0, :, author]
    alone = favourites(scores, text)
    rows = [
        ViewContribution(
            view.name,
            view.title,
            mean_log=float(means[place, author]),
            lead=float(means[place, author] - means[place].mean()),
            bias=float(adjustment.bias[place, author]),
            spread=float(adjustment.spread[place]),
            adjusted=float(adjusted[place]),
            weight=float(scores.weights[place]),
            adds=float(adjusted[place] * scores.weights[place]),
            picks=alone[view.name],
        )
        for place, view in enumerate(scores.views)
    ]
    if allowance := float(scores.validation.allowances[author]):
        blanks = None, None, None, None, None, None
        rows.append(ViewContribution("", "Less text than most", *blanks, allowance, ""))
    total = signed(sum(row.adds for row in rows))
    caption = f"The score of {scores.authors[author]}, {total}, view by view."
    return Table(ViewContribution, rows, caption)


def texts_map(verdicts: Table[Verdict], roles: Roles, authors: Sequence[str]) -> HeatMap:
    """Each questioned text's score for each author."""
    rankings = ({each.author: each.score for each in verdict.ranking} for verdict in verdicts)
    values = np.array([[scores[author] for author in authors] for scores in rankings])
    strengths = values / (np.median(values.max(1)) or 1)
    scale, shades = by_column(roles, "Above average for", list(authors), strengths)
    names = [verdict.name for verdict in verdicts]
    caption = "The stronger its colour, the further an author's score is above the average."
    return HeatMap(names, authors, values, scale, "Text", "Author", caption, signed, shades)
