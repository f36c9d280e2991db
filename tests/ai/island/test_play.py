"""Single decisions, in positions where the right move is plain."""

import pytest
from msgspec.structs import replace

from passgo.ai import coach
from passgo.ai.island.forecast import Forecast
from passgo.ai.island.style import style_of
from passgo.engine.island.ruleset import RULESET
from tests.ai.island.games import bot, position, says
from tests.engine.island.games import play

THINKERS = pytest.mark.parametrize("level", ["normal", "hard"])
SEVEN = [30] * 7


def task(miles=10, **chips):
    return {"kind": "task", "chips": chips, "miles": miles}


def shopping(shop, ann, bo=None, **keys):
    """Ann has just reached GO."""
    setup = {
        "Ann": {"at": 31, "skill": "forager", **ann},
        "Bo": {"skill": "merchant", **(bo or {})},
    }
    return position(shop=shop, setup=setup, dice=[1, "bug"], moves=["Ann roll"], **keys)


def finish_decision(game, player):
    """Lets the bot move until the game asks something else, and gives its words."""
    said, asked = [], game.state.decision_id
    while game.state.decision_id == asked and not game.state.over and len(said) < 9:
        said.append(says(game, player))
        play(game, player.seat, said[-1])
    return said


@THINKERS
def test_the_last_visit_buys_the_most_miles_not_the_best_bargain(level):
    game = shopping([(8, 20), (20, 40), (15, 30)], {"bells": 20}, {"decorations": SEVEN})
    assert finish_decision(game, bot(level)) == ["buy 2", "end"]


@THINKERS
def test_the_last_visit_keeps_the_bells_for_a_dearer_penalty(level):
    ann = {"bells": 20, "cards": [{"kind": "penalty", "bells": 5, "miles": 25}]}
    game = shopping([(8, 20), (20, 40), (15, 30)], ann, {"decorations": SEVEN})
    assert finish_decision(game, bot(level)) == ["buy 3", "end"]


@THINKERS
def test_a_round_limit_makes_this_visit_the_last(level):
    ann = {"bells": 40, "decorations": [30] * 5}
    game = shopping([(12, 20), (12, 20), (11, 20)], ann, rules={"rounds": 2})
    assert len(finish_decision(game, bot(level))) == 3


@pytest.mark.parametrize("level", ["normal", "hard", "stand_in"])
def test_a_leader_ends_the_game_even_with_a_poor_seventh(level):
    game = shopping(
        [(12, 20)] * 3, {"bells": 50, "decorations": [40] * 6}, {"decorations": [30] * 3}
    )
    assert says(game, bot(level)) == "buy 1"


@pytest.mark.parametrize("level", ["normal", "hard", "stand_in"])
def test_nobody_ends_a_game_that_a_poor_seventh_would_lose(level):
    bo = {"decorations": [30] * 6, "bells": 5, "at": 1}
    game = shopping([(12, 5), (90, 40), (90, 40)], {"bells": 60, "decorations": [28] * 6}, bo)
    assert says(game, bot(level)) == "end"


@THINKERS
def test_an_early_flight_discovers_a_rich_island(level):
    setup = {"Ann": {"at": 19, "skill": "haggler"}, "Bo": {"islands": [21, 23, 27]}}
    game = position(setup=setup, dice=[1, "bug"], moves=["Ann roll"])
    assert says(game, bot(level)) == "fly 25"


@THINKERS
def test_a_flight_avoids_an_empty_island(level):
    setup = {"Ann": {"at": 19, "skill": "haggler", "islands": [25, 27]}}
    setup["Bo"] = {"islands": [21, 23]}
    game = position(setup=setup, piles={"27": []}, dice=[1, "bug"], moves=["Ann roll"])
    assert says(game, bot(level)) == "fly 25"


def test_hard_flies_to_jail_in_the_last_lap_only_if_it_needs_the_bells():
    def flight(bells):
        ann = {"at": 19, "skill": "forager", "bells": bells, "islands": [9, 11, 13, 15, 17, 19]}
        setup = {"Ann": ann, "Bo": {"decorations": SEVEN}}
        return says(position(setup=setup, dice=[1, "bug"], moves=["Ann roll"]), bot("hard"))

    assert flight(0) == "fly 24"
    assert flight(200) != "fly 24"


