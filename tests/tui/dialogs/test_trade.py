from passgo.engine.classic.moves import Goods
from passgo.engine.classic.state import Immunity, Loan
from passgo.tui.rulesets.classic.dialogs import ClassicTrade
from tests.tui.dialogs.helpers import MIDGAME, answered, beside, guest_at, line_with, make_moves
from tests.tui.harness import OPEN, SeatSetup, open_table

SMALL = (80, 24)
BO = SeatSetup("bot", "Bo")
WITH_GUEST = {"size": SMALL, "setup": {"Ann": MIDGAME["Ann"], "Bot1": MIDGAME["Bo"]}}
ILLINOIS_FOR_PACIFIC = ("down", "space", "left", "down", "down", "space")
STRAY_KEYS = ("space", "enter", "s", "a", "b", "1", "right", "down", "é", "enter")


def at_table(person):
    return person.app.screen is person.table


async def test_at_one_keyboard_an_offer_is_countered_and_accepted_by_keys():
    async with open_table("Ann", "Cy", "Bo", size=SMALL, setup=MIDGAME) as ann:
        await ann.press("t", *ILLINOIS_FOR_PACIFIC, "5", "0")
        assert "★ Completes red │ ★ Completes green" in line_with(ann, "Completes")
        await ann.resize(150, 45)
        await ann.press("tab", "tab", "s", "s")
        assert "Bo, will you take this offer from Ann?" in ann.text()
        await ann.press("c", "home", "1", "2", "5", "9", "backspace", "s")
        assert "Ann, will you take this offer from Bo?" in ann.text()
        await ann.press(*STRAY_KEYS)
        assert ann.view.owners[24] == 2
        await ann.press("y")
        assert (ann.view.owners[24], ann.view.owners[31], ann.view.players[0].cash) == (0, 2, 475)
        assert at_table(ann)


async def test_the_mouse_alone_makes_counters_turns_down_and_accepts():
    async with open_table("Ann", "Bo", "Cy", size=SMALL, setup=MIDGAME) as ann:
        for answer in ("Turn down", "Accept"):
            await ann.click("Trade")
            await ann.click("Cy")
            await ann.click("Kentucky")
            await ann.click("Clear")
            await ann.click("Bo★")
            await ann.click("Illinois")
            await ann.click(beside(ann, "Cash", "+"))
            await ann.click("$10")
            await ann.click("+50")
            await ann.click("Enter Set")
            await ann.click("s Send")
            await ann.click("Counter")
            await ann.click("Pacific")
            await ann.click("s Send")
            assert ann.view.owners[24] == 1
            await ann.click(answer)
            assert not ann.view.offers
        assert (ann.view.owners[24], ann.view.players[0].cash) == (0, 540)


async def test_a_bot_names_its_price_and_then_accepts_it():
    async with open_table("Ann", BO, size=SMALL, setup=MIDGAME) as ann:
        await ann.press("t", *ILLINOIS_FOR_PACIFIC)
        await ann.sees("Coach: ")
        await ann.click("What would you take?")
        assert "Bo: “" in ann.text()
        await ann.press("s")
        await ann.sees("It's a deal.")
        assert ann.view.owners[24] == 0
        assert "Illinois Avenue" in ann.text()
        await ann.press("enter")
        assert at_table(ann)


async def test_a_bots_answer_to_a_poor_offer_comes_with_its_reason():
    async with open_table("Ann", BO, size=SMALL, setup=MIDGAME, table={"hints": False}) as ann:
        await ann.press("t", "down", "space", "left", "1", "s")
        await answered(ann)
        assert ann.view.owners[24] == 1
        assert f"Bo: “{ann.client.remark(1)[:30]}" in ann.text()
        assert ann.client.remark(1)
        assert "Coach" not in ann.text()


async def test_an_offer_that_cannot_be_made_says_why_and_is_not_sent():
    async with open_table("Ann", "Bo", size=SMALL, setup=MIDGAME) as ann:
        await ann.press("t", "5", "s")
        assert "A trade must move at least one deed or card." in ann.text()
        await ann.press("down", "space", *"9" * 15, "s")
        assert "Bo has $900, not $999,999,999,999." in ann.text()
        await ann.press("end", "space")
        assert "New York Avenue's set has buildings" in ann.text()
        assert not ann.view.offers


async def test_an_offer_to_a_guest_waits_and_can_be_withdrawn_or_turned_down():
    async with open_table("Ann", OPEN, **WITH_GUEST) as ann, await guest_at(ann, "Bo") as bo:
        await ann.press("t", *ILLINOIS_FOR_PACIFIC, "s")
        assert "Waiting for Bo." in ann.text()
        await ann.click("Withdraw")
        assert not ann.view.offers
        await ann.press("s")
        await make_moves(bo, 1, "reject Ann")
        await ann.sees("Bo turned down Ann's offer.")
        assert "[✓] █ Illinois" in ann.text()


async def test_an_offer_that_arrives_leaves_the_draft_and_the_keyboard_alone():
    async with open_table("Ann", OPEN, **WITH_GUEST) as ann, await guest_at(ann, "Bo") as bo:
        await ann.press("t", *ILLINOIS_FOR_PACIFIC, "4")
        await make_moves(bo, 1, "offer Ann give $1 for 21 23")
        await ann.sees("Sending this replaces the open offer from Bo.")
        await ann.press("y", "2")
        assert ann.view.owners[21] == 0
        assert "$42" in ann.text()
        await ann.click("Read offer")
        assert "Ann, will you take this offer from Bo?" in ann.text()
        await ann.click("Later")
        assert ann.view.offers


