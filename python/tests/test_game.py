import pickle
from fractions import Fraction

import hotstrat as hs
import pytest
from hotstrat import Game


@pytest.mark.parametrize("number", [0, 1, -1, 128, -129, Fraction(-3, 8), 7**9000], ids=range(7))
def test_numbers_are_pythons_own(number):
    game = Game(number)
    assert game == number and hash(game) == hash(number) and game.to_fraction() == number
    assert (game + 1) - number == 1 and 2 * game == 2 * number


def test_operators():
    up, star = Game("^"), Game("*")
    assert sum([up, star, up]) == Game("^^*") and 1 - up == Game("1v")
    assert up > 0 and not up >= star and not up <= star and up.is_confused_with(star)
    assert Game(1) != Fraction(1, 3) and up != "^"
    assert len({Game("{0|*}"), up, Game("over + under"), Game("over & under")}) == 2


@pytest.mark.parametrize("text", ["^*", "2+*2", "dud", "{0|pass}", "partizan_subtraction([1,2,3], [1,2,3,4,5], 40)"])
def test_a_game_reads_back(text):
    game = Game(text)
    assert eval(repr(game)) == game == pickle.loads(pickle.dumps(game))


def test_a_pickle_of_version_1_opens():
    stored = b"chotstrat._game\nrestore_game\n(I1\nV{2|-1/2}\ntR."
    assert pickle.loads(stored) == Game("domineering(2,3)")
    with pytest.raises(hs.InvalidInput, match="version 2"):
        pickle.loads(stored.replace(b"I1", b"I2"))


@pytest.mark.parametrize("bad", [Fraction(1, 3), 0.1, float("nan"), "{1|", "cycle(3)", [1], b"1", "\ud800"])
def test_what_is_no_game_is_refused(bad):
    with pytest.raises((ValueError, TypeError)):
        Game(bad)


def test_theory_and_latex():
    game = Game("{3||2|1}")
    assert (game.mean(), game.temperature(), game.birthday()) == (Fraction(9, 4), Fraction(3, 4), 4)
    assert game.cool(0.5) == Game("{5/2|2*}") and game.right_options() == [Game("{2|1}")]
    assert Game("1/2")._repr_latex_() == r"$\frac{1}{2}$"


def test_positions_are_searched_and_their_moves_read_back():
    position = hs.Position("clobber('xoxo')") + Game("^")
    assert position.outcome() == position.value().outcome() == "N"
    assert [move.outcome().winner(hs.LEFT) for move in position.best_moves(hs.RIGHT)] == [hs.RIGHT]
    assert sum(hs.Position("nim(1)") for _ in range(2)).misere_outcome() == hs.Outcome.N
