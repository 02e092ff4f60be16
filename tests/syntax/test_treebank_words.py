"""Plain text is cut as the training treebank is."""

import pytest

import ngramstudio as ngs
from ngramstudio.corpus import Stream, Tokens
from ngramstudio.corpus.typed import read_history

LINES = [
    "I do n't know Mr. Reed 's e-mail ...",
    "Mr. Reed ca n't e-mail ...",
    "Del=de+el mar , no .",
    "Del=de+el sol , no .",
    "We cannot=can+not , no .",
    "We cannot=can+not see no. 5 , no. 6",
]


@pytest.fixture
def treebank(tmp_path):
    rows = []
    for line in LINES:
        number = 1
        for token in line.split():
            whole, _, parts = token.partition("=")
            words = parts.split("+") if parts else [whole]
            rows += [f"{number}-{number + 1}\t{whole}" + "\t_" * 8] * bool(parts)
            rows += [f"{number + k}\t{w}\t_\tX\t_\t_\t0\troot\t_\t_" for k, w in enumerate(words)]
            number += len(words)
        rows.append("")
    path = tmp_path / "few.conllu"
    path.write_text("\n".join(rows) + "\n")
    return ngs.load(path, ngs.TextOptions(punctuation=True))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I don't, Zed’s dog CAN'T", "i do n't , zed 's dog ca n't"),
        ("reed 's do n't", "reed 's do n't"),
        ("Mr. Reed cannot e-mail e - mail...now", "mr. reed can not e-mail e - mail ... now"),
        ("Del mar del", "de el mar de el"),
        ("we'll say no.", "we'll say no ."),  # it has no 'll, and no. is the rarer
    ],
)
def test_typed_and_test_text_get_the_treebanks_words(treebank, text, words):
    assert list(Stream.from_text(text, treebank.options).segments()) == [tuple(words.split())]
    assert read_history(text, treebank.options)[1 : len(words.split()) + 1] == tuple(words.split())


def test_tokens_keep_their_places_and_sentences(treebank):
    text = "Élan’s here... Mr. Reed isn't. Del mar"
    tokens = Tokens.tokenise([ngs.text(text)], treebank.options)
    ends = tokens.ends(slice(None))
    written = [text.encode()[a:b].decode() for a, b in zip(tokens.starts, ends, strict=True)]
    assert "|".join(written) == "Élan|’s|here|...|Mr.|Reed|is|n't|.|Del|Del|mar"
    assert tokens.sentence_bounds.tolist() == [0, 4, 9, 12]
    assert not len(Tokens.tokenise([ngs.text(" ")], treebank.options))


def test_model_files_keep_the_treebanks_words(treebank, tmp_path):
    model = ngs.train(treebank)
    ngs.write_arpa(model, tmp_path / "few.arpa")
    ngs.save_model(model, tmp_path / "few.ngm")
    for each in ngs.read_arpa(tmp_path / "few.arpa"), ngs.open_model(tmp_path / "few.ngm"):
        assert each.options == model.options
        assert each.log10("We cannot know") == pytest.approx(model.log10("we can not know"), 1e-5)


def test_plain_corpora_are_cut_as_before():
    corpus = ngs.load(ngs.text("I don't. I do n't."))
    assert read_history("don't ", corpus.options) == ("<s>", "don't")
