"""Correction and reranking on Jane Austen with seeded errors, beside symspellpy.

    python -m benchmarks.accuracy.correction FOLDER [--test] [--as-written] [--reranker]

FOLDER holds austen.txt and persuasion.txt. Without --test, Northanger Abbey is cut out of
austen.txt and corrected instead of Persuasion: all settings were chosen on that split.
"""

import argparse
import random
import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from string import ascii_lowercase

import numpy as np

import ngramstudio
from ngramstudio.analysis.uses.channel import MISREADINGS, keys_beside
from ngramstudio.analysis.uses.confusions import Confusions, learn_from_corpus
from ngramstudio.analysis.uses.correction import correct
from ngramstudio.analysis.uses.lattice import Lattice, ModelScorer
from ngramstudio.analysis.uses.nbest import NbestLists, learn_from_lists, rescore
from ngramstudio.analysis.uses.reranker import Reranker, winners
from ngramstudio.base.terminal import aligned
from ngramstudio.corpus import UNK, Stream, TextOptions
from ngramstudio.models import Model

WORD = re.compile(r"\S+")
SHARE = 0.05  # of words that are given an error
MISHEARD = 0.3
Edit = Callable[[str, random.Random], str]


def uniform(word: str, rng: random.Random) -> str:
    """The four kinds of edit are equally likely, and so are places and letters."""
    return rng.choice(rng.choice([kind for kind in _edits(word) if kind]))


def any_string(word: str, rng: random.Random) -> str:
    """Every string one edit away is equally likely, so most edits add or change a letter."""
    return rng.choice([typed for kind in _edits(word) for typed in kind])


def keyboard(word: str, rng: random.Random) -> str:
    at = rng.randrange(len(word))
    key = rng.choice(keys_beside(word[at]))
    return word[:at] + rng.choice([key, word[at] + key, word[at] * 2, ""]) + word[at + 1 :]


def ocr(word: str, rng: random.Random) -> str:
    return rng.choice([word.replace(*pair, 1) for pair in MISREADINGS if pair[0] in word] or [word])


def _edits(word: str) -> list[list[str]]:
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    return [
        [a + b[1:] for a, b in cuts if b],
        [a + b[1] + b[0] + b[2:] for a, b in cuts if len(b) > 1],
        [a + c + b[1:] for a, b in cuts if b for c in ascii_lowercase],
        [a + c + b for a, b in cuts for c in ascii_lowercase],
    ]


def spoil(text: str, known: Counter[str], edit: Edit, real: bool, seed: int = 1) -> str:
    """Give some known words one error, which yields another known word if `real`."""
    rng = random.Random(seed)

    def spoilt(found: re.Match[str]) -> str:
        word = found[0].lower()
        if rng.random() < SHARE and word in known and word.isalpha() and len(word) > 1:
            for _ in range(400 if real else 20):
                typed = edit(word, rng)
                if typed != word and (typed in known) == real:
                    return typed.capitalize() if found[0][0].isupper() else typed
        return found[0]

    return WORD.sub(spoilt, text)


def share_fixed(right: str, typed: str, mended: str) -> tuple[int, float]:
    rows = zip(*(text.lower().split() for text in (right, typed, mended)), strict=True)
    outcomes = [after == meant for meant, before, after in rows if before != meant]
    return len(outcomes), float(np.mean(outcomes))


def shares_changed(right: str, mended: str, known: Counter[str]) -> Iterator[tuple[int, float]]:
    """Of the known words, then of the unknown ones."""
    pairs = list(zip(right.lower().split(), mended.lower().split(), strict=True))
    for wanted in True, False:
        outcomes = [before != after for before, after in pairs if (before in known) == wanted]
        yield len(outcomes), float(np.mean(outcomes))


def symspell(known: Counter[str]) -> Callable[[str], str]:
    from symspellpy import SymSpell, Verbosity

    speller = SymSpell()
    for word, count in known.items():
        speller.create_dictionary_entry(word, count)

    def mend(found: re.Match[str]) -> str:
        return speller.lookup(found[0].lower(), Verbosity.TOP, include_unknown=True)[0].term

    return lambda text: WORD.sub(mend, text)


def trials(text: str, known: Counter[str]) -> Iterator[tuple[str, str]]:
    for edit in uniform, any_string, keyboard, ocr:
        yield f"non-words fixed, {edit.__name__}", spoil(text, known, edit, real=False)
    for edit in uniform, any_string:
        yield f"real words fixed, {edit.__name__}", spoil(text, known, edit, real=True)


