import pytest

from passgo.engine.classic.ruleset import RULESET
from tests.engine.classic.scenario_game import NEARLY_ALL_HOUSES, ScenarioGame


def test_the_go_bonus_is_paid_for_a_card_too():
    game = ScenarioGame([3, 4], rules={"go_bonus": 50}, decks={"chance": ["advance-go"]})
    assert game.play("Ann roll")["Ann"]["cash"] == 1750


def test_bail_and_card_payments_feed_the_pot_but_interest_does_not():
    ann = {"jailed": True, "deeds": [5], "mortgaged": [5]}
    game = ScenarioGame(
        [3, 4], rules={"parking_jackpot": True}, decks={"chest": ["doctor"]}, Ann=ann
    )
    game.play("Ann bail", "Ann roll", "Ann offer Bo give 5 for", "Bo accept Ann", "Bo lift 5")
    assert game["pot"] == 100


def test_without_rent_in_jail_a_jailed_owner_is_due_nothing():
    game = ScenarioGame([1, 2], rules={"rent_in_jail": False}, Bo={"deeds": [3], "jailed": True})
    assert game.play("Ann roll").cash() == [1500] * 3


def test_with_lap_before_buying_only_those_who_have_had_a_salary_buy_or_bid():
    game = ScenarioGame([1, 2, 1, 3], rules={"lap_before_buying": True}, Bo={"at": 39})
    game.play("Ann roll", "Ann end", "Bo roll", "Bo decline")
    assert game["waiting"] == {"Bo": "bid"}


def test_snake_eyes_pays_in_jail_too():
    game = ScenarioGame([1, 1], rules={"snake_eyes": 500}, Ann={"jailed": True}).play("Ann roll")
    assert (game["Ann"]["cash"], game["Ann"]["at"]) == (2000, 12)


def test_without_even_build_one_street_can_take_a_hotel_alone():
    game = ScenarioGame(rules={"even_build": False}, Ann={"deeds": [1, 3]}).play(
        *["Ann build 1"] * 5
    )
    assert game.play("Ann build 3", "Ann sell 3")["Ann"]["buildings"] == {"1": 5}


def test_without_a_building_limit_the_banks_stock_never_moves():
    game = ScenarioGame(
        rules={"building_limit": False}, Ann={"deeds": [1, 3]}, Cy=NEARLY_ALL_HOUSES
    )
    game.play("Ann build 1", "Ann build 3", "Cy sell 39")
    assert (game["houses"], game["hotels"], game["Ann"]["buildings"]) == (32, 12, {"1": 1, "3": 1})


def test_without_auctions_the_last_house_goes_to_who_asks():
    setup = {"Ann": {"deeds": [1, 3]}, "Bo": {"deeds": [6, 8, 9]}, "Cy": NEARLY_ALL_HOUSES}
    game = ScenarioGame(rules={"auctions": False}, **setup)
    assert game.play("Bo build 6")["Bo"]["buildings"] == {"6": 1}


def test_with_auction_estates_the_creditor_gets_the_cash_and_the_bank_the_bids():
    ann = {"cash": 5, "at": 36, "deeds": [1, 3], "buildings": {1: 1}}
    game = ScenarioGame([1, 2], rules={"auction_estates": True}, Ann=ann, Bo={"deeds": [39]})
    game.play("Ann roll", "Ann resign", "Cy bid 9", "Bo pass", "Bo pass", "Cy pass")
    assert (game.cash(), game["Cy"]["deeds"], game["Bo"]["deeds"]) == ([0, 1530, 1491], [1], [39])


def test_in_the_short_game_a_hotel_replaces_three_houses_and_is_worth_four():
    game = ScenarioGame(rules={"hotel_after": 3}, Ann={"deeds": [1, 3], "buildings": {1: 3, 3: 3}})
    game.play("Ann build 1")
    assert (game["Ann"]["buildings"], game["houses"]) == ({"1": 5, "3": 3}, 29)
    assert RULESET.scores(game.state)[0] == 1450 + 120 + 7 * 50
    assert game.play("Ann sell 1")["Ann"]["buildings"] == {"1": 3, "3": 3}


def test_with_one_jail_try_the_first_failure_forces_bail():
    game = ScenarioGame([4, 6], rules={"jail_tries": 1}, Ann={"jailed": True}).play("Ann roll")
    assert (game["Ann"]["cash"], game["Ann"]["at"]) == (1450, 20)


