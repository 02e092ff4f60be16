"""The suggestions that a user has chosen, which keep to their words while the text is edited."""

from collections.abc import Iterable

WordChoice = tuple[int, str, str]  # an offset in characters, the word as typed, and as chosen

_AROUND = 15  # characters on either side, by which a word is known again


def stands_at(text: str, offset: int, word: str) -> bool:
    """Whether the word is there, and not as a part of a longer one."""
    end = offset + len(word)
    neighbours = text[max(offset - 1, 0) : offset] + text[end : end + 1]
    return offset >= 0 and text[offset:end] == word and not any(map(str.isalnum, neighbours))


def moved(choices: Iterable[WordChoice], before: str, after: str) -> tuple[WordChoice, ...]:
    """After an edit of the text. A choice goes when its own word is changed."""
    kept = {}
    for offset, typed, word in choices:
        if (place := _place_after(offset, offset + len(typed), before, after)) is not None:
            kept[place] = place, typed, word
    return tuple(kept.values())


def _place_after(start: int, stop: int, before: str, after: str) -> int | None:
    if after.startswith(before[:stop]):
        return start
    if after.endswith(before[start:]):
        return start + len(after) - len(before)
    lead = min(start, _AROUND)
    surroundings = before[start - lead : stop + _AROUND]
    return after.find(surroundings) + lead if after.count(surroundings) == 1 else None
