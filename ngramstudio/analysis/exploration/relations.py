"""A search's collocates by their relation to it in the trees: its objects, its modifiers."""

from typing import Annotated, NamedTuple

import numpy as np

from ngramstudio.analysis.concordance import Concordance
from ngramstudio.analysis.exploration.labels import having_tag
from ngramstudio.base.arrays import (
    Flags,
    Ints,
    distinct,
    find_sorted,
    offsets,
    ranges,
    run_numbers,
    tally,
)
from ngramstudio.base.columns import Column
from ngramstudio.base.formatting import plural, two_places
from ngramstudio.base.lazy import remembered
from ngramstudio.base.progress import SILENT, Progress
from ngramstudio.base.table import Table
from ngramstudio.corpus import EOS, Stream
from ngramstudio.corpus.collation import dictionary_ranks
from ngramstudio.corpus.layers import DEPREL, HEAD, automatic_note
from ngramstudio.corpus.spans import spread

EVERY_RELATION = "*"
_OF = " of"  # after a relation's name: the match is the dependent, and the collocate its head
# Those that say most about a word come first. Beside UD's names stand those of spaCy's models.
_GLOSSES = {
    name: gloss
    for gloss, names in {
        "object": "obj dobj oa",
        "subject": "nsubj sb",
        "modifier": "amod advmod nmod compound nummod",
        "passive subject": "nsubj:pass nsubjpass",
        "indirect object": "iobj dative da",
        "oblique": "obl",
        "conjunct": "conj cj",
        "complement": "xcomp ccomp acomp attr pobj",
        "possessor": "nmod:poss poss",
    }.items()
    for name in names.split()
}


def relation_title(relation: str) -> str:
    """Such as "objects (obj)" for obj, and "object of (obj)" for obj of."""
    name = relation.removesuffix(_OF)
    if name not in _GLOSSES:
        return relation
    return f"{_GLOSSES[name]}{'s' if name == relation else _OF} ({name})"


class Relative(NamedTuple):
    relation: Annotated[
        str,
        Column(
            "Relation",
            "What the collocate is to the match or, with “of”, what the match is to the collocate",
            relation_title,
            width=17,
        ),
    ]
    word: Annotated[str, Column("Collocate", width=9, stretch=True)]
    together: Annotated[
        int, Column("Count", "O: how often it has this relation. Click for those lines.")
    ]
    log_dice: Annotated[
        float, Column("logDice", "How typical the pair is of this relation", two_places)
    ]
    range: Annotated[int, Column("Range", "In how many documents it has this relation")]
    in_relation: Annotated[int, Column("Any word", "How often the match has this relation at all")]
    in_role: Annotated[int, Column("Any match", "How often the collocate has it, to any word")]


class _Arcs(NamedTuple):
    """From each dependent to its head."""

    dependents: Ints  # positions
    heads: Ints
    labels: Ints
    names: list[str]  # of the roles: 2 × label for a dependent, and one more for a head


class _Pairs(NamedTuple):
    rows: Ints  # of the concordance
    positions: Ints  # of the collocates
    roles: Ints


def relation_table(
    found: Concordance,
    relation: str = EVERY_RELATION,
    tag: str = "",
    listed: Flags | None = None,
    progress: Progress = SILENT,
) -> Table[Relative]:
    """Relation by relation, commonest first. `listed` says, by word id, which words may be.

    The facts name all the `relations` that the search has.
    """
    progress.report("Following the trees")
    stream, arcs = found.stream, _arcs(found.stream)
    rows, positions, roles = _pairs(found, tag)
    sizes = tally(roles, len(arcs.names))
    glossed = {name: place for place, name in enumerate(_GLOSSES)}
    places = [glossed.get(name.removesuffix(_OF), len(glossed)) for name in arcs.names]
    in_order = [
        role for role in np.lexsort((-sizes, np.array(places) == len(glossed))) if sizes[role]
    ]
    names = [arcs.names[role] for role in in_order]

    keys = roles.astype(np.int64) << 32 | stream.ids[positions]
    wanted = np.isin(
        roles, [role for role in in_order if relation in (EVERY_RELATION, arcs.names[role])]
    )
    if listed is not None:
        wanted &= listed[stream.ids[positions]]
    kinds, numbers, together = np.unique(keys[wanted], return_inverse=True, return_counts=True)
    spread_ = tally(distinct(numbers << 32 | found.documents[rows[wanted]]) >> 32, len(kinds))
    roles, words = kinds >> 32, kinds & 0xFFFFFFFF
    in_role = _in_role(stream, kinds)
    log_dice = 14 + np.log2(2 * together / (sizes[roles] + in_role))
    turns = np.zeros(len(sizes), np.int64)
    turns[in_order] = np.arange(len(in_order))
    ranks = dictionary_ranks(stream.vocabulary, stream.options)[words]
    order = np.lexsort((ranks, -log_dice, -together, turns[roles]))
    figures = (
        each[order].tolist() for each in (together, log_dice, spread_, sizes[roles], in_role)
    )
    spelt = [arcs.names[role] for role in roles[order]], stream.vocabulary.decode(words[order])
    matches = plural(len(found), "match", "matches")
    caption = f"{plural(len(kinds), 'collocate')} in the trees of {matches} of {found.description}"
    if relation not in (EVERY_RELATION, *names):
        caption += f"; it has no relation {relation}, but {', '.join(names) or 'none'}"
    if note := automatic_note(stream.tokens.sources(stream.options), [DEPREL]):
        caption += f"; {note}"
    facts = {"matches": len(found), "relations": names, "total": len(kinds)}
    return Table(Relative, map(Relative, *spelt, *figures), caption, **facts)


