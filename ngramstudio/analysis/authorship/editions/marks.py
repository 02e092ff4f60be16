"""Dashes and ellipses, however they are typed, and the texts that have lost a kind of mark."""

import numpy as np

from ngramstudio.base.arrays import Flags, Ints, run_sums
from ngramstudio.corpus import Stream
from ngramstudio.corpus.vocabulary import MISSING

DASH, ELLIPSIS = "—", "…"
_DASHES, _HYPHENS, _ELLIPSES = "—–―‒⸺⸻─", "-‐‑−", "…⋯"
_STRAY = 0.02  # of the usual rate; an edition that drops a mark may still leave this much
_EXPECTED, _FEWEST_MARKS = 20, 3  # before their absence, or their form, is remarked on
_BY_CHANCE = 0.005  # the share of equally long known stretches that may lack a mark


def dashes(stream: Stream) -> Ints:
    """The positions of dashes, and of hyphens that do not join two words."""
    hyphens = _holding(stream, _HYPHENS)
    tokens, token = stream.tokens, stream.origin[hyphens]
    before, after = np.maximum(token - 1, 0), np.minimum(token + 1, len(tokens) - 1)
    spaced = (tokens.ends(before) < tokens.starts[token]) & (
        tokens.ends(token) < tokens.starts[after]
    )
    return np.union1d(_holding(stream, _DASHES), np.r_[hyphens[spaced], _in_runs(hyphens, 2)])


def ellipses(stream: Stream) -> Ints:
    """The positions of ellipses, and of full stops beside them or three in a row."""
    whole = _holding(stream, _ELLIPSES)
    return np.unique(_in_runs(np.sort(np.r_[_holding(stream, "."), whole, whole, whole]), 3))


def firsts(at: Ints) -> Ints:
    """The first position of each run of neighbours, which together are one mark."""
    return at[np.diff(at, prepend=-2) > 1]


def lacking(at: Ints, units: Ints, works: int) -> Flags:
    """Per unit of text: it has hardly any of these marks, and is too long for that to be chance.

    `units` are bounds of positions, the known works' first.
    """
    lengths = np.diff(units)
    counts = np.diff(np.searchsorted(at, units))
    users = np.flatnonzero(counts[:works])
    if not len(users):
        return np.zeros(len(counts), np.bool_)
    expected = lengths * np.average(counts[users] / lengths[users], weights=counts[users])
    sparse = counts <= _STRAY * expected
    users = users[~sparse[users]]
    edges = np.sort(np.r_[at[at < units[works]], units[: works + 1]])
    gaps = np.diff(edges)[np.isin(np.searchsorted(units, edges[:-1], "right") - 1, users)]
    sparse &= expected >= _EXPECTED
    for unit in np.flatnonzero(sparse):
        room, without = (
            np.maximum(sizes - lengths[unit] / 2, 0).sum() for sizes in (lengths[users], gaps)
        )
        sparse[unit] = without <= _BY_CHANCE * room
    return sparse


def typed_otherwise(forms: Ints, bounds: Ints, works: int) -> Flags:
    """Per unit, whose marks are a run of `forms`: hardly any has the known works' usual form."""
    if not bounds[works]:
        return np.zeros(len(bounds) - 1, np.bool_)
    usual = run_sums(forms == np.bincount(forms[: bounds[works]]).argmax(), bounds)
    return (np.diff(bounds) >= _FEWEST_MARKS) & (10 * usual < np.diff(bounds))


def _holding(stream: Stream, letters: str) -> Ints:
    """The positions of the tokens that are one of these letters, or a few of one."""
    ids = stream.vocabulary.encode(letter * n for letter in letters for n in range(1, 5))
    made_of = np.zeros(len(stream.vocabulary), np.bool_)
    made_of[ids[ids != MISSING]] = True
    return np.flatnonzero(made_of[stream.ids])


def _in_runs(at: Ints, length: int) -> Ints:
    """Those of the positions that stand in a run of at least this many neighbours."""
    run = np.cumsum(np.diff(at, prepend=-2) > 1)
    return at[np.bincount(run)[run] >= length] if len(at) else at
