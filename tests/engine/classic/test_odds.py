import pytest

from passgo.engine.classic.odds import landing_odds, next_roll_odds
from passgo.engine.editions import load_edition
from tests.engine.classic.landings import EXACT, deviations
from tests.engine.classic.scenario_game import ScenarioGame


@pytest.mark.parametrize("way", ["bail", "doubles"])
def test_the_engines_landings_agree_with_the_exact_table(way):
    assert max(errors for _, errors in deviations(way, games=40, rolls=3000)) < 4


@pytest.mark.parametrize(("way", "tries"), [("bail", 0), ("doubles", 3)])
def test_computed_odds_match_the_exact_table(way, tries):
    percent = [100 * share for share in landing_odds(load_edition("us"), tries)]
    assert percent == pytest.approx(EXACT[way], abs=1e-4)


def test_next_roll_odds_follow_cards_and_the_jail():
    game = ScenarioGame(Bo={"jailed": True})
    from_go, from_jail = next_roll_odds(game.state, 0), next_roll_odds(game.state, 1)
    assert (sum(from_go), from_go[6]) == pytest.approx((1, 5 / 36))
    assert from_go[39] == pytest.approx(6 / 36 / 16)
    assert (from_jail[12], from_jail[13]) == pytest.approx((1 / 36, 0))
