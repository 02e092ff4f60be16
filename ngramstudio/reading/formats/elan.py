"""ELAN: the annotations on its tiers of speech."""

from ngramstudio.base.errors import InputError
from ngramstudio.reading.source import Found, InputFile
from ngramstudio.reading.tiers import Interval, Tier, documents_of_tiers


def read(source: InputFile) -> Found:
    from rustling.elan import ELAN

    try:
        [found] = ELAN.from_strs([source.text()], parallel=False).tiers()
    except ValueError as error:
        raise InputError(f"not a whole ELAN file ({error}); save it again") from error
    tiers = []
    for tier in found.values():
        intervals, start, end = [], 0, 0
        for each in tier.annotations:
            # An annotation that is not aligned follows the one before it.
            start = end if each.start_time is None else each.start_time
            end = start if each.end_time is None else each.end_time
            intervals.append(Interval(start / 1000, end / 1000, each.value))
        kind = tier.linguistic_type_ref
        tiers.append(Tier(tier.id, intervals, tier.participant, kind, tier.parent_id))
    return documents_of_tiers(source, "ELAN annotations", tiers)
