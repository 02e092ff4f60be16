"""Each component against a slow, plain statement of its definition."""

from collections import Counter, defaultdict
from itertools import pairwise, product
from math import exp, log

import numpy as np
import pytest
from scipy.stats import chi2_contingency, entropy
from sklearn.metrics import mutual_info_score

import ngramstudio
from ngramstudio.analysis.beyond.topics import topic_table
from ngramstudio.analysis.beyond.triggers import trigger_table
from ngramstudio.analysis.prediction.focus import TypedText
from ngramstudio.base.progress import SILENT
from ngramstudio.models.beyond import exchange, topics
from ngramstudio.models.beyond.cache import NgramCache
from ngramstudio.models.beyond.classes import ClassModel, find_classes
from ngramstudio.models.beyond.gapped import GappedModel, Slot
from ngramstudio.models.beyond.memory import Memory
from ngramstudio.models.beyond.text import Text
from ngramstudio.models.beyond.topics import find_topics, groups_as_topics
from ngramstudio.models.beyond.triggers import TriggerModel, find_triggers
from tests.beyond.texts import SUBJECTS, corpus, stories, story, stream_of, tokens_of


def read(training, text):
    stream = stream_of(training.stream(), text)
    return Text.of(stream, training.stream()), tokens_of(stream)[0]


@pytest.mark.parametrize(("order", "decay", "window"), [(1, 1e12, 5), (2, 7, 40), (3, 30, 1000)])
def test_cache_is_the_decayed_share_of_recent_followers(order, decay, window):
    training = corpus("none")
    text, words = read(training, story("sea", 30, 5))
    padded = ["<s>"] * order + words
    expected = []
    for now, word in enumerate(words):
        weights = Counter()
        for then in range(max(now - window, 0), now):
            if padded[then + 1 : then + order] == padded[now + 1 : now + order]:
                weights[words[then]] += exp((then - now) / decay)
        expected.append(weights[word] / weights.total() if weights else np.nan)
    found = NgramCache.of(training.index(1), order, Memory(decay, window)).score_text(text)
    np.testing.assert_allclose(found, expected, atol=1e-12)


def test_unknown_words_are_not_cached():
    model = ngramstudio.train(corpus(), "cache", weight=0.5, longest=1)
    family = model.forecast(["kraken", "squid", "ship"]).explain("yeti").parts[1]
    cached = family.explanation.parts[0].explanation
    assert (cached.probability, cached.steps[0].context_count) == (0, 1)


def plain_skip_model(documents, distances, size):
    """Interpolated Kneser-Ney with the discounts of a fitted model."""
    tables = [Counter() for _ in range(len(distances) + 1)]
    for words in documents:
        for at, word in enumerate(words):
            tables[-1][*(words[at - d] if at >= d else "<s>" for d in distances), word] += 1
    for level in range(len(distances) - 1, -1, -1):
        tables[level].update((*key[:level], key[-1]) for key in tables[level + 1])

    def probability(context, word, discounts):
        value = 1 / size
        for level, (table, amounts) in enumerate(zip(tables, discounts, strict=True)):
            seen = {key[-1]: n for key, n in table.items() if key[:-1] == context[:level]}
            if seen:
                kept = {w: n - amounts[min(n, 3)] for w, n in seen.items()}
                total = sum(seen.values())
                value = (kept.get(word, 0) + (total - sum(kept.values())) * value) / total
        return value

    return probability


def test_skip_grams_equal_a_plain_implementation():
    training, distances = corpus("none"), (1, 3, 4)
    model = GappedModel.of(training, list(map(Slot, distances)), SILENT)
    size = model.predictable.sum()
    plain = plain_skip_model(tokens_of(training.stream()), distances, size)
    text, words = read(training, story("farm", 6, 9))
    discounts = [link.level.rule.amounts for link in model.chain.links]
    expected = [
        plain(tuple(words[at - d] if at >= d else "<s>" for d in distances), word, discounts)
        for at, word in enumerate(words)
    ]
    np.testing.assert_allclose(model.score_text(text), expected)


def test_without_gaps_or_shared_classes_the_word_model_returns():
    training = corpus()
    text, _ = read(training, story("farm", 6, 9))
    stream = stream_of(training.stream(), story("farm", 6, 9))
    bigrams, trigrams = (ngramstudio.train(training, order=n).score(stream) for n in (2, 3))
    gapless = GappedModel.of(training, [Slot(1)], SILENT)
    np.testing.assert_allclose(gapless.score_text(text), bigrams.probability[text.at])
    singles = ClassModel.of(training, 1000, 3, None, SILENT)
    np.testing.assert_allclose(singles.score_text(text), trigrams.probability[text.at])


def test_every_count_of_a_gapped_path_leads_to_that_many_lines():
    training = corpus()
    slots = [Slot(1, find_classes(training, 4)), Slot(1), Slot(3)]
    text = Text.after(["<s>", "the", "ship", "rows", "the"], training.stream())
    path = GappedModel.of(training, slots, SILENT).forecast_text(text).explain("red")
    assert path.context == ("ship", "_", "the")
    for place, step in enumerate(path.steps[:-1]):
        lines = [len(path.locate(place, as_context)[1]) for as_context in (False, True)]
        assert lines == [step.count, step.context_count]
    assert 0 < path.steps[1].count < path.steps[1].context_count


