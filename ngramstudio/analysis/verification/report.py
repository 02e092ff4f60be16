"""Everything about a verification on one page, with its methods."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ngramstudio.analysis.authorship.record import documents_section, made
from ngramstudio.analysis.report import Block, Report, Section
from ngramstudio.analysis.verification.calibration import CARRIED_OVER
from ngramstudio.analysis.verification.design import MOST_WRITERS
from ngramstudio.analysis.verification.evidence import RatioEvidence
from ngramstudio.analysis.verification.kneser_ney import DISCOUNT
from ngramstudio.analysis.verification.ratio import DECISIVE, SCALE
from ngramstudio.analysis.verification.trust import RatioTrust
from ngramstudio.analysis.verification.verification import Verification
from ngramstudio.analysis.verification.views import VIEWS
from ngramstudio.base.formatting import percent, plural
from ngramstudio.base.progress import SILENT, Progress

MOST_DETAILED = 20  # texts
_MOST_ROWS = 20


def verification_report(
    result: Verification,
    again: Sequence[Block] = (),
    first: tuple[int, int] | None = None,
    progress: Progress = SILENT,
) -> Report:
    """The pair that is `first`, and then other texts with their best candidates, get evidence.

    `again` says how to get these ratios again.
    """
    pairs = {first[0]: result.authors[first[1]]} if first else {}
    for number, text in enumerate(result.texts[:MOST_DETAILED]):
        if len(pairs) < MOST_DETAILED:
            pairs.setdefault(number, text.author)
    sections, appendices = [], []
    if len(result.texts) > 1:
        overview: list[Block] = [result.texts, result.heat_map()]
        if len(pairs) < len(result.texts):
            overview.append(f"The evidence is shown for {len(pairs)} of them.")
        sections.append(Section("Ratios", overview))
    for number, author in progress.each("Writing up the evidence", pairs.items()):
        text, ratio = result.texts[number], result.ratio(number, author)
        blocks: list[Block] = [f"{ratio.headline}. {ratio.grounds}"]
        blocks += [f"Caution. {caveat}" for caveat in ratio.caveats]
        if len(text.candidates) > 1:
            blocks.append(text.candidates.top(_MOST_ROWS))
        if ratio.log10_lr is not None:
            evidence = result.evidence(number, author, progress.quiet())
            blocks += _support(evidence, result.trust(number, author))
            title = f"Appendix: {text.name}, token by token"
            appendices.append(Section(title, [evidence.coloured]))
        sections.append(Section(text.name, blocks))
    sections.append(Section("Methods", [*_methods(result), *result.warnings, *again]))
    roles = result.weighings.case.roles
    documents = documents_section(replace(roles, table=roles.offered))
    return Report("Authorship verification", [*sections, documents, *appendices])


def _support(evidence: RatioEvidence, trust: RatioTrust) -> Iterator[Block]:
    yield from (trust.plot(), trust.table(), evidence.arithmetic(), evidence.markers())
    yield evidence.background().top(_MOST_ROWS)


def _methods(result: Verification) -> Iterator[str]:
    case = result.weighings.case
    yield (
        f"{made()} It compared "
        f"{plural(len(result.texts), 'questioned text')} with "
        f"{plural(len(case.candidates), 'candidate')}, against a background of "
        f"{plural(len(case.background), 'writer')} and "
        f"{sum(writer.words for writer in case.background):,} words. The two hypotheses are that "
        "the candidate wrote the text, and that another writer like those of the background did. "
        "A ratio is the weight of this evidence, not the probability of either."
    )
    views = "; ".join(f"{view.description} (weight {view.weight:g})" for view in VIEWS)
    yield (
        f"Tokens are {case.wordings.options.tokeniser.title}, with punctuation, but without case, "
        "quotation marks, dashes, or a play's speaker labels and stage directions. "
        "For each pair, the candidate under any name and every copy of "
        f"the questioned text were kept out of the background, of which up to {MOST_WRITERS} "
        "writers were used. Equally large samples of the candidate and of each of them were given "
        f"Kneser-Ney models, with discount {DISCOUNT}, of five views: {views}. The score is the "
        "text's mean log probability under the candidate's models, less that under the "
        "background's, less the same difference for the background's own passages. Ridge "
        "regression weighted the background writers to follow the candidate's models from work to "
        "work, which discounts topic and genre."
    )
    steps = ", ".join(f"{words} from {least:,}" for least, words in reversed(SCALE))
    yield (
        "Background writers then played the candidate, on their own held-out works and on each "
        "other's. Logistic regression on those trials turned the score into a ratio, limited to "
        "what so many trials can show. Cllr and the error rates are from the same trials, so they "
        "are slightly optimistic. Where works had to be halved, "
        f"{percent(CARRIED_OVER)} of a writer's lead was counted. Support is {steps}. A verdict "
        f"needs a log₁₀ LR of {DECISIVE} either way."
    )