def test_hard_hurries_to_a_fine_shop_and_gathers_chips_before_a_poor_one():
    def flight(*shop):
        ann = {"at": 11, "skill": "haggler", "bells": 25, "islands": [13]}
        setup = {"Ann": ann, "Bo": {"skill": "forager", "islands": [15, 17, 19]}}
        game = position(4, shop=shop, setup=setup, dice=[1, "bug"], moves=["Ann roll"])
        return says(game, bot("hard"))

    assert flight(*[(20, 40)] * 3) in ("fly 17", "fly 19")
    assert flight(*[(10, 20)] * 3) == "fly 13"


@THINKERS
def test_a_skill_is_chosen_by_its_numbers(level):
    game = shopping([], {"skill": ""}, {"skill": "peddler"})
    for skill in ("haggler", "merchant", "forager"):
        skills = type(game.state.edition.skills)(0, 0, 0, 0)
        game.state.edition = replace(game.state.edition, skills=replace(skills, **{skill: 4}))
        assert says(game, bot(level)) == f"skill {skill}"


def test_a_hard_merchant_keeps_a_cheap_chip_for_another_sale():
    setup = {"Ann": {"at": 15, "skill": "merchant", "chips": ["5:1", "29:6"]}}
    game = position(setup=setup, dice=[1, "bug"], moves=["Ann roll"])
    assert says(game, bot("hard")) == "sell 29:6"


@THINKERS
def test_cheap_chips_are_kept_for_a_task_and_then_redeemed(level):
    ann = {"at": 15, "skill": "haggler", "chips": ["5:1", "7:1", "29:6"]}
    setup = {"Ann": ann | {"cards": [task(bug=1, fossil=1)]}}
    game, player = position(setup=setup, dice=[1, "bug"], moves=["Ann roll"]), bot(level)
    assert finish_decision(game, player) == ["sell 29:6"]
    assert RULESET.phrase(game.state, player.volunteer(game.view([0]))) == "redeem 1"


@THINKERS
def test_settling_picks_the_cards_worth_most_together(level):
    cards = [{"kind": "bonus", "bells": n, "miles": m} for n, m in [(6, 12), (4, 7), (4, 7)]]
    cards += [task(10, bug=2), task(6, bug=1), task(6, bug=1)]
    setup = {"Ann": {"bells": 8, "chips": ["5:1", "5:2"], "cards": cards}}
    game = position(setup=setup, rules={"rounds": 1}, dice=[1, "fish"] * 2, piles={"1": []})
    for seat in (0, 1):
        play(game, seat, "roll")
        play(game, seat, "end")
    finish_decision(game, bot(level))
    assert RULESET.scores(game.state)[0] == 7 + 7 + 6 + 6


@pytest.mark.parametrize("level", ["easy", "normal", "hard", "baseline", "stand_in"])
def test_a_debt_is_raised_and_paid(level):
    game = in_debt()
    assert finish_decision(game, bot(level))[-1] == "pay"


def test_the_coach_covers_a_debt_without_the_chips_of_a_task():
    game = in_debt(cards=[task(20, fruit=1)])
    (sale,) = coach.raise_cash(game.view([0]), 0)
    assert RULESET.phrase(game.state, sale) == "sell 3:3 29:5"
    game.apply(0, sale)
    assert coach.raise_cash(game.view([0]), 0) == []


def in_debt(**ann):
    return position(
        setup={"Ann": {"bells": 0, "chips": ["1:1", "3:3", "29:5"], **ann}},
        decks={"chance": [{"effect": "pay", "amount": 5}]},
        dice=[2, "bug"],
        moves=["Ann roll"],
    )


@pytest.mark.parametrize("level", ["normal", "hard", "stand_in"])
def test_no_bail_is_paid_before_the_try_that_frees_anyway(level):
    game = position(setup={"Ann": {"jailed": True, "tries": 2, "bells": 90}})
    assert says(game, bot(level)) == "roll"


def test_the_baseline_buys_the_most_miles_per_bell_first():
    game = shopping([(20, 40), (8, 20), (17, 30)], {"bells": 26})
    assert finish_decision(game, bot("baseline")) == ["buy 2", "buy 3", "end"]


@pytest.mark.parametrize("limit", ["last_round", "likely_last_round"])
def test_a_called_or_likely_last_round_is_planned_for_like_a_limit_of_rounds(limit):
    game, limited = position(4), position(4, rules={"rounds": 3})
    unlimited = Forecast(game.state, style_of("normal")).outlooks
    setattr(game.state, limit, 3)
    outlooks = Forecast(game.state, style_of("normal")).outlooks
    assert outlooks == Forecast(limited.state, style_of("normal")).outlooks != unlimited