def test_the_bankruptcy_limit_ends_the_game_at_once_by_worth():
    game = ScenarioGame(rules={"bankruptcies": 1}, Ann={"deeds": [5]}, Cy={"deeds": [1]})
    assert (game.play("Ann resign")["winners"], game["waiting"]) == (["Cy"], {})


def test_the_deal_gives_free_deeds_to_those_whose_setup_names_none():
    game = ScenarioGame(rules={"deal": 3}, Bo={"deeds": [1]})
    assert [len(game[name]["deeds"]) for name in game.names] == [3, 1, 3]
    assert game.cash() == [1500] * 3


def speeding(dice, **setup):
    """Ann has passed GO on doubles, stands on 10, and rolls the Speed Die next."""
    game = ScenarioGame([6, 6, *dice], rules={"speed_die": True}, Ann={"at": 38}, **setup)
    return game.play("Ann roll", "Ann roll")


def test_the_speed_die_adds_cash_and_is_not_rolled_before_a_salary():
    game = ScenarioGame([4, 6], rules={"speed_die": True}).play("Ann roll")
    assert (game["Ann"]["at"], game["Ann"]["cash"]) == (10, 2500)


def test_a_speed_die_number_adds_to_the_move_and_to_a_utilitys_rent():
    game = ScenarioGame(
        [1, 1, 4, 6, 2], rules={"speed_die": True}, Ann={"at": 38}, Bo={"deeds": [12]}
    )
    game.play("Ann roll", "Ann roll")
    assert (game["Ann"]["at"], game["Bo"]["cash"]) == (12, 2500 + 4 * 12)


@pytest.mark.parametrize("steps", [4, 6, 10])
def test_the_bus_goes_by_either_white_die_or_their_sum(steps):
    game = speeding([4, 6, "bus"]).refuses("Ann ride 5", "4 or 6 or 10")
    assert game.play(f"Ann ride {steps}")["Ann"]["at"] == 10 + steps


def test_mr_monopoly_goes_on_to_the_next_unowned_deed_and_doubles_come_after():
    game = speeding([5, 5, "monopoly"], Bo={"deeds": [21]})
    assert (game["Ann"]["at"], game.play("Ann buy")["waiting"]) == (23, {"Ann": "roll"})


def test_with_every_deed_owned_mr_monopoly_goes_to_the_next_rent():
    deeds = list(ScenarioGame().state.edition.deeds)
    game = speeding([4, 6, "monopoly"], Bo={"deeds": deeds, "mortgaged": [21]})
    assert (game["Ann"]["at"], game["Ann"]["cash"]) == (23, 2700 - 36)


def test_three_of_a_kind_goes_anywhere_with_no_further_roll():
    game = speeding([2, 2, 2]).play("Ann advance 0")
    assert (game["Ann"]["cash"], game["waiting"]) == (2900, {"Ann": "end"})


def test_immunity_waives_so_many_rents_and_ends_when_the_deed_changes_hands():
    def granted(landings):
        game = ScenarioGame([1, 2], rules={"immunity": True}, Ann={"deeds": [3]})
        return game.play(f"Ann offer Bo give 3 for free {landings} on 3", "Bo accept Ann")

    assert granted(1).play("Ann roll").cash() == [1500] * 3
    assert granted(1).play("Ann roll").state.immunities == ()
    resold = granted(5).play("Bo offer Cy give 3 for", "Cy accept Bo", "Ann roll")
    assert resold.cash() == [1496, 1500, 1504]


def test_a_promise_is_collected_as_its_last_turn_ends_and_may_be_a_debt():
    game = ScenarioGame([4, 6] * 3, players="Ann Bo", rules={"player_loans": True})
    game.play("Ann offer Bo give repay 2000 after 1 for $100", "Bo accept Ann")
    game.play("Ann roll", "Ann end", "Bo roll", "Bo end", "Ann roll")
    assert game.cash() == [1600, 1400]
    assert game.play("Ann end")["waiting"] == {"Ann": "debt"}


def test_a_bank_loan_is_capped_costs_interest_at_go_and_counts_against_worth():
    game = ScenarioGame([4, 6], rules={"bank_loans": True}, Ann={"at": 30})
    game.refuses("Ann borrow 751", r"\$750").play("Ann borrow 745").refuses("Ann borrow 6", r"\$5")
    assert RULESET.scores(game.state)[0] == 1500
    assert game.play("Ann roll", "Ann repay 745")["Ann"]["cash"] == 1700 - 75
