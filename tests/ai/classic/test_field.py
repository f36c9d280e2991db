import pytest

from passgo.ai import coach
from passgo.ai.arena.match import play_until
from passgo.engine.classic.ruleset import RULESET
from tests.ai.classic.sparring.field import BOTS, POOLS, priced_higher, series_of
from tests.engine.classic.scenario_game import ScenarioGame


@pytest.mark.parametrize("name", BOTS)
def test_a_sparring_bot_plays_legally_and_buys_deeds(name):
    game, scheduler = series_of([name, "normal", "shark", "swapper"], "legal").set_up(0)
    play_until(game, scheduler, 8)
    assert game.state.deeds_of(0)
    play_until(game, scheduler, 40)


def test_no_held_out_style_is_met_in_tuning():
    assert not set(POOLS["held_out"]) & {*POOLS["tuning"], *POOLS["practice"]}


def test_to_lose_money_never_raises_a_chance_of_winning():
    series, compared = series_of(["tuning"] * 4, "money"), 0
    for number in range(8):
        game, scheduler = series.set_up(number)
        for stop in range(5, 60, 5):
            play_until(game, scheduler, stop)
            before = coach.chances(game.state)
            for seat in game.state.seats_in():
                poorer = game.state.copy()
                poorer.players[seat].cash //= 2
                assert coach.chances(poorer)[seat] <= before[seat] + 0.001
                compared += 0.05 < before[seat] < 0.95
    assert compared > 100


def test_where_nobody_trades_the_one_with_the_railroads_is_the_favourite():
    deeds = {
        "Ann": [1, 5, 6, 11, 15, 25, 35],
        "Bo": [3, 8, 13, 16, 21, 26, 31],
        "Cy": [9, 12, 14, 18, 23, 27, 37],
        "Di": [19, 24, 28, 29, 32, 34, 39],
    }
    staged = ScenarioGame(players="Ann Bo Cy Di", **{k: {"deeds": v} for k, v in deeds.items()})
    early = coach.chances(staged.state)[0]
    staged.state.round = 90
    assert early < 0.6 < 0.8 < coach.chances(staged.state)[0]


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
