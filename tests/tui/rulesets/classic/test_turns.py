"""Every classic decision, made on the screen."""

import pytest
from textual import events

from passgo.engine.classic.moves import Bid, Goods, Offer
from passgo.engine.editions import load_edition
from passgo.tui.screens.table.screen import TableScreen
from tests.tui.harness import BOT, open_table

SMALL = (80, 24)
HOTELS = {"deeds": [1, 3], "buildings": {"1": 5, "3": 5}}
STRAY = ["space", "enter", "escape", "y", "x", "j", "e", "r", "0", "f5", "ctrl+y", "backspace"]


async def test_an_ordinary_turn_takes_two_keys():
    async with open_table("Ann", "Bo", dice=[4, 6]) as ann:
        await ann.press("space", "space")
        assert (ann.view.players[0].at, ann.view.turn) == (10, 1)
        assert "Bo, your turn." in ann.text()


async def test_a_turn_with_a_purchase_takes_three_and_shows_the_rent_first():
    async with open_table("Ann", "Bo", dice=[1, 2], size=SMALL) as ann:
        await ann.press("space")
        for words in ("BALTIC AVENUE", "$450", "buy it and keep $1,440?"):
            ann.find(words)
        await ann.press("b", "space")
        assert (ann.view.owners[3], ann.view.turn) == (0, 1)


async def test_keys_typed_ahead_are_not_lost():
    async with open_table("Ann", "Bo", dice=[1, 2], settings={"pace": "normal"}) as ann:
        ann.send("space", "b", "space")
        await ann.until(lambda: ann.view.turn == 1)
        assert ann.view.owners[3] == 0


async def test_a_key_skips_the_animation_and_still_counts(monkeypatch):
    monkeypatch.setattr("passgo.tui.board.scene._SPIN", 0.49)
    monkeypatch.setattr("passgo.tui.board.scene._SPINS", 1000)
    monkeypatch.setattr("passgo.tui.screens.table.playback.is_busy", lambda: False)
    async with open_table("Ann", "Bo", dice=[1, 2], settings={"pace": "normal"}) as ann:
        await ann.press("space")
        assert "BALTIC" not in ann.text()
        await ann.press("b")
        assert ann.view.owners[3] == 0
        ann.find("Ann bought Baltic")


async def test_no_stray_key_buys_or_declines():
    async with open_table("Ann", "Bo", dice=[1, 2]) as ann:
        await ann.press("space", *STRAY)
        assert (ann.view.decision, ann.view.players[0].cash) == ("buy", 1500)


async def test_a_double_click_on_roll_does_not_buy():
    async with open_table("Ann", "Bo", dice=[1, 2]) as ann:
        await ann.click("Roll")
        x, y = ann.find("Buy $60")
        second = events.Click(
            ann.table.board.ring, x, y - 1, 0, 0, 1, False, False, False, x, y, chain=2
        )
        ann.table.board.ring.post_message(second)
        await ann.settle()
        assert ann.view.decision == "buy"
        await ann.click("Buy $60")
        assert ann.view.owners[3] == 0


@pytest.mark.parametrize(
    "ann", [{"cash": 10}, {"cash": 400, "deeds": [39]}], ids=["ruined", "can-raise"]
)
async def test_in_debt_stray_keys_neither_bankrupt_nor_end_the_turn(ann):
    async with open_table("Ann", "Bo", dice=[1, 2], setup={"Ann": ann, "Bo": HOTELS}) as person:
        await person.press("space")
        before = person.view
        assert before.decision == "debt"
        for opener in ("", "k", "m"):
            for key in (key for key in STRAY if key != "y" or not opener):
                await person.press(*opener, key)
                while not isinstance(person.app.screen, TableScreen):
                    await person.press("escape")
        assert (person.view.decision, person.view.turn) == ("debt", 0)
        assert not person.view.players[0].out


async def test_bankruptcy_is_asked_twice_and_ends_the_game():
    async with open_table(
        "Ann", "Bo", dice=[1, 2], setup={"Ann": {"cash": 10}, "Bo": HOTELS}
    ) as ann:
        await ann.press("space")
        ann.find("$440")
        await ann.click("Go bankrupt")
        assert not ann.view.over
        await ann.click("y Go bankrupt")
        assert ann.view.winners == (1,)
        await ann.press("escape")
        ann.find("Bo wins!")


async def test_a_refused_choice_says_why():
    async with open_table("Ann", "Bo", dice=[1, 2], setup={"Ann": {"cash": 50}}) as ann:
        await ann.press("space", "b")
        ann.find("you are $10 short")
        assert ann.table.state.remark.text == ann.client.ruleset.refusal(
            ann.view, 0, ann.client.ruleset.parse(ann.view, 0, "buy")
        )


