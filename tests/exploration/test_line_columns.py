import ngramstudio as ngs
from tests.driver import headings

WORDS = [
    ("1", "Vino", "venir", "VERB"),
    ("2-3", "del", "_", "_"),
    ("2", "de", "de", "ADP"),
    ("3", "el", "el", "DET"),
    ("4", "Mar", "mar", "NOUN"),
    ("5", ".", ".", "PUNCT"),
]


def treebank(folder):
    path = folder / "a.conllu"
    path.write_text("".join("\t".join([*word, *"______"]) + "\n" for word in WORDS) + "\n")
    return path


def test_lines_keep_their_words_whatever_layer_is_counted(tmp_path, command):
    path = treebank(tmp_path)
    asked = "concordance", "venir de el mar", path, "--layer", "lemma", "--layers", "lemma,pos"
    (line,) = command(*asked)["lines"]
    assert line["match"] == "Vino del Mar"
    assert line["layers"] == {"lemma": "venir de el mar", "pos": "VERB ADP DET NOUN"}
    (row,) = ngs.concordance_lines(path, "mar", layers="pos", layers_in_context=True)
    assert (row.left, row.match, row.right) == ("Vino/VERB del/ADP+DET ", "Mar/NOUN", " ./PUNCT")
    (row,) = ngs.concordance_lines(path, "el", layers="pos", layers_in_context=True)
    assert (row.left, row.match) == ("Vino/VERB ", "del/ADP+DET")


def test_the_menu_appears_only_when_there_is_something_to_show(studio):
    studio.open_text("Plain words.")
    studio.workspace("Explore")
    studio.type("Search", "words")
    assert not studio.find_all("Columns of the lines")
    studio.open_files(treebank(studio.folder))
    studio.type("Search", "mar")
    assert studio.pop_up("Columns of the lines", "pos") == [
        "lemma",
        "pos",
        "Layers after every word",
    ]
    assert studio.column("Concordance table", "pos") == ["NOUN"]
    studio.pop_up("Columns of the lines", "Layers after every word")
    assert studio.column("Concordance table", "Match") == ["Mar/NOUN"]
    studio.pop_up("Columns of the lines", "pos")
    assert headings(studio.find("Concordance table")) == ["Document", "Before", "Match", "After"]
