import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from passgo.ai import coach
from passgo.ai.arena.match import Series, arrange, play_until
from passgo.ai.registry import make_stand_in
from passgo.engine.classic.edition_checks import edition_problems
from passgo.engine.classic.ruleset import RULESET
from passgo.engine.editions import load_edition
from tests.ai.classic.seating import (
    LEVELS,
    LIGHT_BLUE,
    ORANGE,
    TO_JUST_VISITING,
    YELLOW,
    bot_for,
    built,
    moves_of,
)
from tests.engine.classic.scenario_game import NEARLY_ALL_HOUSES, ScenarioGame
from tests.engine.classic.test_random_games import HOUSE_RULES


def play(staged, name="Ann", level="normal"):
    return moves_of(staged, bot_for(staged, name, level))


@pytest.mark.parametrize("level", [*LEVELS, "baseline"])
def test_a_bot_with_hotels_on_a_set_stops_paying_to_build_there(level):
    staged = ScenarioGame(TO_JUST_VISITING, Ann={"cash": 5000, **built(ORANGE, 4)})
    assert sorted(play(staged, level=level)[1:-1]) == ["build 16", "build 18", "build 19"]
    staged = ScenarioGame(TO_JUST_VISITING, Ann={"cash": 5000, **built(ORANGE, 5)})
    assert play(staged, level=level) == ["roll", "end"]
    assert staged["Ann"]["cash"] == 5000


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_with_10_and_nine_houses_sells_evenly_to_pay_200(level):
    staged = ScenarioGame([1, 3], Ann={"cash": 10, **built(ORANGE, 3)})
    words = [move.split()[0] for move in play(staged, level=level)]
    assert words == ["roll", "sell", "sell", "sell", "sell", "pay", "end"]
    assert sorted(staged["Ann"]["buildings"].values()) == [1, 2, 2]


def test_loose_deeds_are_mortgaged_before_houses_are_sold():
    ann = {"cash": 10, **built(ORANGE, 3), "deeds": [*ORANGE, 31, 12]}
    assert sorted(play(ScenarioGame([1, 3], Ann=ann))[1:4]) == ["mortgage 12", "mortgage 31", "pay"]


def test_with_bank_loans_it_borrows_instead_of_selling_houses():
    staged = ScenarioGame([1, 3], rules={"bank_loans": True}, Ann={"cash": 10, **built(ORANGE, 3)})
    assert play(staged)[:3] == ["roll", "borrow 190", "pay"]


def test_a_loan_is_repaid_once_there_is_nothing_to_build():
    staged = ScenarioGame(TO_JUST_VISITING, rules={"bank_loans": True}).play("Ann borrow 300")
    assert play(staged) == ["roll", "repay 300", "end"]


def test_a_debt_that_cannot_be_raised_ends_the_game_for_it_at_once():
    staged = ScenarioGame([2, 4], Ann={"cash": 10, "deeds": [1]}, Bo=built(LIGHT_BLUE, 5))
    assert play(staged) == ["roll", "bankrupt"]


def test_it_builds_one_set_to_three_houses_before_it_starts_another():
    staged = ScenarioGame(TO_JUST_VISITING, Ann={"cash": 1050, "deeds": [*ORANGE, 31, 32, 34]})
    play(staged)
    assert staged["Ann"]["buildings"] == {"16": 3, "18": 3, "19": 3}


def test_without_even_building_it_raises_one_street_first():
    staged = ScenarioGame(
        TO_JUST_VISITING, rules={"even_build": False}, Ann={"cash": 410, "deeds": ORANGE}
    )
    play(staged)
    assert list(staged["Ann"]["buildings"].values()) == [3]


def test_it_keeps_more_back_when_hotels_lie_within_its_next_roll():
    def kept(hotels):
        staged = ScenarioGame(
            TO_JUST_VISITING, Ann={"cash": 1200, "deeds": [31, 32, 34]}, Bo=hotels
        )
        play(staged)
        return staged["Ann"]["cash"]

    assert kept(built(ORANGE, 5)) >= kept(built(LIGHT_BLUE, 5)) + 400


def test_it_mortgages_to_buy_the_deed_that_finishes_its_set():
    staged = ScenarioGame([4, 5], Ann={"at": 10, "cash": 120, "deeds": [16, 18, 31]})
    assert play(staged)[:3] == ["roll", "mortgage 31", "buy"]


@pytest.mark.parametrize(("level", "outbids"), [("easy", False), ("normal", True), ("hard", True)])
def test_it_bids_far_above_the_printed_price_to_block_a_set(level, outbids):
    staged = ScenarioGame([4, 5], Ann={"at": 10, "deeds": [16, 18]})
    staged.play("Ann roll", "Ann decline", "Ann bid 350")
    assert play(staged, "Bo", level)[0].startswith("bid") == outbids


