"""A made-up language in which a verb agrees with its subject across any number of phrases."""

import random
from functools import cache

import ngramstudio as ngs

NOUNS = "keeper ship lamp net watch guard".split()  # noqa: SIM905
VERBS = "mend see watch guard".split()  # noqa: SIM905


def sentence(draw):
    """Rows of word, tag and the place of the head, which is None for the root."""
    rows = []

    def add(word, tag, head=None):
        rows.append([word, tag, head])
        return len(rows) - 1

    def phrase(plural):
        before = [add("the", "DT")] + [add("old", "JJ") for _ in range(draw.random() < 0.3)]
        noun = add(draw.choice(NOUNS) + "s" * plural, "NNS" if plural else "NN")
        for dependent in before:
            rows[dependent][2] = noun
        if draw.random() < 0.4:
            preposition = add(draw.choice(["of", "near"]), "IN")
            rows[preposition][2] = inner = phrase(draw.random() < 0.5)
            rows[inner][2] = noun
        return noun

    plural = draw.random() < 0.5
    subject = phrase(plural)
    verb = rows[subject][2] = add(
        draw.choice(VERBS) + "s" * (not plural), "VBP" if plural else "VBZ"
    )
    if draw.random() < 0.7:
        rows[phrase(draw.random() < 0.5)][2] = verb
    return [tuple(row) for row in rows]


def sentences(count, seed=0):
    draw = random.Random(seed)
    return [sentence(draw) for _ in range(count)]


def conllu(parsed):
    return "".join(
        "".join(
            f"{n}\t{word}\t_\t{tag[0]}\t{tag}\t_\t{0 if head is None else head + 1}\tdep\t_\t_\n"
            for n, (word, tag, head) in enumerate(rows, 1)
        )
        + "\n"
        for rows in parsed
    )


def written(folder, parsed, name="made-up.conllu"):
    path = folder / name
    path.write_text(conllu(parsed), "utf-8")
    return path


def plain(parsed):
    return "\n\n".join(" ".join(word for word, _, _ in rows) for rows in parsed)


@cache
def loaded(folder, count=150, seed=0):
    return ngs.load(written(folder, sentences(count, seed), f"{count}-{seed}.conllu"))
