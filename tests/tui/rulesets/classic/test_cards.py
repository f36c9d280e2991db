import pytest

from passgo.engine.classic.state import Immunity
from passgo.tui.rulesets.classic.cards import square_card
from passgo.tui.widgets.text import plain
from tests.engine.classic.scenario_game import ScenarioGame


@pytest.mark.parametrize(("landings", "words"), [(1, "1 free stay"), (2, "2 free stays")])
def test_a_deed_counts_the_free_stays_that_are_left(landings, words):
    view = ScenarioGame(rules={"immunity": True}, Ann={"deeds": [39]}).state
    view.immunities = (Immunity(1, 39, landings),)
    assert plain(square_card(view, 1, 39).rows[-2]).endswith(f"Ann's; {words}")
