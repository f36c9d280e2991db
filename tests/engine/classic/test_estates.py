"""Auctions, buildings, mortgages and trades."""

import pytest

from passgo.engine.classic.moves import Build, Goods, Mortgage, Offer
from passgo.engine.classic.preview import preview, preview_trade
from tests.engine.classic.scenario_game import NEARLY_ALL_HOUSES, ScenarioGame


def auction_of_baltic(**setup):
    return ScenarioGame([1, 2], **setup).play("Ann roll", "Ann decline")


def test_a_player_with_no_cash_stays_in_an_auction_until_they_pass():
    game = auction_of_baltic(Cy={"cash": 0, "deeds": [5]}).play("Bo bid 5", "Ann pass")
    assert game["waiting"] == {"Cy": "bid"}
    assert game.play("Cy mortgage 5", "Cy bid 6", "Bo pass")["Cy"]["deeds"] == [3, 5]


def test_with_no_bid_the_bank_keeps_the_deed():
    game = auction_of_baltic().play("Cy pass", "Bo pass", "Ann pass")
    assert (game.state.owners[3], game["waiting"]) == (None, {"Ann": "end"})


def test_an_auction_stops_spending_and_binds_the_high_bidder():
    bo = {"deeds": [5, 15, 37, 39], "mortgaged": [15], "buildings": {37: 1, 39: 1}}
    game = auction_of_baltic(Bo=bo).play("Cy offer Bo give $1 for 5", "Bo sell 37", "Bo bid 1")
    for line in ("Bo build 37", "Bo lift 15", "Bo accept Cy"):
        game.refuses(line, "during an auction")
    for line in ("Bo sell 39", "Bo mortgage 5", "Bo bid 2", "Bo pass"):
        game.refuses(line, "high bid")
    game.refuses("Cy bid 5 1", "names no square")


def test_a_deed_auction_starts_afresh_when_its_high_bidder_resigns():
    game = auction_of_baltic().play("Ann pass", "Bo bid 50", "Bo resign")
    assert game["waiting"] == {"Ann": "bid", "Cy": "bid"}
    assert game.play("Ann bid 1", "Cy pass")["Ann"]["cash"] == 1499


def last_house():
    setup = {"Ann": {"deeds": [1, 3]}, "Bo": {"deeds": [11, 13, 14]}, "Cy": NEARLY_ALL_HOUSES}
    return ScenarioGame(**setup).play("Ann build 1")


def test_a_building_bid_names_a_street_and_meets_its_printed_cost():
    game = last_house().refuses("Bo bid 100", "Name the street").refuses("Bo bid 99 11", r"\$100")
    game.refuses("Bo bid 100 1", "does not own").refuses("Cy sell 39", "Nobody may sell")
    game.play("Bo bid 100 11", "Ann bid 101 3", "Bo pass")
    assert (game["Ann"]["buildings"], game["Ann"]["cash"]) == ({"3": 1}, 1399)


def test_a_building_auction_is_cancelled_when_its_high_bidder_resigns():
    game = last_house().play("Ann resign")
    assert (game["houses"], game.state.auction.piece, game.state.auction.square) == (1, None, 1)


def test_the_last_house_goes_unauctioned_to_the_only_player_who_can_build_it():
    game = ScenarioGame(Ann={"deeds": [1, 3]}, Cy=NEARLY_ALL_HOUSES).play("Ann build 1")
    assert (game["houses"], game["waiting"]) == (0, {"Ann": "roll"})
    game.refuses("Ann build 3", "no houses left")


def test_building_and_selling_are_even_and_need_a_set_free_of_mortgages():
    game = ScenarioGame(Ann={"deeds": [1, 3, 5], "mortgaged": [1]})
    game.refuses("Ann build 3", "Lift the mortgage").refuses("Ann build 5", "not a street")
    game.play("Ann lift 1", "Ann build 3").refuses("Ann build 3", "evenly")
    game.refuses("Ann mortgage 1", "Sell the buildings").play("Ann build 1", "Ann build 1")
    game.refuses("Ann sell 3", "evenly")


def test_a_hotel_breaks_into_four_houses():
    game = ScenarioGame(Ann={"deeds": [1, 3], "buildings": {1: 5, 3: 5}}).play("Ann sell 1")
    assert (game["Ann"]["buildings"], game["Ann"]["cash"]) == ({"1": 4, "3": 5}, 1525)
    assert (game["houses"], game["hotels"]) == (28, 11)


