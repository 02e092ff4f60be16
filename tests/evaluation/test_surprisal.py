import csv
import math

import numpy as np
import pytest

import ngramstudio
from ngramstudio.analysis.evaluation.sentences import chain_table, sentence_table
from ngramstudio.analysis.evaluation.surprisal import Surprisal
from ngramstudio.analysis.evaluation.tokens import token_table, write_tokens
from ngramstudio.corpus import Stream
from tests.evaluation.texts import corpus, prose


def pat(text):
    training = corpus("I am Pat. Pat I am. I do not like cold rain and fog.")
    models = {name: ngramstudio.train(training, name, 2) for name in ("mle", "laplace")}
    return Surprisal.of(models, Stream.from_text(text, training.stream().options))


def test_a_sentence_is_the_product_of_its_tokens():
    surprisal = pat("I am Pat. I am.")
    # Jurafsky and Martin's example: 2/3 × 2/3 × 1/2 × 1/2, and 2/3 × 2/3 × 1/2.
    sentences = sentence_table(surprisal, 0)
    assert [10**row.log10 for row in sentences] == pytest.approx([1 / 9, 2 / 9])
    terms = chain_table(surprisal, 0)
    assert [10**term.log10 for term in terms] == pytest.approx([2 / 3, 2 / 3, 1 / 2, 1 / 2])
    assert 10 ** terms[-1].sum == pytest.approx(1 / 9)
    assert [row.sentence for row in sentence_table(surprisal, -1)] == ["I am Pat", "I am"]
    assert [row.sentence for row in sentence_table(surprisal, 1)] == ["I am", "I am Pat"]
    assert [row.sentence for row in sentence_table(surprisal, 1, shortest=4)] == ["I am Pat"]


def test_the_three_colourings():
    surprisal = pat("I like spam")
    assert surprisal.coloured("surprisal").values[:2] == pytest.approx([math.log2(3 / 2), math.inf])
    assert surprisal.coloured("order").values.tolist() == [2, 1, 0, 1]
    # Laplace gives "I" (2 + 1) / (3 + 12). An unknown word favours neither.
    saved = surprisal.coloured("difference").values[:3]
    assert saved == pytest.approx([math.log2(2 / 3 * 5), -math.inf, math.nan], nan_ok=True)


def test_the_token_file(tmp_path):
    table = token_table(pat("PAT, I xyz!"))
    write_tokens(table, tmp_path / "tokens.csv")
    table.write_csv(tmp_path / "plain.csv")
    assert (tmp_path / "tokens.csv").read_bytes() == (tmp_path / "plain.csv").read_bytes()
    rows = list(csv.DictReader((tmp_path / "tokens.csv").read_text("utf-8-sig").splitlines()))
    fields = "position", "written", "token", "training_count", "unknown"
    assert [[row[field] for field in fields] for row in rows] == [
        ["1", "PAT", "pat", "2", "0"],
        ["2", "I", "i", "3", "0"],
        ["3", "xyz", "xyz", "0", "1"],
        ["4", "", "</s>", "3", "0"],
    ]
    assert float(rows[1]["surprisal_bits"]) == pytest.approx(1)
    assert float(rows[1]["surprisal_bits_b"]) == pytest.approx(math.log2(7))


@pytest.mark.parametrize("boundaries", ["sentences", "none"])
@pytest.mark.parametrize("estimator", ["katz", "mixture"])
def test_a_token_s_history_explains_its_score(estimator, boundaries):
    training = corpus(prose(80), boundaries=boundaries)
    model = ngramstudio.train(training, estimator)
    documents = [ngramstudio.text(prose(8, seed)) for seed in (1, 2)]
    surprisal = Surprisal.of({"": model}, Stream.from_documents(documents, model.options))
    for at in np.flatnonzero(surprisal.scores[0].scored)[::17].tolist():
        explained = model.forecast(surprisal.history(at)).explain(surprisal.word(at))
        assert explained.probability == pytest.approx(surprisal.scores[0].probability[at])
