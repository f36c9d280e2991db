import random
from contextlib import suppress

import pytest

from passgo.engine.classic.moves import Borrow, Build, Lift, Mortgage, Sell
from passgo.engine.errors import Refused
from passgo.tui.rulesets.classic.dialogs import outlook, prices
from passgo.tui.rulesets.classic.dialogs.plan import LOAN, Plan
from passgo.tui.widgets.text import plain
from tests.engine.classic.scenario_game import NEARLY_ALL_HOUSES, ScenarioGame

LIGHT_BLUE = [6, 8, 9]


def plan_for(steps=(), rules=(), **setup):
    plan = Plan(ScenarioGame(rules=rules, **setup).state, 0)
    for square, way in steps:
        plan = plan.stepped(square, way)
    return plan


def houses(plan):
    return [plan.after.buildings[square] for square in LIGHT_BLUE]


def test_each_step_up_adds_one_house_and_keeps_the_set_even():
    plan = plan_for([(6, 1)] * 4, Ann={"deeds": LIGHT_BLUE})
    assert houses(plan) == [2, 1, 1]
    assert plan.cash == 1300


def test_without_even_building_every_house_goes_where_the_cursor_is():
    plan = plan_for([(6, 1)] * 4, {"even_build": False}, Ann={"deeds": LIGHT_BLUE})
    assert houses(plan) == [4, 0, 0]


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("square", LIGHT_BLUE)
def test_steps_that_are_taken_back_cost_nothing(square, way):
    ann = {"deeds": LIGHT_BLUE, "buildings": {6: 2, 8: 2, 9: 3}}
    assert plan_for([(square, way)] * 4 + [(square, -way)] * 4, Ann=ann).moves == []


def test_a_mortgage_in_the_set_is_lifted_before_a_house_goes_up():
    plan = plan_for([(6, 1)] * 2, Ann={"deeds": LIGHT_BLUE, "mortgaged": [9]})
    assert plan.moves == [Lift(9), Build(6)]


def test_the_sets_houses_are_sold_before_a_street_is_mortgaged():
    plan = plan_for([(6, -1)] * 3, Ann={"deeds": LIGHT_BLUE, "buildings": {8: 1, 9: 1}})
    assert plan.moves == [Sell(8), Sell(9), Mortgage(6)]


def test_houses_may_be_planned_first_and_paid_for_afterwards():
    plan = plan_for([(6, 1)] * 2, Ann={"cash": 10, "deeds": [5, *LIGHT_BLUE]})
    assert plan.cash == -90
    assert "$90 short" in plain(outlook.prospects(plan))
    assert plan.stepped(5, -1).moves == [Mortgage(5), Build(6), Build(9)]


def test_a_hotel_sold_to_a_short_bank_shows_the_whole_set_coming_down():
    ann = {"deeds": LIGHT_BLUE, "buildings": dict.fromkeys(LIGHT_BLUE, 5)}
    before = plan_for(Ann=ann, Bo=NEARLY_ALL_HOUSES)
    assert plain(prices.next_steps(before, 6).left) == "← sell the set's hotels +$350"
    plan = before.stepped(6, -1)
    assert houses(plan) == [0, 0, 1]
    assert plain(outlook.summary(plan)) == "Plan: sell 14 buildings  +$350"
    assert plan.stepped(6, 1).moves == []


def test_a_scarce_house_is_planned_as_the_opening_bid_and_nothing_can_follow_it():
    rivals = {"Bo": NEARLY_ALL_HOUSES, "Cy": {"deeds": [1, 3]}}
    plan = plan_for([(6, 1)], Ann={"deeds": LIGHT_BLUE}, **rivals)
    assert (bool(plan.auction), plan.cash) == (True, 1450)
    assert "opens an auction at $50" in plain(outlook.prospects(plan))
    with pytest.raises(Refused, match="auctioned one at a time"):
        plan.stepped(8, 1)
    assert plan.stepped(6, -1).moves == []


def test_a_plan_warns_of_a_rent_that_the_cash_left_could_not_pay():
    bo = {"deeds": [1, 3], "buildings": {1: 5, 3: 5}}
    plan = plan_for([(6, 1)], Ann={"cash": 460, "deeds": LIGHT_BLUE}, Bo=bo)
    assert ": 6% chance" in plain(outlook.prospects(plan))  # a three, to Baltic's hotel


def test_a_loan_that_has_been_taken_is_not_planned_again():
    game = ScenarioGame(rules={"bank_loans": True})
    plan = Plan(game.state.copy(), 0).stepped(LOAN, 1)
    assert plan.moves == [Borrow(50)]
    assert plan.on(game.play("Ann borrow 50").state).moves == []


def random_estate(chance, rules):
    """Ann and Bo with whole sets, built evenly, from a bank that may run short."""
    game = ScenarioGame(rules=rules, Ann={"cash": 20_000}, Bo={"cash": 20_000})
    state = game.state
    for deeds in state.edition.sets.values():
        owner = chance.randrange(2)
        for deed in deeds:
            state.owners[deed] = owner
    for _ in range(chance.randrange(400)):
        deed = chance.choice(state.edition.deeds)
        move = Mortgage(deed) if chance.random() < 0.03 else Build(deed)
        trial = game.game.copy() if state.houses < 3 or state.hotels < 3 else game.game
        with suppress(Refused):
            trial.apply(state.owners[deed], move)
    return game


@pytest.mark.parametrize("seed", range(40))
def test_the_engine_makes_of_any_plan_exactly_what_the_plan_showed(seed):
    chance = random.Random(seed)
    rules = {"even_build": seed % 3 > 0, "hotel_after": 3 + seed % 2, "bank_loans": True}
    game = random_estate(chance, rules)
    plan = Plan(game.state.copy(), 0)
    for _ in range(25):
        with suppress(Refused):
            stepped = plan.stepped(
                chance.choice([*game.state.deeds_of(0), LOAN]), chance.choice([1, -1])
            )
            assert stepped.moves != plan.moves
            plan = stepped
    for move in plan.moves:
        game.game.apply(0, move)
    for shown in ("buildings", "mortgaged", "houses", "hotels", "players"):
        assert getattr(game.state, shown) == getattr(plan.after, shown)
    cash = plan.after.players[0].cash - plan.view.players[0].cash
    assert sum(plan.takings.values()) + plan.loan == cash
