import json

import pytest
from click.testing import CliRunner

from passgo.ai.arena import match as matches
from passgo.ai.arena.match import arrange
from passgo.ai.arena.tally import Tally
from passgo.engine.errors import PassgoError
from passgo.engine.events import TurnBegan
from passgo.tui.cli.simulate import simulate

MIXED = "--bot hard --bot easy --bot normal --games 9 --seed 7"


def run(options):
    return CliRunner().invoke(simulate, options.split(), catch_exceptions=False).stdout


def test_one_seed_gives_one_result_for_any_number_of_jobs():
    alone = run(f"{MIXED} --json --jobs 1")
    assert run(f"{MIXED} --json --jobs 3") == alone
    assert run(f"{MIXED} --json --jobs 1 --seed 8") != alone.replace('"7"', '"8"')


def test_json_lists_the_seats_in_the_order_given():
    result = json.loads(run(f"{MIXED} --json --jobs 1"))
    assert [seat["bot"] for seat in result["seats"]] == ["hard", "easy", "normal"]
    assert sum(seat["wins"] for seat in result["seats"]) == result["finished"]
    assert result["games"] == 9


def test_the_report_gives_shares_intervals_and_lengths():
    report = run(f"{MIXED} --jobs 1")
    assert "9 games of US, seed 7" in report
    assert report.count("% to ") == 3
    assert "Rounds in a game: median" in report


def test_every_bot_sits_in_every_seat():
    series = arrange("us", ["baseline", "easy", "easy"], "1")
    seats = [
        seat
        for number in range(3)
        for seat, bot in series.set_up(number)[1].bots.items()
        if type(bot).__name__ == "Baseline"
    ]
    assert seats == [0, 1, 2]


def test_a_turn_includes_its_doubles():
    series = arrange("us", ["normal"] * 3, "1")
    game, scheduler = series.set_up(0)
    turns = 1
    while request := scheduler.due(game.state):
        events = game.apply(request.seat, scheduler.ask(request, game.state))
        turns += sum(isinstance(event, TurnBegan) for event in events)
    assert series.play(range(1)).turns == turns


def test_a_game_stopped_at_the_last_round_is_won_by_nobody(monkeypatch):
    monkeypatch.setattr(matches, "LAST_ROUND", 3)
    tally = arrange("us", ["normal"] * 2, "1").play(range(4))
    assert (tally.games, tally.finished, tally.turns) == (4, 0, 16)
    assert (tally.wins(0), tally.wins(1), tally.length(50)) == (0, 0, None)


def test_a_tie_is_split_and_the_interval_is_wilsons():
    tally = Tally.empty(3)
    for game in range(100):
        tally.add_game(1, game + 1, [0] if game < 25 else [1, 2])
    assert [tally.wins(entrant) for entrant in range(3)] == [25, 37.5, 37.5]
    assert tally.interval(0) == pytest.approx((0.1755, 0.3430), abs=1e-4)
    assert [tally.length(percentile) for percentile in (5, 50, 95)] == [5, 50, 95]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--bot genius --bot easy", 'no bot "genius": choose easy, normal, hard'),
        ("--bot easy", "2 to 8 players, not 1"),
        ("--preset timed", "no clock"),
        ("--rule auction=no", 'Did you mean "auctions"'),
        ("--bot missing.py:Bot --bot easy", "no such file"),
        ("--bot mine.py --bot easy", "name the class"),
    ],
)
def test_a_bad_option_gets_a_sentence(options, cause):
    with pytest.raises(PassgoError, match=cause):
        run(options)
