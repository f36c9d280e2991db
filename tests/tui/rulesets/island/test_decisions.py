"""Each of the island's decisions and dialogs, by keys and by mouse."""

import pytest

from tests.tui.harness import BOT, open_table

SMALL = (80, 24)
SHOP = [{"cost": 4, "miles": 20}, {"cost": 6, "miles": 30}, {"cost": 30, "miles": 40}]
FOSSILS = {"kind": "task", "chips": {"fossil": 2}, "miles": 10}
PENALTY = {"kind": "penalty", "bells": 3, "miles": 5}


def island(ann, dice=(), players=("Ann", "Bo"), **keys):
    setup = {"Ann": ann, **keys.pop("others", {})}
    return open_table(*players, edition="island", size=SMALL, dice=list(dice), setup=setup, **keys)


def chips(person, seat=0):
    return [str(chip) for chip in person.view.players[seat].chips]


async def test_an_ordinary_turn_is_two_keys_and_selling_all_is_one_more():
    others = {"Bo": {"at": 15, "chips": ["1:2", "9:3", "3:1"]}}
    async with island({}, [1, "bug", 1, "fruit"], others=others, piles={"1": [2]}) as ann:
        await ann.press("space", "space")
        assert chips(ann) == ["1:2"] and ann.view.turn == 1
        await ann.press("space", "a", "space")
        assert (chips(ann, 1), ann.view.players[1].bells, ann.view.turn) == (["3:1"], 15, 0)


async def test_selling_the_spares_keeps_the_cheapest_chips_for_a_task():
    hand = {"at": 15, "chips": ["7:1", "15:2", "31:6"], "cards": [FOSSILS]}
    async with island(hand, [1, "fossil"], players=("Ann", BOT)) as ann:
        await ann.press("space")
        assert "3 fossils for 9b" in ann.text()
        await ann.click("Sell spares")
        assert chips(ann) == ["7:1", "15:2"] and "a task is ready" in ann.text()


async def test_a_sale_is_chosen_by_keys_and_one_of_two_kinds_is_not_sent():
    async with island({"at": 15, "chips": ["1:2", "9:3", "3:1"]}, [1, "wild"]) as ann:
        await ann.press("space", "c", "1", "2", "enter")
        assert "may hold any 1 kind" in ann.text() and len(chips(ann)) == 3
        await ann.press("2", "right", "space", "enter")
        assert chips(ann) == ["3:1", "9:3"] and ann.view.decision == "end"


async def test_a_sale_is_chosen_by_mouse():
    hand = {"at": 15, "chips": ["1:7", "9:8"]}
    async with island(hand, [1, "fruit"], players=("Ann", BOT)) as ann:
        for target in ("Roll", "Choose", "  8  ", "Enter Sell"):
            await ann.click(target)
        assert chips(ann) == ["1:7"] and ann.view.players[0].bells == 18


async def test_no_stray_key_answers_a_debt_and_one_key_raises_and_pays_it():
    hand = {"bells": 1, "chips": ["1:3", "31:6"]}
    async with island(hand, [2, "bug"], decks={"chance": [{"effect": "pay", "amount": 4}]}) as ann:
        await ann.press("space", "space", "enter", "escape", "j", "e")
        assert ann.view.decision == "debt" and len(chips(ann)) == 2 and "Short by" in ann.text()
        await ann.press("y")
        assert ann.view.decision == "end"
        assert ann.view.players[0].bells + sum(c.value for c in ann.view.players[0].chips) == 6


@pytest.mark.parametrize("mouse", [False, True])
async def test_a_flight_is_chosen_on_the_board(mouse):
    async with island({}, [4, "bug"], piles={"7": [2]}) as ann:
        await ann.press("space")
        if mouse:
            await ann.click("Clam")
            await ann.click("Fly to")
        else:
            await ann.press("left", "left", "enter")
        assert ann.view.players[0].at == 7 and chips(ann) == ["7:2"]


async def test_a_skill_is_chosen_and_space_never_walks_past_a_shop_that_can_be_afforded():
    async with island({"at": 31}, [1, "bug"], decks={"decorations": SHOP}) as ann:
        await ann.press("space", "space")
        await ann.click("Merchant")
        await ann.press("space", "enter", "3")
        assert ann.view.decision == "shop" and "That costs 30 Bells" in ann.text()
        await ann.press("1", "2", "space")
        assert ann.view.turn == 1 and len(ann.view.players[0].decorations) == 2


async def test_jail_is_left_by_bail():
    async with island({"jailed": True}) as ann:
        await ann.click("Pay 5 Bells")
        assert not ann.view.players[0].jailed


async def test_miles_cards_show_their_progress_and_are_redeemed_by_mouse():
    hand = {"chips": ["7:1"], "cards": [FOSSILS, PENALTY]}
    async with island(hand, players=("Ann", BOT)) as ann:
        assert "1/2 +10" in ann.text() and "ready -5" in ann.text()
        await ann.click("Redeem")
        await ann.click("2 fossils for 10 Miles")
        assert "still needs 1 fossil" in ann.text()
        await ann.click("pay 3 Bells or lose")
        await ann.click("y Redeem")
        assert ann.view.players[0].bells == 7 and len(ann.view.players[0].cards) == 1


async def test_a_trade_is_made_and_answered_at_one_keyboard():
    async with island({"chips": ["1:2"]}, others={"Bo": {"chips": ["7:1", "7:3"]}}) as ann:
        await ann.press("t", "down", "space", "left", "home", "4", "s")
        assert "Gives 1 fossil" in ann.text()
        await ann.click("Accept")
        assert chips(ann) == ["1:2", "7:1"] and ann.view.players[1].bells == 14


async def test_the_last_lap_leads_through_settling_to_the_score_sheet():
    hand = {"at": 31, "skill": "forager", "decorations": [20] * 6, "cards": [PENALTY]}
    others = {"Bo": {"at": 30, "skill": "peddler", "bells": 0}}
    decks = {"decorations": SHOP}
    async with island(hand, [1, "bug", 6, "bug"], others=others, decks=decks) as ann:
        await ann.press("space")
        assert "last lap" in ann.text()
        await ann.press("1", "space")
        assert "LAST LAP" in ann.text()
        await ann.press("space", "space", "d")
        assert "You can still redeem 1 Miles card" in ann.text()
        await ann.press("y")
        await ann.sees("Ann wins!")
        ann.find("★ Ann         135 Miles")  # under her home
        await ann.press("right")
        sheet = [line.replace("│", " ").split() for line in ann.text().split("\n")]
        assert ["Penalties", "-5", "0"] in sheet and ["Miles", "135", "0"] in sheet