def objective(sentences, classes):
    pairs = Counter(pair for s in sentences for pair in pairwise(map(classes.get, s)))
    lefts, rights = (Counter(pair[side] for pair in pairs.elements()) for side in (0, 1))
    own, left, right = (sum(n * log(n) for n in c.values()) for c in (pairs, lefts, rights))
    return own - left - right


def test_exchange_ends_where_no_single_move_helps():
    doubled = "the old old old ship rows rows\nhen hen hen hen\n" * 3
    training = corpus(documents=[*stories(2, 8), ngramstudio.text(doubled)])
    found, sentences = (
        find_classes(training, 5),
        [("<s>", *s, "</s>") for s in training.stream().segments()],
    )
    classes = dict(zip(training.stream().vocabulary.words, found.of.tolist(), strict=True))
    best = objective(sentences, classes)
    assert best == pytest.approx(found.objective[-1])
    assert list(found.objective) == sorted(found.objective) and best > found.objective[0]
    for word, number in product(training.stream().vocabulary.words[3:], found.numbers):
        assert objective(sentences, classes | {word: number}) <= best + 1e-6


def test_a_shortlist_of_classes_does_nearly_as_well_and_rare_words_move_too(monkeypatch):
    rng = np.random.default_rng(0)
    following, kind, lines = rng.integers(30, size=(30, 3)), 0, []
    for _ in range(1500):
        kinds = [kind := rng.choice(following[kind]) for _ in range(10)]
        lines.append(" ".join(f"k{kind}w{rng.zipf(1.5) % 10}" for kind in kinds))
    monkeypatch.setattr(exchange, "_ALWAYS_VISITED", 100)
    training = corpus(documents=[ngramstudio.text("\n".join(lines))])
    found, words = find_classes(training, 40), training.stream().vocabulary.words
    sentences = [("<s>", *s, "</s>") for s in training.stream().segments()]
    reached = objective(sentences, dict(zip(words, found.of.tolist(), strict=True)))
    planted = objective(sentences, {word: word.split("w")[0] for word in words})
    assert reached == pytest.approx(found.objective[-1])
    assert reached - found.objective[0] > 0.95 * (planted - found.objective[0])


def test_a_class_ngram_leads_to_as_many_lines_as_it_counts():
    model = ClassModel.of(corpus(), 4, 3, None, SILENT)
    names = model.index.words(3, int(model.index.counts[3].argmax()))
    for _ in range(2):
        assert len(model.index.occurrences(names)) == model.index.count(names) > 0


def test_passages_beyond_the_sample_join_their_topic(monkeypatch):
    monkeypatch.setattr(topics, "_MOST_STUDIED", 9)
    found = find_topics(corpus(documents=stories(24)), 2)
    assert found.passages[0] + found.passages[1] > 18
    for part in found.parts:
        assert len({"cow", "ship"} & {word for s in part.stream().segments() for word in s}) == 1


def test_no_class_mixes_parts_of_speech():
    found = find_classes(corpus(), 6)
    groups = [set(dict(found.members(number))) for number in found.numbers]
    nouns, verbs = (" ".join(words) for words in zip(*SUBJECTS.values(), strict=True))
    parts = [set(words.split()) for words in ("the a", "old big red", nouns, verbs)]
    assert len(groups) == 6 and all(any(group <= part for part in parts) for group in groups)


def test_classes_are_named_by_frequent_words_and_the_varied_come_first():
    strays = ngramstudio.text("yon ship rows yon net")
    training = corpus(documents=[*stories(), strays])
    rows = ngramstudio.classes(training, 3, top=0)
    articles = next(row for row in rows if "yon" in (member.word for member in row.words))
    assert "yon" not in articles.commonest and "yon" not in articles.name
    assert articles.name.endswith("…}") and {"the", "a"} & set(articles.commonest)
    varieties = [exp(entropy([member.count for member in row.words])) for row in rows]
    assert [row.variety for row in rows] == pytest.approx(varieties)
    assert {"cow", "ship"} <= set(rows[0].commonest) and rows[-1].variety < 2


def acting(words, at, window):
    return set(words[max(at - 2 - window, 0) : at]) - set(words[max(at - 2, 0) : at])


def test_a_fixed_phrase_is_no_trigger_pair():
    lines = [
        line + " has been" * (k % 7 < 2) for k, line in enumerate(story("sea", 99, 1).split("\n"))
    ]
    rows = ngramstudio.triggers(corpus(documents=[ngramstudio.text("\n".join(lines))]), 10)
    assert rows and ("has", "been") not in [row[:2] for row in rows]