def confusion_errors(model: Model, reranker: Reranker, text: str) -> tuple[int, float, float]:
    """How often the right word loses to a word one edit away: plain, then reranked."""
    stream = Stream.from_text(text, model.options).recoded(model.vocabulary)
    confusions = Confusions.of(model.counts.stream)
    positions, words, bounds = confusions.lists(stream.ids, np.flatnonzero(stream.ids > UNK))
    lattice = Lattice(stream.ids, stream.predicted, 3)
    plain = lattice.in_context(ModelScorer(model), positions, words)
    reranked = plain + lattice.in_context(reranker.score_rows, positions, words)
    rates = (float(np.mean(winners(s, bounds) != bounds[:-1])) for s in (plain, reranked))
    return len(bounds) - 1, next(rates), next(rates)


def simulated_lists(model: Model, words: list[str]) -> NbestLists:
    """Ten hypotheses for each ten words, with real-word errors and a noisy count of them."""
    rng, lines, vocabulary = random.Random(1), [], model.vocabulary
    rivals, bounds = Confusions.of(model.counts.stream)

    def heard(word: str) -> str:
        id_ = vocabulary.id(word)
        if id_ <= UNK or rng.random() > MISHEARD:
            return word
        return vocabulary.words[rng.choice(rivals[bounds[id_] : bounds[id_ + 1]])]

    for at in range(0, len(words), 10):
        right = words[at : at + 10]
        lines.append(f"{at}\t{' '.join(right)}\tref")
        for _ in range(10):
            hypothesis = list(map(heard, right))
            errors = sum(map(str.__ne__, right, hypothesis))
            lines.append(f"{at}\t{' '.join(hypothesis)}\t{rng.gauss(-errors, 2)}")
    return NbestLists.read("\n".join(lines))


def list_errors(model: Model, from_corpus: Reranker, text: str) -> Iterator[str]:
    """Lists from the first half of the text are learnt, and those of the second are rescored."""
    words = [word for part in Stream.from_text(text, model.options).segments() for word in part]
    half = len(words) // 2
    lessons, lists = (simulated_lists(model, part) for part in (words[:half], words[half:]))
    for name, reranker in ("corpus", from_corpus), ("lists", learn_from_lists(model, lessons)):
        rates = rescore(model, lists, reranker=reranker).rates
        shown = ", ".join(f"{who} {rate:.2%}" for who, rate in rates._asdict().items())
        yield f"{len(lists.names):,} n-best lists, reranker from {name}: {shown}"


def split(folder: Path, test: bool) -> tuple[str, str]:
    novels = (folder / "austen.txt").read_text()
    if test:
        return novels, (folder / "persuasion.txt").read_text()
    start, stop = novels.index("NORTHANGER ABBEY"), novels.index("\nPride and Prejudice")
    return novels[:start] + novels[stop:], novels[start:stop]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--test", action="store_true", help="correct Persuasion")
    parser.add_argument("--as-written", action="store_true", help="whitespace, no boundaries")
    parser.add_argument("--reranker", action="store_true", help="add a column for the reranker")
    arguments = parser.parse_args()
    training, text = split(arguments.folder, arguments.test)
    options = TextOptions("whitespace", "none") if arguments.as_written else TextOptions()
    model = ngramstudio.train(ngramstudio.load(ngramstudio.text(training), options))
    known = Counter(training.lower().split())
    menders = {"symspellpy": symspell(known), "model": lambda typed: correct(model, typed).text}
    if arguments.reranker:
        reranker = learn_from_corpus(model)
        menders["reranked"] = lambda typed: correct(model, typed, reranker=reranker).text
        lists, plain, reranked = confusion_errors(model, reranker, text)
        print(f"{lists:,} confusion sets: {plain:.2%} wrong, {reranked:.2%} with the reranker")
        print(*list_errors(model, reranker, text), sep="\n")
    results = {
        name: [share_fixed(text, typed, mend(typed)) for mend in menders.values()]
        for name, typed in trials(text, known)
    }
    changed = zip(*(shares_changed(text, m(text), known) for m in menders.values()), strict=True)
    results |= zip(("known words changed", "unknown words changed"), changed, strict=True)
    rows = [(name, f"{r[0][0]:,}", *(f"{s:.2%}" for _, s in r)) for name, r in results.items()]
    flush_right = [False] + [True] * (1 + len(menders))
    print(*aligned([("", "words", *menders), *rows], flush_right), sep="\n")


if __name__ == "__main__":
    main()
