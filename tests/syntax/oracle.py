"""The structured language model as slowly and plainly as it can be written."""

from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

MARGIN = 0.01
TREES = (
    ["h0t h0r h1t h0l h1l h1r h2t", "h0t h0r h0w h1t h0l h1w", "h0t h1t h0r h1w h0l h0w"],
    ["t h0t h0w h1w"],
)
TAGS = ["h0t h1t h2t h0w", "h0t h0w h1t h1w"], ["t h0w h1w", "t h0t h1t h1w"]


class Head(NamedTuple):
    w: str
    t: str
    l: str = ""  # noqa: E741
    r: str = ""
    at: int = -1
    end: int = -1  # of its phrase


def facts(stack, tag=None):
    heads = [*reversed(stack), *[Head("<s>", "<s>")] * 3][:3]
    named = {f"h{n}{k}": v for n, head in enumerate(heads) for k, v in head._asdict().items()}
    return named | {"t": tag}


def reduced(stack, move):
    *rest, h1, h0 = stack
    return (*rest, h0._replace(l=h1.t) if move == "left" else h1._replace(r=h0.t, end=h0.end))


def derivation(rows):
    """The facts, the move, and the word if one is read."""
    stack, attached = (), set()
    for at, (word, tag, _) in enumerate([*rows, ("</s>", "</s>", None)]):
        while len(stack) > 1:
            a, b = stack[-2].at, stack[-1].at
            complete = all(k in attached for k, row in enumerate(rows) if row[2] == b)
            if rows[a][2] != b and not (rows[b][2] == a and complete):
                break
            move = "left" if rows[a][2] == b else "right"
            yield facts(stack), move, None
            attached.add(a if move == "left" else b)
            stack = reduced(stack, move)
        yield facts(stack, tag), tag, word
        stack += (Head(word, tag, at=at, end=at),)


def three_discounts(counts):
    n = Counter(counts)
    y = n[1] / max(n[1] + 2 * n[2], 1)
    if all(n[r] for r in (1, 2, 3, 4)):
        three = [r - (r + 1) * y * n[r + 1] / n[r] for r in (1, 2, 3)]
        if min(three) > 0:
            return lambda count: three[min(count, 3) - 1]
    return (lambda count: y) if n[1] and n[2] else (lambda count: min(count, 3) / 2)


def chain(names, events, floor, lowest_discount=three_discounts):
    names = names.split()
    tables = [Counter((*(known[name] for name in names), outcome) for known, outcome in events)]
    while len(tables) < len(names):
        tables.insert(0, Counter((*key[:-2], key[-1]) for key in tables[0]))
    discounts = [lowest_discount(list(tables[0].values()))]
    discounts += [three_discounts(table.values()) for table in tables[1:]]

    @cache
    def followers(context):
        return {key[-1]: n for key, n in tables[len(context) - 1].items() if key[:-1] == context}

    def probability(known, outcome):
        value = floor(outcome)
        for size, discount in enumerate(discounts, 1):
            if seen := followers(tuple(known[name] for name in names[:size])):
                kept = seen[outcome] - discount(seen[outcome]) if outcome in seen else 0
                value = (kept + sum(map(discount, seen.values())) * value) / sum(seen.values())
        return value

    return probability


class Oracle:
    """<unk> is the one word that its training text lacks."""

    def __init__(self, parsed, with_trees, width):
        if not with_trees:
            parsed = [[(word, tag, None) for word, tag, _ in rows] for rows in parsed]
        events = [event for rows in parsed for event in derivation(rows)]
        moves = [(known, move) for known, move, _ in events]
        words = [(known, word) for known, _, word in events if word]
        self.vocabulary = {word for _, word in words}
        self.tags = {known["t"] for known, _ in words}
        self.reductions, self.width = ["left", "right"] if with_trees else [], width

        def only_the_rarest(counts):
            rarest = min(counts)
            return lambda count: 0.5 / counts.count(rarest) if count == rarest else 0

        for_moves, for_words = TREES if with_trees else TAGS
        uniform = 1 / (len(self.tags) + len(self.reductions))
        self.moves = [chain(names, moves, lambda move: uniform) for names in for_moves]
        self.words = [chain(n, words, lambda w: w == "<unk>", only_the_rarest) for n in for_words]

    def move(self, stack, move):
        return sum(each(facts(stack), move) for each in self.moves) / len(self.moves)

    def word(self, stack, tag, word):
        return sum(each(facts(stack, tag), word) for each in self.words) / len(self.words)

    def probabilities(self, words):
        beam = {(): 1.0}
        for at, word in enumerate([*words, "</s>"]):
            word = word if word in self.vocabulary else "<unk>"
            parses, least = defaultdict(float, beam), MARGIN * max(beam.values())
            for depth in range(at, 1, -1):
                for stack in [stack for stack in parses if len(stack) == depth]:
                    for move in self.reductions:
                        if (weight := parses[stack] * self.move(stack, move)) >= least:
                            parses[reduced(stack, move)] += weight
            shifts = {(s, t): w * self.move(s, t) for s, w in parses.items() for t in self.tags}
            terms = {key: weight * self.word(*key, word) for key, weight in shifts.items()}
            yield sum(terms.values()) / sum(shifts.values())
            best = sorted(terms, key=terms.get, reverse=True)[: self.width]
            beam = {
                (*stack, Head(word, tag, at=at, end=at)): terms[stack, tag]
                for stack, tag in best
                if terms[stack, tag] >= MARGIN * terms[best[0]]
            }
