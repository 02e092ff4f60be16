"""From a search to its lines."""

from dataclasses import replace

from ngramstudio.analysis.concordance import Concordance
from ngramstudio.analysis.exploration.breakdown import lines_filled
from ngramstudio.analysis.exploration.collocates import lines_near
from ngramstudio.analysis.exploration.figures import group_name
from ngramstudio.analysis.search import Search, Searched
from ngramstudio.base.errors import InputError
from ngramstudio.base.formatting import quoted
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.counts import Counts
from ngramstudio.reading.metadata import fields_of
from ngramstudio.reading.metadata.conditions import described


def find(text: Searched, search: Search, progress: Progress = SILENT) -> Concordance:
    """The search's lines, with their description."""
    found = _all_lines(text, search, progress)
    stream = found.stream
    if chosen := search.documents:
        found = found[chosen.mask(fields_of(stream.tokens))[found.documents]]
    if search.filling:
        found = lines_filled(found, search.filling)
    if near := search.near:
        known = near.word in stream.vocabulary
        word = near.word if known else stream.options.tokeniser.plain_spelling(near.word)
        found = lines_near(found, replace(near, word=word))
    note = f" ({found.matches.note})" if found.matches and found.matches.note else ""
    return replace(found, description=_description(search, text.name) + note)


def longest_ending(counts: Counts, words: tuple[str, ...]) -> Concordance:
    """The lines of these words or, if they never occur, of their longest ending that does."""
    for start in range(len(words)):
        if found := Concordance.of(counts.with_text(), words[start:]):
            note = f" ({quoted(words)} never occurs)" if start else ""
            return replace(found, description=quoted(words[start:]) + note)
    raise InputError(f"{quoted(words[-1:])} does not occur in the text.")


def _all_lines(text: Searched, search: Search, progress: Progress) -> Concordance:
    if text.locate and not search.continuations:
        return Concordance(*text.locate())
    if search.pattern:
        return Concordance.search(text.counts, search.pattern, progress)
    index = text.counts.with_text()
    if search.as_context:
        found = Concordance.of_context(index, search.words)
    else:
        found = Concordance.of(index, search.words)
    return found.continuations(index) if search.continuations else found


def _description(search: Search, text_name: str) -> str:
    what = quoted(search.pattern.split() or search.words)
    if search.as_context:
        what = f"{what} and the token after it" if search.words else "any token"
    if search.continuations:
        what = f"each distinct word before {what}"
    if text_name:
        what += f" in {text_name}"
    if search.group is not None:
        what += f" in {group_name(search.group)}"
    if filling := search.filling:
        filler = quoted(filling.words) if filling.words else "nothing"
        what += f" with {filler} in slot {filling.slot}" if filling.slot else f" as {filler}"
    if near := search.near:
        place = f"to the {near.side}" if near.side else "nearby"
        place = f"as {near.relation.replace(' of', ' head')}" if near.relation else place
        what += f" with {quoted([near.word])}{f' ({near.tag})' if near.tag else ''} {place}"
    if search.document is not None:
        what += f" in {search.document}"
    if search.where:
        what += f" where {described(search.where)}"
    return what