async def test_money_changes_and_cards_are_shown():
    decks = {"chest": ["doctor"]}
    async with open_table("Ann", "Bo", dice=[3, 4], setup={"Ann": {"at": 10}}, decks=decks) as ann:
        await ann.press("space")
        ann.find("COMMUNITY CHEST")
        ann.find("Pay $50.")
        assert "-50" in ann.text().split("\n")[2]


@pytest.mark.parametrize(("key", "cash", "cards"), [("b", 1450, 1), ("c", 1500, 0)])
async def test_jail_is_left_by_bail_or_card(key, cash, cards):
    setup = {"Ann": {"jailed": True, "jail_cards": ["chance"]}}
    async with open_table("Ann", "Bo", setup=setup, size=SMALL) as ann:
        await ann.press(key)
        player = ann.view.players[0]
        assert (player.jailed, player.cash, len(player.jail_cards)) == (False, cash, cards)


async def test_the_uk_fine_may_be_swapped_for_a_chance():
    card = next(c.id for c in load_edition("uk").chest if c.effect == "pay_or_chance")
    async with open_table("Ann", "Bo", edition="uk", dice=[1, 1], decks={"chest": [card]}) as ann:
        await ann.press("space", "space")
        ann.find("Take a Chance")
        await ann.press("p")
        assert ann.view.players[0].cash == 1490


async def test_an_auction_at_one_keyboard_goes_round_its_players():
    async with open_table("Ann", "Bo", "Cy", dice=[1, 2], size=SMALL) as ann:
        await ann.press("space", "a", "2")
        ann.find("Ann bids $10. Bo has")
        await ann.press("tab", "3")  # Cy steps in ahead of Bo
        assert (ann.view.auction.high_bidder, ann.view.auction.high_bid) == (2, 60)
        await ann.press("x")
        assert (ann.view.owners[3], ann.view.players[2].cash) == (2, 1440)
        ann.find("Ann, anything else?")


async def test_limits_settle_in_one_jump_and_are_never_shown():
    async with open_table("Ann", "Bo", dice=[1, 2]) as ann:
        await ann.press("space", "a", "u", *"137")
        assert "137" not in ann.text()
        await ann.press("tab")
        ann.find("137")
        await ann.press("enter")
        assert "137" not in ann.text()
        await ann.click("Up to")
        await ann.click("+10")
        await ann.click("Enter Bid up to")
        assert (ann.view.owners[3], ann.view.players[0].cash) == (0, 1500 - 71)


async def test_a_bid_beyond_ones_cash_is_refused_in_the_dialog():
    async with open_table("Ann", "Bo", dice=[1, 2]) as ann:
        await ann.press("space", "a", "n", *"9999", "enter")
        ann.find("Give an amount from 1 to 1,500.")
        await ann.press("backspace", "backspace", "enter")
        assert ann.view.auction.high_bid == 99


async def test_a_raise_that_jumps_under_the_finger_is_not_made(monkeypatch):
    monkeypatch.setattr("passgo.tui.screens.table.input_handler._REACTION_TIME", 1000)
    async with open_table("Ann", "Bo", dice=[1, 2], settings={"pace": "fast"}) as ann:
        await ann.press("space", "a")
        await ann.sees("No bid yet")
        await ann.client.play(1, Bid(400))
        await ann.sees("Bo bids $400")
        await ann.press("2")
        assert ann.view.auction.high_bidder == 1
        ann.find("just become $410")


async def test_the_last_house_is_auctioned_for_a_chosen_street():
    def built(*squares, houses):
        return {"deeds": list(squares), "buildings": {str(at): houses for at in squares}}

    bo = {"deeds": [6, 8, 9, 11, 13, 14, 16, 18, 19, 37, 39]}
    bo["buildings"] = built(6, 8, 9, 11, 13, 14, houses=4)["buildings"]
    bo["buildings"] |= {"16": 3, "18": 2, "19": 2}
    setup = {"Ann": {"deeds": [1, 3]}, "Bo": bo}
    async with open_table("Ann", "Bo", setup=setup, moves=["Ann build 1"], size=SMALL) as ann:
        ann.find("The bank has only 1 house")
        await ann.press("c")
        await ann.click("Tennessee Avenue")
        ann.find("A HOUSE ON TENNESSEE")
        await ann.press("1", "p")
        assert (ann.view.buildings[18], ann.view.players[1].cash) == (3, 1400)


async def speed_roll(ann):
    """Ann passes GO, which earns her the Speed Die, and rolls it in her next turn."""
    await ann.press(*["space"] * 5)


SPEEDY = {"rules": {"speed_die": True}, "setup": {"Ann": {"at": 37}}, "size": SMALL}


