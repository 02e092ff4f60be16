import re
from dataclasses import replace

import numpy as np
import pytest

from ngramstudio import attribute, text
from ngramstudio.analysis.authorship.editions.differences import Editions
from ngramstudio.analysis.authorship.editions.editing import Edition, edited
from ngramstudio.analysis.authorship.editions.spelling import SpellingRule, respelled
from ngramstudio.base.errors import InputError
from tests.authorship.writers import material, unseen, works


def retyped(document, change):
    return replace(document, utf8=change(document.text).encode())


def printed(content):
    """With capitals, and with the commas after some words as dashes and ellipses."""
    content = re.sub(r"\.( \.)+", ".", content)
    content = re.sub(r"(?<=[aei]) ,", " —", re.sub(r"(?<=o) ,", "…", content))
    return re.sub(r"(?<=\. )\w", lambda first: first[0].upper(), content)


def as_play(content):
    speeches = content.split(" . ")
    labels = "HERALD.", "FIRST SAILOR.", "MATE. (aside)"
    lines = (f"{labels[n % 3]} {speech} ." for n, speech in enumerate(speeches[:-1]))
    return "ACT I\n\nEnter the Herald.\n" + " [Exit.]\n".join(lines) + f"\nMATE. {speeches[-1]}"


HABITS = {
    "only one case": str.upper,
    "one case": str.lower,
    "Dashes are typed": lambda content: content.replace(" — ", "--"),
    "Ellipses are typed": lambda content: content.replace("…", ". . ."),
    "hardly any dashes": lambda content: content.replace("—", ""),
    "hardly any marks": lambda content: re.sub(r"[^\w\s]", "", content),
    "spelling differs": lambda content: re.sub(r"(?i)b", "w", content),
    "speaker labels": as_play,
}


@pytest.fixture(scope="module")
def known():
    return [retyped(work, printed) for work in works(3, 2, 4000)]


@pytest.fixture(scope="module")
def asked():
    return retyped(unseen(1, 2500), printed)


@pytest.mark.parametrize("finding", HABITS)
def test_an_edition_shared_with_a_wrong_candidate_is_left_out(known, asked, finding):
    change = HABITS[finding]
    mixed = [retyped(work, change) if work.group == "a0" else work for work in known]
    result = attribute([retyped(asked, change)], mixed, views=["words", "characters", "skeleton"])
    assert result.verdicts[0].author == "a1"
    assert any(finding in note and "a0's works" in note for note in result.edition())
    assert result.caveats() == []


def test_case_and_the_forms_of_marks_change_no_score(known, asked):
    changes = [HABITS[name] for name in ("only one case", "Dashes are typed", "Ellipses are typed")]
    texts = [retyped(asked, change) for change in (str, *changes)]
    result = attribute(texts, known)
    plain, *others = ([row.score for row in verdict.ranking] for verdict in result.verdicts)
    assert others == [pytest.approx(plain, abs=1e-4)] * 3
    assert [len(result.edition(number)) for number in range(4)] == [0, 1, 1, 1]


def test_one_texts_edition_does_not_touch_another_texts_verdict(known, asked):
    bare = replace(retyped(unseen(2, 2500), HABITS["hardly any marks"]), name="bare")
    views = ["words", "punctuation"]
    alone, together = (attribute(texts, known, views=views) for texts in ([asked], [bare, asked]))
    assert together.verdicts[1].ranking[0][1:] == pytest.approx(alone.verdicts[0].ranking[0][1:])
    assert together.verdicts[0].author == "a2" and together.edition(1) == []
    assert [together.evidence(n).indexes[0].count([","]) > 0 for n in (0, 1)] == [False, True]


