import pytest

from passgo.ai.arena.match import play_until
from passgo.engine.classic.ruleset import RULESET
from tests.ai.classic.sparring.field import BOTS, POOLS, priced_higher, series_of


@pytest.mark.parametrize("name", BOTS)
def test_a_sparring_bot_plays_legally_and_buys_deeds(name):
    game, scheduler = series_of([name, "normal", "shark", "swapper"], "legal").set_up(0)
    play_until(game, scheduler, 8)
    assert game.state.deeds_of(0)
    play_until(game, scheduler, 40)


def test_no_held_out_style_is_met_in_tuning():
    assert not set(POOLS["held_out"]) & {*POOLS["tuning"], *POOLS["practice"]}


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_judges_a_position_alike_at_ten_thousand_times_the_prices(level):
    series = series_of([level] * 4, "scale")
    usual, scheduler = series.set_up(0)
    play_until(usual, scheduler, 15)
    dear, _ = priced_higher(series, 10_000).set_up(0)
    for key in (
        "owners",
        "buildings",
        "mortgaged",
        "houses",
        "hotels",
        "turn",
        "round",
        "rejections",
    ):
        setattr(dear.state, key, getattr(usual.state, key))
    dear.state.players = usual.state.copy().players
    for player in dear.state.players:
        player.cash *= 10_000

    def chances(state):
        bot = series.make_bot(0, 0, 0)
        return bot.negotiator(state).valuation(bot.ownership(state), state).chances

    assert max(RULESET.scores(dear.state)) > 10_000_000
    assert chances(dear.state) == pytest.approx(chances(usual.state), abs=0.002)
