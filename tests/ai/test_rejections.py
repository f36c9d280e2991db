"""Hints remember who has refused."""

import pytest

from passgo.ai import coach
from passgo.ai.arena.match import arrange
from passgo.ai.rejections import unwilling_partners
from passgo.engine.moves import Proposal, Reject
from tests.engine.classic.scenario_game import ScenarioGame

OFFER = "Ann offer Bo give $10 for 6"


def refused(times):
    game = ScenarioGame([], players="Ann Bo", Bo={"deeds": [6]})
    return game.play(*[OFFER, "Bo reject Ann"] * times)


@pytest.mark.parametrize(("times", "rounds"), [(1, 2), (2, 4), (4, 16), (6, 16)])
def test_each_refusal_doubles_the_rounds_for_which_a_player_is_left_alone(times, rounds):
    state = refused(times).game.state
    assert unwilling_partners(state, 1) == {0}
    state.round += rounds - 1
    assert (unwilling_partners(state, 0), unwilling_partners(state, 1)) == ({1}, set())
    state.round += 1
    assert unwilling_partners(state, 0) == set()


def test_a_trade_clears_the_refusals():
    assert refused(3).play(OFFER, "Bo accept Ann").game.state.rejections == ()


@pytest.mark.parametrize("edition", ["us", "island"])
def test_following_the_hints_among_players_who_refuse_everything_never_repeats_an_offer(edition):
    offers = []
    for number in range(2):
        game = arrange(edition, ["normal"] * 3, "1", None, {"rounds": 24}).new_game(number)
        state = game.state
        while not state.over:
            seat = state.owing[0]
            move = coach.hint(game.view([seat]), seat).move
            game.apply(seat, move)
            if isinstance(move, Proposal):
                assert (number, state.round, seat, move.partner) not in offers
                offers.append((number, state.round, seat, move.partner))
                game.apply(move.partner, Reject(seat))
    assert offers