def test_a_hotel_sold_to_a_short_bank_spreads_the_sets_own_houses_too():
    cy = {**NEARLY_ALL_HOUSES, "buildings": {**NEARLY_ALL_HOUSES["buildings"], 37: 5, 39: 4}}
    cy["buildings"] |= {21: 3}
    game = ScenarioGame(Ann={"deeds": [6, 8, 9], "buildings": {6: 5, 8: 5, 9: 4}}, Cy=cy)
    assert game["houses"] == 1
    game.play("Ann sell 6")
    assert (game["Ann"]["buildings"], game["Ann"]["cash"]) == ({"6": 1, "8": 2, "9": 2}, 1725)


def received_a_mortgage():
    game = ScenarioGame([4, 6] * 2, Ann={"deeds": [37], "mortgaged": [37]})
    return game.play("Ann offer Bo give 37 for", "Bo accept Ann")


def test_a_mortgaged_deed_just_received_is_lifted_once_for_its_principal():
    game = received_a_mortgage().play("Ann roll", "Ann end", "Bo lift 37")
    assert game["Bo"]["cash"] == 1500 - 18 - 175
    assert game.play("Bo mortgage 37", "Bo lift 37")["Bo"]["cash"] == 1500 - 18 - 193


def test_prepaid_interest_runs_out_at_the_new_owners_roll():
    game = received_a_mortgage().play("Ann roll", "Ann end", "Bo roll", "Bo lift 37")
    assert game["Bo"]["cash"] == 1500 - 18 - 193


@pytest.mark.parametrize(
    ("offer", "because"),
    [
        ("Bo give $5 for $1", "at least one deed or card"),
        ("Ann give 5 for", "two players"),
        ("Bo give $1501 5 for $1500", r"Ann has \$1,500"),
        ("Bo give 5 5 for", "each deed once"),
        ("Bo give 6 for", "does not own"),
        ("Bo give 40 for", "no square 40"),
        ("Bo give 1 for", "has buildings"),
        ("Bo give card for", "no jail-free card"),
        ("Bo give free 1 on 5 for", "house rule immunity"),
        ("Bo give repay 5 after 1 for", "house rule player_loans"),
    ],
)
def test_an_offer_holds_only_what_can_be_given(offer, because):
    ScenarioGame(Ann={"deeds": [1, 3, 5], "buildings": {3: 1}}).refuses(
        f"Ann offer {offer}", because
    )


def test_a_new_offer_from_either_side_replaces_the_old():
    game = ScenarioGame(Ann={"deeds": [5]}).play(
        "Ann offer Bo give 5 for $9", "Bo offer Ann give for 5"
    )
    game.refuses("Bo accept Ann", "no open offer")
    assert game.play("Ann accept Bo").cash() == [1500] * 3


@pytest.mark.parametrize(
    "meanwhile",
    [
        ["Ann mortgage 1", "Ann lift 1"],
        ["Ann build 3", "Ann sell 3"],
        ["Ann offer Cy give 1 for", "Cy accept Ann", "Cy offer Ann give 1 for", "Ann accept Cy"],
        ["Ann card"],
    ],
)
def test_an_offer_lapses_for_good_when_what_it_holds_changes(meanwhile):
    game = ScenarioGame(Ann={"deeds": [1, 3], "jailed": True, "jail_cards": ["chance", "chest"]})
    game.play("Ann offer Bo give 1 card for", *meanwhile).refuses("Bo accept Ann", "no open offer")


def test_an_offer_outlasts_a_lack_of_cash():
    game = ScenarioGame(Ann={"cash": 100, "deeds": [5], "mortgaged": []}, Bo={"deeds": [1]})
    game.play("Ann mortgage 5", "Ann offer Bo give $200 for 1", "Ann lift 5")
    game.refuses("Bo accept Ann", r"Ann has \$90").play("Ann offer Cy give 5 for $110")
    assert game.play("Cy accept Ann", "Bo accept Ann")["Ann"]["deeds"] == [1]


def test_the_card_in_an_offer_is_fixed_when_offered():
    game = ScenarioGame(Ann={"jail_cards": ["chest"]}, Cy={"jail_cards": ["chance"]})
    game.play("Ann offer Bo give card for", "Cy offer Ann give card for", "Ann accept Cy")
    assert game.play("Bo accept Ann")["Bo"]["jail_cards"] == ["chest"]


def test_a_preview_shows_the_result_and_leaves_the_game_alone():
    game = ScenarioGame(Ann={"deeds": [1, 3, 5]}).play("Ann offer Cy give 5 for")
    before = game.game.dump()
    planned = preview(game.state, 0, [Mortgage(5), Build(1)])
    traded = preview_trade(game.state, 0, Offer(1, Goods(deeds=(5,)), Goods(cash=9)))
    assert (planned.players[0].cash, planned.buildings[1]) == (1550, 1)
    assert (traded.players[0].cash, traded.owners[5]) == (1509, 1)
    assert game.game.dump() == before
