"""The bots and their chances follow every limit on a game's length."""

import pytest

from passgo.ai import coach
from tests.engine.classic.scenario_game import ScenarioGame


@pytest.mark.parametrize("limit", ["last_round", "likely_last_round"])
def test_near_a_called_end_worth_counts_for_more_than_a_set(limit):
    state = ScenarioGame(
        players="Ann Bo", Ann={"cash": 2600}, Bo={"cash": 1000, "deeds": [16, 18, 19]}
    ).state
    assert coach.chances(state)[0] < 0.6
    setattr(state, limit, state.round)
    assert coach.chances(state)[0] > 0.8