async def test_an_offer_that_is_swapped_while_it_is_read_is_not_accepted_by_the_same_key():
    async with open_table("Ann", OPEN, **WITH_GUEST) as ann, await guest_at(ann, "Bo") as bo:
        await make_moves(bo, 1, "offer Ann give 24 for 31")
        await ann.settle()
        await ann.press("t")
        await make_moves(bo, 1, "offer Ann give $1 for 21 23 31")
        await ann.client.until(lambda: ann.view.offers[0].give == Goods(cash=1))
        await ann.press("y")
        assert "The offer has changed" in ann.text()
        await make_moves(bo, 1, "offer Ann give for 5 21 23 31")
        await ann.client.until(lambda: ann.view.offers[0].give == Goods())
        await ann.press("y")
        assert "That offer is no longer open." in ann.text()
        assert ann.view.owners[31] == 0


async def test_a_draft_drops_what_has_changed_hands_and_outlives_a_partner():
    async with open_table("Ann", "Bo", "Cy", size=SMALL, setup=MIDGAME) as ann:
        await ann.press("t", *ILLINOIS_FOR_PACIFIC)
        await make_moves(ann.client, 1, "offer Cy give 24 for $1")
        await make_moves(ann.client, 2, "accept Bo")
        await ann.sees("No longer to be had: Illinois Avenue.")
        await make_moves(ann.client, 1, "resign")
        await ann.sees("Bo has left the game.")
        assert "Cy gives" in ann.text()
        await make_moves(ann.client, 2, "resign")
        await ann.sees("Ann wins!")
        await ann.app.push_screen(ClassicTrade(ann.client, 0, {}))  # by a key that came too late
        await ann.sees("Ann wins!")


async def test_a_trade_can_hold_free_landings_on_a_deed_being_sold_and_a_promise():
    rules = {"immunity": True, "player_loans": True}
    setup = {"Ann": {"deeds": [39]}}
    async with open_table("Ann", "Bo", size=SMALL, setup=setup, rules=rules) as ann:
        await ann.press("t", "left", "down", "space", "right", "3", "0", "0")
        await ann.press("down", "+", "+", "down", "3", "s")
        assert "Repays $300 after 3 turns" in ann.text()
        assert "3 free landings on Boardwalk" in ann.text()
        await ann.press("y")
        assert ann.view.loans == (Loan(1, 0, 300, 3),)
        assert ann.view.immunities == (Immunity(0, 39, 3),)


async def test_a_draft_is_kept_while_the_board_is_consulted_and_dropped_once_it_is_a_deal():
    async with open_table("Ann", "Cy", "Bo", size=SMALL, setup=MIDGAME) as ann:
        await ann.press("t", *ILLINOIS_FOR_PACIFIC, "5", "escape", "t")
        ann.find("This is the draft that you left.")
        await ann.press("7", "s", "y")
        assert (ann.view.owners[24], ann.view.owners[31], ann.view.players[0].cash) == (0, 2, 593)
        await ann.press("t", "tab")
        ann.find("Pick what each side gives.")
        await ann.press("tab")
        ann.find("Pick what each side gives.")


async def test_the_mouse_alone_sets_any_amount():
    async with open_table("Ann", "Bo", size=SMALL, setup=MIDGAME) as ann:
        await ann.click("Trade")
        await ann.click(beside(ann, "Cash", "$0"))
        for target in ("+50", "-1]", "-1]", "+1]", "Enter Set"):
            await ann.click(target)
        ann.find("Cash $600 → $551")


async def test_all_that_an_offer_does_is_shown_beside_a_bots_reason_and_the_coachs():
    async with open_table("Ann", BO, size=SMALL, setup=MIDGAME) as ann:
        await ann.press("t", *ILLINOIS_FOR_PACIFIC, "1", "s")
        await answered(ann)
        for words in ("Ann, will you take", "Bo: “", "Coach: ", "Completes red", "Cash $600 →"):
            ann.find(words)


async def test_the_cursor_stays_in_sight_when_the_terminal_shrinks():
    async with open_table("Ann", "Bo", size=(120, 40), setup=MIDGAME) as ann:
        await ann.press("t", "left", "end")
        await ann.resize(80, 18)
        await ann.sees("▶[ ]   Jail-free card")


async def test_buttons_wrap_in_a_narrow_terminal_and_can_still_be_clicked():
    async with open_table("Ann", BO, size=SMALL, setup=MIDGAME) as ann:
        await ann.press("t")
        await ann.resize(44, 18)
        assert ann.find("Send")[1] < ann.find("Close")[1]
        await ann.click("Close")
        assert at_table(ann)


async def test_a_number_typed_in_a_counter_offer_replaces_the_amount():
    async with open_table("Ann", "Bo", size=SMALL, setup=MIDGAME) as ann:
        await ann.press("t", "down", "space", "left", *"350", "s")
        for amount in ("340", "335", "338"):
            await ann.press("c", *amount)
            assert f" ${amount} " in line_with(ann, "▶")
            await ann.press("s")
