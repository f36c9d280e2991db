"""Rules that a scenario file cannot show."""

import pytest

from passgo.engine.errors import Refused
from passgo.engine.events import GameEnded, RolledToStart
from passgo.engine.island.moves import Fly, Offer, Redeem, Sell
from passgo.engine.island.rules import IslandRules
from passgo.engine.island.ruleset import RULESET
from passgo.engine.island.state import Chip, Goods
from passgo.engine.moves import Roll
from passgo.engine.rng import Rng, new_secret
from tests.engine.island.games import EDITION, NAMES, play, staged


def test_the_highest_number_die_starts_and_those_tied_roll_again():
    game = RULESET.start(EDITION, IslandRules(), NAMES[:3], Rng(new_secret(1), [2, 5, 5, 1, 3]))
    rolls = [(e.seat, *e.dice) for e in game.take_events() if isinstance(e, RolledToStart)]
    assert rolls == [(0, 2), (1, 5), (2, 5), (1, 1), (2, 3)]
    assert game.state.owing == (2,) and all(game.state.shop) and game.state.stock == 32


def test_time_runs_out_with_the_turn_and_finishes_nobody():
    game = staged(dice=[1, "bug"], setup={"Bo": {"decorations": [20]}})
    game.call_time()
    play(game, 0, "roll")
    assert play(game, 0, "end") == [GameEnded((1,), (0, 20), "minutes")]
    assert [(player.at, player.finished) for player in game.state.players] == [
        (1, False),
        (0, False),
    ]


def test_a_second_roll_after_jail_answers_a_new_decision():
    game = staged(dice=[6], setup={"Ann": {"jailed": True}})
    first = RULESET.subject(game.state, 0, Roll())
    play(game, 0, "roll")
    assert RULESET.subject(game.state, 0, Roll()) not in (0, first)
    assert RULESET.subject(game.state, 0, Redeem(1)) == 0


@pytest.mark.parametrize(
    ("words", "move"),
    [
        ("FLY pear cay", Fly(9)),
        ("sell all", Sell((Chip(3, 4),))),
        ("sell fruit 3:4", Sell((Chip(1, 1), Chip(9, 2), Chip(3, 4)))),
        ("offer bo give plum $2 for Rex Ridge", Offer(1, Goods((1,), 2), Goods((31,)))),
    ],
)
def test_moves_may_be_typed_with_names(words, move):
    setup = {"Ann": {"at": 15, "chips": ["1:1", "9:2", "3:4"]}}
    game = staged(dice=[1, "wild"], setup=setup, moves=["Ann roll"])
    assert RULESET.parse(game.state, 0, words) == move


@pytest.mark.parametrize(
    "words",
    ["", "roll 2", "buy", "buy -1", "skill x", "sell bugs", "sell 1:", "offer Bo give $1 $2 for 1"],
)
def test_malformed_words_are_refused(words):
    with pytest.raises(Refused):
        RULESET.parse(staged().state, 0, words)


@pytest.mark.parametrize("words", ["bail", "skip", "redeem 1", "sell fish"])
def test_a_refusal_names_the_player_since_a_keyboard_may_be_shared(words):
    with pytest.raises(Refused, match="Ann"):
        play(staged(), 0, words)
