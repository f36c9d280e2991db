from tests.engine.classic.scenario_game import ScenarioGame

FOUR = "Ann Bo Cy Di"
HOTELS = {"deeds": [37, 39], "buildings": {37: 5, 39: 5}}


def owing_2000(**setup):
    ann = {"at": 36, **setup.pop("Ann", {})}
    return ScenarioGame([1, 2], Ann=ann, Bo={**HOTELS, **setup.pop("Bo", {})}, **setup).play(
        "Ann roll"
    )


def test_only_pay_pays_a_debt_however_much_is_raised():
    game = owing_2000(Ann={"cash": 1950, "deeds": [5]}).play("Ann mortgage 5")
    assert game["waiting"] == {"Ann": "debt"}
    assert game.play("Ann pay").cash() == [50, 3500, 1500]


def test_a_debt_stays_fixed_when_the_rent_falls():
    game = owing_2000(Ann={"cash": 1900, "deeds": [5]}).play("Bo sell 39", "Ann mortgage 5")
    assert game.play("Ann pay")["Ann"]["cash"] == 0


def test_bankruptcy_is_refused_while_buildings_and_mortgages_could_raise_the_debt():
    estate = {"deeds": [1, 3], "buildings": {1: 5, 3: 5}}
    owing_2000(Ann={"cash": 1690, **estate}).refuses("Ann bankrupt", "can still raise")
    assert owing_2000(Ann={"cash": 1689, **estate}).play("Ann bankrupt")["Ann"] == {"out": True}


def test_an_open_debt_stops_everyones_building_and_the_debtors_bids_even_when_interrupted():
    game = owing_2000(players=FOUR, Cy={"deeds": [1, 3]}, Di={"deeds": [5]})
    game.refuses("Cy build 1", "debt is settled").play("Di resign")
    assert game["waiting"] == dict.fromkeys(["Ann", "Bo", "Cy"], "bid")
    game.refuses("Ann bid 1", "debt open").refuses("Ann bankrupt", "Not now")
    assert game.play("Ann pass", "Bo pass", "Cy pass")["waiting"] == {"Ann": "debt"}


def test_a_debtor_may_accept_only_a_trade_after_which_the_debt_can_be_raised():
    game = owing_2000(Ann={"deeds": [5]}).play("Cy offer Ann give $499 for 5")
    game.refuses("Ann accept Cy", "could not then raise").play("Cy offer Ann give $500 for 5")
    assert game.play("Ann accept Cy", "Ann pay")["Ann"]["cash"] == 0


def test_a_debt_is_dropped_when_its_creditor_resigns():
    game = owing_2000().play("Bo resign", *["Ann pass", "Cy pass"] * 2)
    assert (game["waiting"], game["Ann"]["cash"]) == ({"Ann": "end"}, 1500)


def test_resigning_in_debt_hands_the_estate_to_the_creditor():
    assert owing_2000(Ann={"deeds": [5]}).play("Ann resign")["Bo"]["deeds"] == [5, 37, 39]


def test_a_creditor_can_be_ruined_by_the_interest_on_an_estate():
    ann = {"at": 36, "cash": 0, "deeds": [5], "mortgaged": [5]}
    game = ScenarioGame([1, 2], players=FOUR, Ann=ann, Bo={"cash": 0, "deeds": [39]})
    game.play("Ann roll", "Bo mortgage 39", "Bo offer Cy give $200 39 for", "Cy accept Bo")
    assert game.play("Ann bankrupt")["waiting"] == {"Bo": "debt"}
    assert game.play("Bo bankrupt", "Cy pass", "Di pass")["waiting"] == {"Cy": "roll"}


def test_the_winner_never_pays_the_interest_on_the_last_estate():
    game = owing_2000(players="Ann Bo", Ann={"cash": 0, "deeds": [5], "mortgaged": [5]})
    game.play("Ann bankrupt").refuses("Bo lift 5", "The game is over")
    assert (game["winners"], game["Bo"]["cash"], game["Bo"]["mortgaged"]) == (["Bo"], 1500, [5])


def test_a_later_estate_is_auctioned_after_the_running_auction_and_before_the_earlier_one():
    game = ScenarioGame(players=FOUR, Cy={"deeds": [1, 39]}, Di={"deeds": [5, 15]})
    game.play("Cy resign", "Di resign")
    order = []
    while game.state.auction:
        order.append(game.state.auction.square)
        game.play("Ann pass", "Bo pass")
    assert order == [1, 5, 15, 39]


def test_a_resigning_movers_pending_buy_starts_no_auction():
    assert ScenarioGame([1, 2]).play("Ann roll", "Ann resign")["waiting"] == {"Bo": "roll"}


def test_a_birthday_is_collected_in_turn_order_past_a_bankruptcy():
    game = ScenarioGame([4, 6, 1, 1], players=FOUR, decks={"chest": ["birthday"]}, Cy={"cash": 9})
    game.play("Ann roll", "Ann end", "Bo roll")
    assert (game["waiting"], game.cash()) == ({"Cy": "debt"}, [1500, 1500, 9, 1500])
    assert game.play("Cy bankrupt").cash() == [1490, 1529, 0, 1490]
    assert game["waiting"] == {"Bo": "roll"}


def test_a_chairman_who_goes_bankrupt_pays_nobody_further():
    game = ScenarioGame([3, 4], decks={"chance": ["chairman"]}, Ann={"cash": 20})
    assert game.play("Ann roll", "Ann bankrupt").cash() == [0, 1520, 1500]


def test_the_bank_takes_buildings_back_and_puts_cards_under_their_decks():
    game = ScenarioGame(Cy={**HOTELS, "jail_cards": ["chance"]}, rules={"parking_jackpot": True})
    game.play("Cy resign")
    assert (game["hotels"], game["pot"], len(game.game.decks["chance"])) == (12, 0, 16)
