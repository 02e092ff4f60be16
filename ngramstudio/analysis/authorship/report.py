"""Everything about an attribution on one page, with its methods."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from ngramstudio.analysis.authorship import accuracy, explanations
from ngramstudio.analysis.authorship.confidence import SURE_ENOUGH
from ngramstudio.analysis.authorship.evidence import Evidence
from ngramstudio.analysis.authorship.record import documents_section, made
from ngramstudio.analysis.authorship.rolling import RollingScores
from ngramstudio.analysis.authorship.scores import AuthorScores
from ngramstudio.analysis.authorship.vocabulary import LEAST_USES
from ngramstudio.analysis.report import Block, Code, HeatMap, Report, Section
from ngramstudio.analysis.stylometry.document_map import DocumentMap
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import percent, plural
from ngramstudio.base.progress import SILENT, Progress

if TYPE_CHECKING:
    from ngramstudio.analysis.authorship.attribution import Attribution

MOST_DETAILED = 20  # texts
_USUAL_WORDS = 1000


def authorship_report(
    result: "Attribution", again: Sequence[Block] = (), first: int = 0, progress: Progress = SILENT
) -> Report:
    """The text numbered `first`, and then others in their order, each get a section of evidence.

    `again` says how to get these verdicts again.
    """
    verdicts, scores = result.verdicts, result.by_text[first]
    material = scores.material
    detailed = sorted(range(len(verdicts)), key=lambda text: text != first)[:MOST_DETAILED]
    sections = []
    if len(verdicts) > 1:
        overview: list[Block] = [verdicts, result.heat_map()]
        if len(detailed) < len(verdicts):
            overview.append(f"The evidence is shown for {len(detailed)} of them.")
        sections.append(Section("Verdicts", overview))
    sections.append(Section("Known text", [result.candidates, *result.warnings]))
    appendices = []
    for text in progress.each("Writing up the evidence", detailed):
        name = verdicts[text].name
        evidence = result.evidence(text, progress=progress.quiet())
        sections.append(
            Section(name, list(_findings(evidence, text, result.window, progress.quiet())))
        )
        appendices.append(Section(f"Appendix: {name}, token by token", [evidence.coloured]))
    words = verdicts[detailed[0]].words if detailed else _USUAL_WORDS
    sections.append(Section("How far to trust it", _trust(scores, words, progress)))
    with suppress(InputError):  # too few documents
        found = DocumentMap.of(scores.measurements.vocabulary, progress)
        sections.append(Section("Map", [Code("\n".join(found.tree())), _numbered(found)]))
    sections.append(Section("Methods", [made(), " ".join(_methods(scores)), *again]))
    return Report("Authorship", [*sections, documents_section(material.roles), *appendices])


def _findings(evidence: Evidence, text: int, window: int, progress: Progress) -> Iterator[Block]:
    scores = evidence.scores
    verdict, caveats = scores.verdicts[text], explanations.caveats(scores, text)
    yield f"Verdict: {verdict.sentence}. {verdict.grounds}"
    yield from (f"Caution. {caveat}" for caveat in caveats)
    yield verdict.ranking
    yield " ".join(explanations.remarks(scores, text))
    yield explanations.arithmetic_table(scores, text, evidence.pair[0])
    with suppress(InputError):  # too short
        yield RollingScores.of(scores, text, window, progress).plot(evidence.pair)
    yield evidence.markers


def _numbered(found: DocumentMap) -> HeatMap:
    """Names over the columns would make the map wider than a page."""
    numbers = [str(place + 1) for place in range(len(found.names))]
    rows = [f"{name} ({number})" for name, number in zip(found.names, numbers, strict=True)]
    return replace(found.heat_map, rows=rows, columns=numbers)


def _trust(scores: AuthorScores, words: int, progress: Progress) -> list[Block]:
    if not scores.validation.whole_works:
        return [accuracy.NO_VALIDATION]
    table = accuracy.accuracy_table(scores, progress)
    plot = accuracy.accuracy_plot(scores, table)
    return [table, plot, accuracy.confusion(scores, words).heat_map]


def _methods(scores: AuthorScores) -> Iterator[str]:
    material, shared = scores.material, scores.measurements.vocabulary
    options = material.stream.options
    yield (
        f"The known text has {material.author_words.sum():,} words in "
        f"{plural(len(material.work_words), 'work')} by {material.writers} writers, of whom "
        f"{len(material.authors)} are candidates. "
        f"Tokens are {options.tokeniser.title}, with punctuation, one quotation mark and "
        f"{'their case kept' if options.case == 'keep' else 'no case'}. All models share one "
        f"vocabulary: the {shared.kept.sum():,} tokens that occur at least {LEAST_USES} times in "
        "the known text"
        + (f", after masking {plural(shared.names.sum(), 'name')}." if shared.masks_names else ".")
    )
    views = (
        f"{view.description} ({view.method}, weight {percent(weight)})"
        for view, weight in zip(scores.views, scores.weights, strict=True)
    )
    yield f"Each author has a model of each view: {'; '.join(views)}."
    yield (
        "A view's score is the mean log probability or weight of a token, less what the model "
        "would give to a stranger's text. The scores were decorrelated by their regularised "
        f"inverse covariance. Both were learned from known passages of {material.passage_words} "
        f"words, {'by the other writers' if material.has_cohort else 'when held out'}."
    )
    if material.whole_works:
        yield (
            f"Whole works were held out in {plural(len(material.passages.folds), 'fold')}. The "
            "weights, and for each length the temperature that turns scores into confidence, "
            "minimise the log loss on them, so the accuracy shown is slightly optimistic for that "
            "reason, and pessimistic because those models had less text."
        )
    else:
        yield "No work could be held out, so the weights are defaults and there is no confidence."
    unlisted = scores.validation.trials[0].calibration.unlisted
    yield (
        f"The writer was taken to be unlisted with a chance of {unlisted:.0%}, revised by how near "
        "the best score comes to that of held-out text by a listed author. An author is named at "
        f"{SURE_ENOUGH:.0%} confidence or more."
    )
    yield "Both Deltas compare z-scores of the commonest words with each author's mean."
