import math

import numpy as np
import pytest

from ngramstudio.analysis.uses.shannon import Game, GameText, Guesses, PlayerScore, bounds, hold_out
from ngramstudio.base.errors import InputError
from ngramstudio.corpus import Stream


def start(model, text, letters=False):
    return Game.start(GameText.pick({"M": model}, Stream.from_text(text, model.options), letters))


def test_the_bounds_of_worked_examples():
    assert bounds(np.full(27, 1 / 27)) == pytest.approx((math.log2(27),) * 2)
    # Lower: 2 × (1/4 − 1/4) × 1 + 3 × 1/4 × log 3. Upper: 1/2 + 2 × 1/4 × 2.
    assert bounds(np.array([0.5, 0.25, 0.25])) == pytest.approx((0.75 * math.log2(3), 1.5))


def test_an_ideal_players_bounds_hold_the_entropy():
    rng = np.random.default_rng(0)
    for _ in range(50):
        contexts = rng.dirichlet(np.full(8, 0.4), size=5)
        entropy = -(contexts * np.log2(contexts)).sum(axis=1).mean()
        lower, upper = bounds(-np.sort(-contexts).mean(axis=0))
        assert lower <= entropy <= upper + 1e-6


def test_a_few_slow_turns_do_not_pass_for_low_entropy():
    assert PlayerScore.of("M", [Guesses(64, 64), Guesses(128, 128)])[-2:] == pytest.approx((7, 7))


def test_giving_up_counts_as_guessing_at_random():
    score = PlayerScore.of("You", [Guesses(1, 16)])
    assert (score.first_time, score.lower, score.upper) == pytest.approx((0, 4, 4))


def test_a_game_of_words(fit):
    model = fit("a a a a b b c", "mle", 1, boundaries="none")
    game = start(model, "a a a b c zebra")
    assert game.shown == "a a a "
    assert [question.guesses[0].first for question in game.questions] == [2, 3, 4]
    game = game.guess("c").guess("c").guess("").guess(" B ").guess("c").give_up()
    assert [turn[:2] for turn in game.turns] == [(2, 2), (1, 1), (1, 4)]
    assert game.over
    assert game.guess("a") is game.give_up() is game
    assert [(s.player, s.turns, s.first_time) for s in game.table()] == [
        ("You", 3, 1 / 3),
        ("M", 3, 0),
    ]


def test_a_model_of_words_guesses_letters_by_adding_up_words(fit):
    # "to" is the commonest word, but more words start with c.
    model = fit("to to to cat cat cow cow car", "mle", 1, boundaries="none")
    game = start(model, "to cow", letters=True)
    assert [(q.answer, q.guesses[0].first) for q in game.questions] == [
        ("c", 1),
        ("o", 2),
        ("w", 1),
        ("␣", 1),
    ]
    assert game.guess("c").guess("o").shown == "to co"
    assert game.guess("c").guess("o").guess("w").guess(" ").over


def test_a_model_of_characters_plays_letters(fit):
    game = start(fit(tokens="characters", order=5), "The harbour")
    assert (game.shown, game.passage.letters) == ("the h", True)
    assert game.questions[-1].guesses[0].first == 1


@pytest.mark.parametrize("boundaries", ["sentences", "none"])
def test_the_held_out_end_is_not_counted(fit, prose, boundaries):
    stream = fit(boundaries=boundaries).counts.stream
    corpus, held = hold_out(stream)
    known = corpus.stream()
    assert known.word_count + held.word_count == stream.word_count
    assert "gulls" in held.vocabulary.decode(held.ids)
    assert "gulls" not in known.vocabulary
    with pytest.raises(InputError, match="too short"):
        hold_out(fit("one").counts.stream)


def test_the_command_reports_each_turn(command, examples):
    result = command("shannon", examples / "test.txt", "--train", examples / "train.txt")
    assert result["turns"] == len(result["guesses"]) == 27 - 5
    assert result["guesses"][0] == {"answer": "dusk", "guesses": 1}
    assert 0 < result["lower"] < result["upper"]