async def test_the_bus_stops_where_the_arrows_say():
    async with open_table("Ann", "Bo", dice=[1, 2, 4, 6, 1, 5, "bus"], **SPEEDY) as ann:
        await speed_roll(ann)
        ann.find("BUS")
        await ann.press("space", "left", "left", "right")
        ann.find("READING RAILROAD")
        await ann.press("enter")
        assert ann.view.players[0].at == 5


async def test_one_enter_too_many_does_not_pick_a_stop():
    async with open_table("Ann", "Bo", dice=[1, 2, 4, 6, 1, 5, "bus"], **SPEEDY) as ann:
        await ann.press(*["enter"] * 6)
        assert ann.view.decision == "bus"
        await ann.press("enter")
        assert ann.view.players[0].at == 1


async def test_three_of_a_kind_goes_to_a_square_clicked_twice():
    async with open_table("Ann", "Bo", dice=[1, 2, 4, 6, 2, 2, 2], **SPEEDY) as ann:
        await speed_roll(ann)
        spot = ann.find("Boardwalk")
        await ann.click(spot)
        assert ann.view.players[0].at == 0
        await ann.click(spot)
        assert (ann.view.players[0].at, ann.view.decision) == (39, "buy")


async def test_house_rules_show_on_the_table():
    rules = {"parking_jackpot": True, "parking_seed": 500, "rounds": 9, "minutes": 45}
    async with open_table("Ann", BOT, rules=rules | {"first_player": "seat"}) as ann:
        for words in ("round 1 of 9", "45 min left"):
            assert words in ann.text().split("\n")[0]
        assert ann.text().count("pot $500") == 2


async def test_any_square_can_be_inspected_with_its_chance():
    async with open_table("Ann", "Bo", dice=[1, 2]) as ann:
        await ann.press("left", *["left"] * 6)
        ann.find("ORIENTAL AVENUE")
        ann.find("Ann's next roll: 13.9%")  # five ways in 36 to throw a six
        await ann.click("Boardwalk")
        ann.find("$2,000")
        await ann.press("escape")
        assert "BOARDWALK" not in ann.text()


@pytest.mark.parametrize("size", [SMALL, (120, 30)])
async def test_an_auction_is_headed_and_its_rows_of_buttons_stand_apart(size):
    async with open_table("Ann", "Bo", dice=[1, 2], size=size) as ann:
        await ann.press("space", "a")
        ann.find("A U C T I O N   2 still in")
        assert ann.find("p Pass")[1] - ann.find("1 $1")[1] >= 2


async def test_an_offer_that_arrives_moves_no_button_and_touches_none():
    async with open_table("Ann", "Bo", dice=[1, 2], setup={"Bo": {"deeds": [39]}}) as ann:
        await ann.press("space")
        buy = ann.find("b Buy")
        await ann.client.play(1, Offer(0, Goods(deeds=(39,)), Goods(cash=900)))
        await ann.sees("i Bo's offer")
        assert ann.find("b Buy") == buy
        assert abs(ann.find("i Bo's offer")[1] - buy[1]) > 1


async def test_a_deal_gets_a_card_and_a_set_that_it_completes_gets_a_build_button():
    setup = {"Ann": {"deeds": [37]}, "Bo": {"deeds": [39]}}
    async with open_table("Ann", "Bo", setup=setup) as ann:
        assert "m Build" not in ann.text()
        await ann.client.play(1, Offer(0, Goods(deeds=(39,)), Goods(cash=900)))
        await ann.press("i", "y")
        for words in ("A DEAL", "Ann gets Boardwalk", "Bo gets $900", "m Build"):
            ann.find(words)


async def test_a_debt_says_what_it_is_for_and_a_bankruptcy_stays_on_show_until_the_next_roll():
    setup = {"Ann": {"cash": 10}, "Bo": HOTELS}
    async with open_table("Ann", "Bo", "Cy", dice=[1, 2, 4, 6], setup=setup, size=SMALL) as ann:
        await ann.press("space", "space")
        ann.find("Rent on Baltic Avenue")
        ann.find("Press t or k, or click.")
        await ann.press("k", "y")
        for words in ("BANKRUPT", "Ann is out of the game.", "Bo takes $10.", "Bo, your turn."):
            ann.find(words)
        await ann.press("space")
        assert "BANKRUPT" not in ann.text()


async def test_the_standings_name_the_round_in_which_a_player_went_out():
    async with open_table("Ann", "Bo", dice=[4, 6, 4, 6]) as ann:
        await ann.press(*["space"] * 4, "!", "y")
        await ann.sees("out in round 2")


async def test_the_jail_counts_its_prisoners():
    async with open_table("Ann", "Bo", setup={"Ann": {"jailed": True}}) as ann:
        ann.find("1 in jail")
        await ann.press("b")
        ann.find("just visiting")