def test_spelling_that_follows_no_rule_gives_no_confidence(known, asked):
    random = np.random.default_rng(0)
    common = sorted({word for word in asked.text.split() if word.isalpha() and word.islower()})
    odd = {w: w[:2] + "".join(random.choice(list("chjqwxy"), 2)) + w[2:] for w in common[::4]}

    def change(content):
        return re.sub(r"\w+", lambda word: odd.get(word[0].lower(), word[0]), content)

    (verdict,) = attribute([retyped(asked, change)], known, views=["words"]).verdicts
    assert (verdict.author, verdict.confidence) == (None, None)
    assert "cannot be told from style" in verdict.grounds


def test_the_switches(known, asked, command, refusal, examples):
    typed = retyped(asked, HABITS["Dashes are typed"])
    kept = attribute([typed], known, views=["words"], keep="dashes")
    assert kept.edition() == [] and "kept as evidence" in kept.caveats()[0]
    assert "-" in next(kept.evidence().stream.segments())
    out = attribute([typed], known, views=["words"], leave_out=["dashes"])
    assert not {"-", "—"} & set(next(out.evidence().stream.segments()))
    with pytest.raises(InputError, match="both left out and kept"):
        attribute([typed], known, keep="case", leave_out="case")
    job = "attribute", examples / "questioned", "--known", examples / "authors"
    found = command(*job, "--leave-out", "punctuation", "--keep", "case", "--views", "words")
    assert found["texts"][0]["edition"] == ["Left out, as chosen: all punctuation."]
    assert "Choose from: case, dashes" in refusal(*job, "--keep", "commas")


def read(content):
    found, _ = edited(material(works(2), [text(content)]), Edition())
    return " ".join(list(found.stream.segments())[-1])


@pytest.mark.parametrize(
    "label", ["{}. ", "{}: ", "{}\n", "  {}. ", "_{}._ ", "{} (slowly). ", "{} [rising]. "]
)
@pytest.mark.parametrize("case", [str.upper, str.title])
def test_only_the_speeches_of_a_play_are_read(label, case):
    names = ["lady grey", "porter", "mrs. dunn"] * 4
    play = "\n\n".join(label.format(case(name)) + "Well, then. [Exit.]" for name in names)
    assert (
        read(play).replace(". well", "well").split()
        == read("Well, then. " * 12).replace(". well", "well").split()
    )


def test_entrances_and_numbered_parts_go_with_the_labels():
    play = "HAL. So.\nMEG. No.\n" * 3 + "HAL. Hark. Enter two Witches.\n 1. When?\n 2. Now.\n"
    assert read(play).endswith("no . hark . when ? now .")


def test_prose_and_verse_have_no_labels():
    prose = "Yes. So it was.\nNo. It was not.\nMr. Grey said Yes, and No, and Yes, and No.\n" * 6
    assert len(read(prose).split()) == len(re.findall(r"\w+|[.,]", prose))
    assert read("bread & salt and tea") == "bread and salt and tea"
    assert read("[deleted]") == "[ deleted ]"
    assert read("to-day a - b--c") == "to - day a — b — c"


@pytest.mark.parametrize(
    ("one", "other", "also"),
    [
        ("haue", "have", ("vp", "up")),
        ("colour", "color", ("honoured", "honored")),
        ("verie", "very", ("happie", "happy")),
        ("booke", "book", ("thinke", "think")),
        ("thun", "tun", ("rath", "rat")),
        ("daß", "dass", ("muß", "muss")),
    ],
)
def test_a_rule_from_one_pair_joins_others(one, other, also):
    first, second, third, fourth = respelled(
        [one, other, *also], [SpellingRule.between(one, other)]
    )
    assert first == second and third == fourth


def test_only_a_respelled_passage_of_a_novel_differs(shared):
    novel = (shared / "corpora/austen/persuasion.txt").read_text("utf-8")
    parts = [text(novel[n * 90_000 :][:90_000], "wxyz"[n], "ab"[n // 2]) for n in range(4)]
    old = text(re.sub(r"(?<=[a-z])v", "u", novel[400_000:406_000]))
    found = Editions.of(material(parts, [text(novel[380_000:386_000]), old]))
    assert found.notes(0) == [] and found.edition(1).respellings == {SpellingRule("v", "u")}
