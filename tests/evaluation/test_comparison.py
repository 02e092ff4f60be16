import math
from collections import Counter

import numpy as np
import pytest

import ngramstudio
from ngramstudio import InputError, Progress, TextOptions
from ngramstudio.analysis.evaluation import Experiment, Split, compare, recipes
from ngramstudio.analysis.evaluation.comparison import comparing
from ngramstudio.analysis.evaluation.gains import CONTEXT_BANDS, WORD_BANDS, Gains
from ngramstudio.analysis.evaluation.reports import comparison_report
from ngramstudio.analysis.evaluation.zeros import zero_table
from ngramstudio.base.attachment import Attachment
from ngramstudio.base.errors import Cancelled
from ngramstudio.models.spec import ModelSpec
from tests.evaluation.texts import corpus, experiment, prose
from tests.plain_estimators import FOR_PLAIN_TEXT


def test_uniform_digits_have_perplexity_ten():
    digits = " ".join(map(str, np.random.default_rng(0).integers(10, size=100_000)))
    split = Experiment.of(corpus(digits, boundaries="none"))
    rows = compare(split, recipes(["mle", "laplace", "katz", "kneser-ney"], (1, 2, 3))).rows
    print([round(row.perplexity, 3) for row in rows])
    assert [row.perplexity for row in rows] == pytest.approx([10] * 12, rel=0.01)


def test_austen_ranks_kneser_ney_then_katz_then_laplace(shared):
    folder = shared / "corpora/austen"
    train = ngramstudio.load(folder / "austen.txt", TextOptions("whitespace", "none"))
    split = Experiment.of(train, test=ngramstudio.documents(folder / "persuasion.txt"))
    result = compare(
        split, recipes(["laplace", "katz:unigram=mle:vocabulary=closed", "kneser-ney"])
    )
    best, katz, laplace = result.standings
    assert [s.row.candidate.name for s in result.standings] == ["kneser-ney", "katz", "laplace"]
    assert katz.row.perplexity == pytest.approx(239.1, abs=0.05)  # Manning and Schütze, table 6.11
    assert result.common.left_out == 2762
    assert best.row.interval[0] < best.row.perplexity < best.row.interval[1]
    assert katz.worse
    assert katz.row.interval[1] < laplace.row.interval[0]


def test_a_row_worked_by_hand():
    result = compare(
        experiment("a b a c", "a b z a a", boundaries="none"), recipes(["laplace"], [2])
    )
    (row,) = result.rows
    # V = 4 with <unk>. P(a) = 3/8, P(b | a) = 2/6, P(a | <unk>) = 1/4 and P(a | a) = 1/6.
    assert (result.common.tokens, result.common.left_out) == (4, 1)
    assert row.perplexity == pytest.approx((3 / 8 * 2 / 6 / 4 / 6) ** -0.25)
    assert row.matched.tolist() == [0, 0.75, 0.25]
    assert row.unknown_share == 0.2
    assert "too short" in result.conclusion


def test_all_rows_share_the_tokens_that_every_model_knows(tmp_path):
    split = experiment("a b c a b c", "a b c d", boundaries="none")
    shares = {"a": 1 / 4, "b": 1 / 2, "d": 1 / 4}
    lines = "".join(f"{math.log10(p)}\t{word}\n" for word, p in shares.items())
    (tmp_path / "small.arpa").write_text(f"\\data\\\nngram 1=3\n\n\\1-grams:\n{lines}\n\\end\\\n")
    imported = ModelSpec(file=Attachment(tmp_path / "small.arpa"))
    result = compare(split, [*recipes(["mle"], [1]), imported])
    assert (result.common.tokens, result.common.left_out) == (2, 2)
    assert [row.perplexity for row in result.rows] == pytest.approx([3, 8**0.5])
    assert "same 2 tokens" in result.summary
    assert "leaves out 2 (50.0%)" in result.summary


def test_zeros_are_counted_and_listed():
    split = experiment("The cat sat. A dog ran.", "The dog ran. A cat.")
    result = compare(split, recipes(["mle", "laplace"], [2]))
    best, mle = result.standings
    assert (best.best, mle.row.perplexity) == (True, math.inf)
    assert [zero.token for zero in zero_table(split, mle.row)] == ["dog", "cat", "</s>"]
    assert mle.verdict == "Zero for 3 tokens"
    assert "Every model" in compare(split, recipes(["mle"], [2])).conclusion


def test_a_model_does_not_differ_from_itself():
    twins = recipes(["laplace", "lidstone:lambda=1", "kneser-ney"], [2])
    split = experiment(prose(200), prose(100, 1))
    assert compare(split, twins[:2]).standings[1].verdict == "The same as the best"
    assert "not chance" in compare(split, twins[1:]).standings[1].verdict