def relation_arithmetic(row: Relative) -> str:
    """How a row's logDice comes about."""
    return (
        f"{row.word}, {relation_title(row.relation)}: logDice = 14 + log₂(2 × {row.together:,} / "
        f"({row.in_relation:,} with any word + {row.in_role:,} with any match))."
    )


def related(found: Concordance, word: str, relation: str, tag: str = "") -> tuple[Ints, Ints]:
    """The rows and positions at which this word has this relation to a match."""
    stream, (rows, positions, roles) = found.stream, _pairs(found, tag)
    is_meant = np.array([name == relation for name in _arcs(stream).names])
    chosen = is_meant[roles] & (stream.ids[positions] == stream.vocabulary.id(word))
    return rows[chosen], positions[chosen]


@remembered
def _arcs(stream: Stream) -> _Arcs:
    """Those whose two words are both counted."""
    tokens = stream.tokens
    vocabulary, mapping = tokens.numbered(DEPREL, stream.options)
    positions = np.flatnonzero(stream.ids > EOS).astype(np.int32)
    own = spread(stream.origin, positions)
    places = np.full(len(tokens), -1, np.int32)
    places[own] = positions
    heads = places.take(own + tokens.layer(HEAD).numbers(own), mode="clip")
    kept = (heads >= 0) & (heads != positions)
    labels = spread(mapping, spread(tokens.layers[DEPREL].ids, own[kept]))
    names = [name + ending for name in vocabulary.words for ending in ("", _OF)]
    return _Arcs(positions[kept], heads[kept], labels, names)


def _pairs(found: Concordance, tag: str) -> _Pairs:
    """The arcs that have one end in a match, and the other outside that match."""
    stream, arcs = found.stream, _arcs(found.stream)
    owners = np.full(len(stream), -1, np.int32)
    lengths = found.lasts - found.starts + 1
    owners[ranges(found.starts, found.lasts + 1)] = run_numbers(offsets(lengths))
    fits = having_tag(stream, tag) if tag else np.ones(len(stream), np.bool_)
    parts = []
    for is_head, ends in enumerate([(arcs.heads, arcs.dependents), (arcs.dependents, arcs.heads)]):
        chosen = np.flatnonzero(spread(owners, ends[0]) >= 0)
        rows, others = owners[ends[0][chosen]], ends[1][chosen]
        kept = fits[others] & ((others < found.starts[rows]) | (others > found.lasts[rows]))
        parts.append((rows[kept], others[kept], 2 * arcs.labels[chosen[kept]] + is_head))
    return _Pairs(*map(np.concatenate, zip(*parts, strict=True)))


def _in_role(stream: Stream, kinds: Ints) -> Ints:
    """For each role << 32 | word, how often the word has that role in the whole text."""
    arcs, counts = _arcs(stream), np.zeros(len(kinds), np.int64)
    is_wanted = np.zeros(len(stream.vocabulary), np.bool_)
    is_wanted[kinds & 0xFFFFFFFF] = True
    for is_head, ends in enumerate([arcs.dependents, arcs.heads]):
        words = spread(stream.ids, ends)
        chosen = np.flatnonzero(spread(is_wanted, words))
        keys = (2 * arcs.labels[chosen].astype(np.int64) + is_head) << 32 | words[chosen]
        present, sizes = np.unique(keys, return_counts=True)
        places = find_sorted(present, kinds)
        counts[places >= 0] += sizes[places[places >= 0]]
    return counts