def test_it_bids_for_the_last_house():
    staged = ScenarioGame(Ann={"deeds": [1, 3]}, Bo={"deeds": ORANGE}, Cy=NEARLY_ALL_HOUSES)
    bid, amount, square = play(staged.play("Ann build 1"), "Bo")[0].split()
    assert (bid, int(amount) >= 100, int(square) in ORANGE) == ("bid", True, True)


def test_it_leaves_jail_early_in_a_game_and_stays_there_late():
    early = ScenarioGame([4, 6], Ann={"jailed": True})
    assert play(early)[0] == "bail"
    taken = [d for d in load_edition("us").deeds if d not in ORANGE + YELLOW]
    late = ScenarioGame(
        [4, 6],
        Ann={"jailed": True, "deeds": taken[::2]},
        Bo=built(ORANGE + YELLOW, 4),
        Cy={"deeds": taken[1::2]},
    )
    assert play(late)[0] == "roll"


def speeding(dice, **setup):
    staged = ScenarioGame(dice, rules={"speed_die": True}, **setup)
    staged.state.players[0].salaried = True
    return staged


def test_it_takes_the_bus_that_misses_the_hotels():
    assert play(speeding([6, 3, "bus"], Bo=built(LIGHT_BLUE, 5)))[1] == "ride 3"


def test_three_of_a_kind_takes_it_to_the_deed_that_finishes_its_set():
    assert play(speeding([2, 2, 2], Ann={"deeds": [16, 18]}))[1:3] == ["advance 19", "buy"]


def test_the_stand_in_is_cautious_and_does_not_trade():
    staged = ScenarioGame(
        TO_JUST_VISITING, Ann={"cash": 700, "deeds": [*ORANGE, 26]}, Bo={"deeds": [27, 29]}
    )
    said = moves_of(staged.play("Bo offer Ann give $1500 for 26"), make_stand_in("classic", 0, 0))
    assert said[0] == "reject Bo"
    assert {move.split()[0] for move in said[1:]} == {"roll", "build", "end"}
    assert staged["Ann"]["cash"] >= 400


@settings(max_examples=40)
@given(HOUSE_RULES, st.sampled_from(["us", "uk"]), st.integers(2, 8), st.integers(0, 999))
def test_every_move_and_hint_is_legal_under_any_house_rules(rules, edition, players, number):
    bots = ([*LEVELS, "baseline"] * 2)[:players]
    game, scheduler = arrange(edition, bots, "rules", None, rules).set_up(number)
    state, moves = game.state, 0
    while state.round < 40 and (request := scheduler.due(state)):
        moves += 1
        assert moves < 20_000
        if moves % 25 == 0:
            hint = coach.hint(state, request.seat)
            assert hint.reason.endswith(".")
            assert RULESET.refusal(state, request.seat, hint.move) is None
            assert sum(coach.chances(state)) == pytest.approx(1)
        game.apply(request.seat, scheduler.ask(request, state))


def small_dear_board():
    """Twenty squares, one of them a set on its own, at a thousand times the usual prices."""
    us = load_edition("us")
    kept = [0, 1, 3, 4, 5, 10, 6, 8, 9, 12, 20, 16, 18, 19, 15, 30, 21, 23, 24, 39]
    squares = [
        replace(
            s, price=s.price * 1000, amount=s.amount * 1000, rent=tuple(r * 1000 for r in s.rent)
        )
        for s in map(us.squares.__getitem__, kept)
    ]
    costs = {color: cost * 1000 for color, cost in us.house_cost.items()}
    changes = {"salary": 100_000, "bail": 50_000, "chance": (), "chest": ()}
    return replace(us, title="Dear", squares=tuple(squares), house_cost=costs, **changes)


def test_bots_trade_build_and_finish_on_a_custom_board():
    edition = small_dear_board()
    assert edition_problems(edition) == []
    rules = RULESET.rules_type(starting_cash=1_000_000)
    tally = Series(edition, rules, ("normal", "hard", "easy"), "1").play(range(12))
    assert tally.finished == 12


def test_a_game_goes_the_same_way_when_bots_are_shown_copies():
    series = arrange("us", ["hard", "normal", "easy", "baseline"], "1")
    live, scheduler = series.set_up(0)
    play_until(live, scheduler, 30)
    game, scheduler = series.set_up(0)
    while game.state.round < 30 and (request := scheduler.due(game.state)):
        events = game.apply(request.seat, scheduler.ask(request, game.state.copy()))
        for bot in scheduler.bots.values():
            bot.observe(events)
    assert game.dump() == live.dump()


@pytest.mark.parametrize(("upper", "lower"), [("normal", "easy"), ("hard", "normal")])
def test_each_level_beats_the_one_below(upper, lower):
    tally = arrange("us", [upper, lower, lower, lower], "levels").play(range(100))
    assert tally.share(0) > 0.33
    assert tally.finished >= 98