def test_bits_per_character_make_a_small_vocabulary_pay():
    whole, test = corpus(prose(300)), [ngramstudio.text(prose(50, 1))]
    full, tiny = (
        compare(Experiment.of(whole, None, test, limit), recipes(["kneser-ney"], [2]), [3])
        for limit in (None, ngramstudio.VocabularyLimit(size=2))
    )
    assert tiny.rows[0].perplexity_all < full.rows[0].perplexity_all
    assert tiny.rows[0].bits_per_character > full.rows[0].bits_per_character
    assert full.common.characters == len(test[0].text.replace(". ", "."))
    (letters,) = full.character_rows
    peer = ngramstudio.score(ngramstudio.train(corpus(prose(300), tokens="characters")), test)
    assert letters.bits_per_character == pytest.approx(math.log2(peer.perplexity))


def test_copied_passages_are_found():
    copied = "It is a truth that nobody reads. Yet here it stands again"
    result = compare(
        experiment(f"{prose(40)} {copied} today.", f"Other words come first. {copied} tomorrow."),
        recipes(["laplace"]),
    )
    (repeat,) = result.overlap
    assert (repeat.text, repeat.tokens, repeat.training_document) == (copied, 12, "train")
    assert result.overlap.facts["share"] == 12 / 17


def test_folds_pool_their_tokens():
    result = compare(Experiment.of(corpus(prose(200)), Split(folds=3)), recipes(["katz"], [2]))
    scores = [
        recipes(["katz"], [2])[0].fit(f.training).score(f.test) for f in result.experiment.folds
    ]
    (row,) = result.rows
    assert row.fold_perplexities == pytest.approx([each.perplexity_known for each in scores])
    assert row.perplexity == pytest.approx(
        10 ** -np.concatenate([s.log10[s.known] for s in scores]).mean()
    )


def test_rows_arrive_one_by_one_and_can_be_cancelled():
    progress = Progress()
    steps = comparing(experiment(prose(20), prose(5)), recipes(orders=[1]), (), progress)
    assert [len(next(steps).rows) for _ in range(2)] == [1, 2]
    progress.cancel()
    with pytest.raises(Cancelled):
        next(steps)


def test_scores_that_are_not_probabilities_are_left_out():
    split = experiment(prose(20), prose(5))
    result = compare(split, recipes(["stupid-backoff", "katz"]))
    assert (len(result.rows), len(result.refusals)) == (1, 1)
    with pytest.raises(InputError, match="not probabilities"):
        compare(split, recipes(["stupid-backoff"]))


def test_every_estimator_can_be_compared_and_reported():
    result = compare(Experiment.of(corpus(prose(60))), recipes(ngramstudio.ESTIMATORS, [2]))
    assert len(result.rows) == len(FOR_PLAIN_TEXT) - 1
    assert all(row.perplexity > 1 for row in result.rows)
    assert comparison_report(result).html().count("<svg viewBox") == 5


def test_curves_fall_with_data_and_show_overfitting():
    result = compare(experiment(prose(600), prose(100, 1)), recipes(["kneser-ney", "mle"], [3]))
    measured = result.curves()
    line = [point for point in measured.by_size if point.estimator == "kneser-ney"]
    assert len(line) == 6
    assert [p.words for p in line] == sorted(p.words for p in line)
    assert [p.test_bits for p in line] == sorted((p.test_bits for p in line), reverse=True)
    by_order = {(p.estimator, p.order): p for p in measured.by_order}
    assert by_order["kneser-ney", 3].test_bits == pytest.approx(result.standings[0].row.bits.mean)
    assert by_order["mle", 3].training_bits < by_order["mle", 1].training_bits
    assert by_order["mle", 3].test_bits == math.inf


@pytest.mark.parametrize("boundaries", ["sentences", "none"])
def test_gains_are_banded_by_the_training_counts(boundaries):
    split = experiment(prose(150), prose(30, 1), boundaries=boundaries)
    result = compare(split, recipes(["kneser-ney", "laplace"]))
    gains = Gains.of(result.common, *result.specs)

    def ngrams(stream):
        for words in stream.segments():
            words = ("<s>", *words, "</s>") if boundaries == "sentences" else words
            yield from (
                words[max(at - 2, 0) : at + 1] for at in range(words[0] == "<s>", len(words))
            )

    counted = list(ngrams(split.folds[0].training.stream()))
    contexts = Counter(gram[k:-1] for gram in counted for k in range(len(gram)))
    words = Counter(gram[-1] for gram in counted)
    tested = [gram for gram in ngrams(split.folds[0].test) if words[gram[-1]]]
    for lowest, bands, counts in (
        (CONTEXT_BANDS, gains.context_band, [contexts[gram[:-1]] for gram in tested]),
        (WORD_BANDS, gains.word_band, [words[gram[-1]] for gram in tested]),
    ):
        assert bands.tolist() == [sum(count >= low for low in lowest) - 1 for count in counts]
    tokens, sums = gains.grid()
    first, second = (row.bits.mean for row in result.rows)
    assert sums[-1, -1] / tokens[-1, -1] == pytest.approx(second - first)


@pytest.mark.parametrize("options", [{}, {"boundaries": "none"}, {"tokens": "characters"}])
@pytest.mark.parametrize(
    "text", ["a a a", "A b. A b. A.", "你好。你好吗。你好。", "אב גד אב גד אב"]
)
def test_tiny_texts_give_a_whole_report(text, options):
    result = compare(experiment(text, text, **options), recipes(orders=[4]), [2])
    assert "Methods" in comparison_report(result).html()
