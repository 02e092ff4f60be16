import numpy as np
import pytest

from ngramstudio import text
from ngramstudio.analysis.authorship.editions.editing import Edition
from ngramstudio.analysis.authorship.editions.habits import CASE
from ngramstudio.analysis.authorship.scoring import MEMORY, IndexedText, LogTables, fresh
from ngramstudio.analysis.authorship.views import VIEWS, WORDS
from ngramstudio.analysis.authorship.vocabulary import SharedVocabulary
from ngramstudio.analysis.evaluation.classifier import by_group
from ngramstudio.corpus import BOS
from ngramstudio.counts import Corpus
from tests.authorship.writers import SCRIPTS, material, unseen, words, works


@pytest.mark.parametrize("view", [v for v in VIEWS[:-1] if v.estimator], ids=lambda view: view.name)
def test_indexed_text_gives_the_models_own_probabilities(view):
    stream = view.build(
        SharedVocabulary(material(works(2), [unseen(5, 300), text("ba", group="a0")]))
    )
    indexed, starts = IndexedText(stream, view.order), stream.bounds[:-1]
    for known in by_group(stream).values():
        model = view.estimator.fit(Corpus(known), view.order)
        scores = model.score(stream)
        logs = np.log(np.where(scores.scored, scores.probability, 1))
        assert indexed.logs(LogTables.of(model)) == pytest.approx(logs, abs=1e-5)
        sums = np.add.reduceat(logs, starts)
        assert indexed.sums(LogTables.of(model), stream.bounds) == pytest.approx(
            sums, rel=1e-5, abs=1e-5
        )
        tokens = np.add.reduceat(scores.scored.astype(int), starts)
        assert indexed.tokens(stream.bounds).tolist() == tokens.tolist()


def test_fresh_agrees_with_a_plain_loop():
    ids = np.random.default_rng(0).integers(1, 400, 6000).astype(np.int32)
    ids[[0, 2500, 2600]] = BOS
    expected, last = [], {}
    for at, id_ in enumerate(ids.tolist()):
        last = {} if id_ == BOS else last
        expected.append(id_ not in last or at - last[id_] > MEMORY)
        last |= {id_: at} if expected[-1] else {}
    assert fresh(ids, 400).tolist() == expected


def seen(known, questioned, view=WORDS, mask_names=True):
    documents = [text(content, f"work {n}", "ab"[n % 2]) for n, content in enumerate(known)]
    cased = Edition(kept=frozenset([CASE]))  # so that a name's mask is not any rare word's
    stream = view.build(
        SharedVocabulary(material(documents, [text(questioned)]), cased, mask_names)
    )
    return " ".join(list(stream.segments())[-1])


ENGLISH = [
    "so then Tom said it was late, and I'm off. " * 9,
    "so it was late, and then it said. " * 9,
]


def test_names_rare_words_and_quotation_styles_are_masked():
    known = [f'"{ENGLISH[0]}"', f"«{ENGLISH[1]}»"]
    assert seen(known, "‘Tom said I'm late,’ Ann sighed!") == (
        '" <Cap> said i\'m late , " <Cap> <word> <mark>'
    )
    assert seen(known, "Tom said", mask_names=False) == "tom said"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("vocabulary", "<Cap> said it was late ,"),
        ("letters", "<unk> s a i d ␣ i t ␣ w a s ␣ l a t e ␣ , ␣"),
        ("function-words", "said it was late , it was"),
        ("punctuation", "<Cap> <word> <word> <word> <word> , <word> <word>"),
    ],
)
def test_what_each_view_sees(name, expected):
    view = next(view for view in VIEWS if view.name == name)
    assert seen(ENGLISH, "Tom said it was late, it was", view) == expected


def test_rarer_words_are_cut_to_their_endings():
    common = " ".join(f"w{n}" for n in range(200)) + " "
    known = [common * 3 + "walked talked", common * 3]
    assert seen(known, "w1 jumped high", VIEWS[5]) == "w1 …ed <word>"


def test_german_nouns_are_not_names():
    garden, town = "der Hund sieht die Katze im Garten. " * 4, "die Stadt hat einen Markt. " * 4
    assert seen([garden + "da ist Effi. " * 6, town, garden, town], "Effi sieht Katze") == (
        "<Cap> sieht katze"
    )


def test_a_script_without_capitals_loses_its_names_and_keeps_its_vowel_signs():
    common = [words(n, 300, script=SCRIPTS["hindi"]) + " किताब है " for n in range(4)]
    assert seen([common[0] + " होरी" * 6, *common[1:]], "होरी किताब है") == "<word> किताब है"


def test_chinese_is_split_into_words():
    assert (
        seen(["我们喜欢学习。" * 3, "他们喜欢我们。" * 3], "我们喜欢他们。") == "我们 喜欢 他们 。"
    )
