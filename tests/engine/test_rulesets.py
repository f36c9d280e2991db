"""What every ruleset promises to tables."""

import pytest

from passgo.ai.arena.match import arrange
from passgo.engine.rulesets import ruleset_of


def moves_of_a_game(edition):
    """Each move that three bots make, with the game before it and after it."""
    game, scheduler = arrange(edition, ["normal"] * 3, "1", overrides={"rounds": 25}).set_up(0)
    while request := scheduler.due(game.state):
        move, before = scheduler.ask(request, game.view([request.seat])), game.copy()
        game.apply(request.seat, move)
        yield before, move, game


@pytest.mark.parametrize("edition", ["us", "island"])
def test_a_decision_keeps_its_id_until_it_is_answered_and_batch_moves_use_no_randomness(edition):
    meanings, undone = {}, set()
    for before, move, after in moves_of_a_game(edition):
        state, ruleset = before.state, ruleset_of(before.state.edition)
        meaning = state.round, state.turn
        assert state.decision_id and meanings.setdefault(state.decision_id, meaning) == meaning
        if not ruleset.decides(move) and after.state.decision == state.decision:
            assert after.state.decision_id == state.decision_id
        if move.word == "roll":
            assert after.state.decision_id > state.decision_id
        if type(move) in ruleset.batch_moves:
            undone.add(move.word)
            assert after.rng == before.rng
    assert "buy" in undone