def test_triggers_equal_a_plain_count():
    training, window = corpus(documents=stories(4, 12)), 6
    seen = [
        (acting(words, at, window), word)
        for words in tokens_of(training.stream())
        for at, word in enumerate(words)
    ]
    together = Counter(
        (a, word) for before, word in seen for a in before if "</s>" not in (a, word)
    )
    windows = Counter(a for before, _ in seen for a in before)
    counts = Counter(word for _, word in seen)
    wanted = {
        (a, b): n
        for (a, b), n in together.items()
        if n >= 3 and n * len(seen) > windows[a] * counts[b]
    }
    found = find_triggers(training, window)
    rows = ngramstudio.triggers(training, window, selves=True)
    assert {(row.trigger, row.target): row.together for row in rows} == wanted
    assert (np.diff(found.information) <= 0).all()
    for row in rows[::20]:
        columns = zip(
            *((row.trigger in before, w == row.target) for before, w in seen), strict=True
        )
        assert row.information == pytest.approx(mutual_info_score(*columns) / log(2))
        assert len(found.places(row.trigger, row.target)[1]) == row.together
    fewer = find_triggers(training, window, 10)
    best = sorted(row.information for row in rows)[-10:]
    assert (
        sorted(row.information for row in trigger_table(fewer, "", True, None, 0, SILENT)) == best
    )
    assert list(rows) == sorted(rows, key=lambda row: (row.ratio < 4, -row.information))

    q = defaultdict(dict)
    for row in rows:
        q[row.trigger][row.target] = row.together / sum(
            n for (a, _), n in wanted.items() if a == row.trigger
        )
    text, words = read(training, story("sea", 4, 3))
    for at, value in enumerate(
        TriggerModel.over(training.index(1), title="", order=1, pairs=found).score_text(text)
    ):
        terms = [q[a].get(words[at], 0) for a in acting(words, at, window) if a in q]
        assert value == pytest.approx(np.mean(terms) if terms else np.nan, nan_ok=True)


@pytest.mark.parametrize("find", [groups_as_topics, lambda training: find_topics(training, 2)])
def test_topics_are_the_subjects_and_follow_the_text(find):
    found = find(corpus())
    sea, farm = (set(" ".join(SUBJECTS[name]).split()) for name in ("sea", "farm"))

    def after(text):
        return topic_table(found, TypedText(text), 12, SILENT)

    words = [{word.word for word in topic.words} for topic in after("")]
    assert words in ([sea, farm], [farm, sea])
    assert [topic.weight for topic in after("")] == pytest.approx(found.prior)
    at_sea = after(story("sea", 4, 1))[words.index(sea)]
    ashore = after(story("sea", 4, 1) + "\n" + story("farm", 4, 1))[words.index(sea)]
    assert at_sea.weight > 0.95 > 0.05 > ashore.weight


def test_one_topic_is_the_base_model():
    training = corpus()
    base, model = ngramstudio.train(training), ngramstudio.train(training, "topics", topics=1)
    stream = stream_of(base, story("sea", 4, 1))
    np.testing.assert_allclose(model.score(stream).probability, base.score(stream).probability)


@pytest.mark.parametrize("order", [2, 3])
def test_zeros_equal_a_plain_search(order):
    training, counts = corpus(), Counter()
    for words in training.stream().segments():
        s = ("<s>", *words, "</s>")
        counts.update(s[at : at + n] for n in (order - 1, order) for at in range(len(s) - n + 1))
    del counts["<s>",]
    totals = Counter(ngram[:-1] for ngram in counts.elements())
    wanted = {}
    for context, ending in product(totals, counts):
        if len(context) == len(ending) == order - 1 and context[1:] == ending[:-1]:
            a, b, n = totals[context], counts[ending], totals[context[1:]]
            if a * b >= 2 * n and (*context, ending[-1]) not in counts:
                wanted[*context, ending[-1]] = a, b, n
    rows = ngramstudio.zeros(training, order, expected=2)
    assert wanted and {row.ngram: row[3:] for row in rows} == wanted
    a, b, n = rows[0][3:]
    peer = chi2_contingency([[0, a], [b, n - a - b]], correction=False, lambda_="log-likelihood")
    assert rows[0].g2 == pytest.approx(peer.statistic) == max(row.g2 for row in rows)


def test_softness_runs_from_impossible_to_the_base_model():
    training = corpus()
    stream = stream_of(training.stream(), "the the ship rows a net")
    base = ngramstudio.train(training).score(stream)
    hard, loose = (ngramstudio.train(training, "structural-zeros", s=s) for s in (0, 1e12))
    assert hard.score(stream).zeros.tolist() == [2]
    assert "is 0 for 0 of" in hard.notes[-1]
    np.testing.assert_allclose(loose.score(stream).probability, base.probability, rtol=1e-8)


def test_hard_zeros_report_the_held_out_tokens_that_they_forbid():
    training = corpus(valid=ngramstudio.text("the the ship rows a a net"))
    model = ngramstudio.train(training, "structural-zeros", softness=0)
    assert model.notes[-1] == "The probability is 0 for 2 of 8 held-out tokens."
    assert not ngramstudio.zeros(training, expected=1, word="<unk>")
