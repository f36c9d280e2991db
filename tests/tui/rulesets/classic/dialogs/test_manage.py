from passgo.engine.classic.events import Built
from passgo.net.client.events import Played
from tests.tui.dialogs.helpers import MIDGAME, beside, click_scroll_bar, line_with, make_moves
from tests.tui.harness import BOT, open_table

SMALL = (80, 24)
STRAY_KEYS = ("space", "enter", "z", "n", "b", "e", "q", "tab", "f5", "é", "enter", "space")


def at_table(person):
    return person.app.screen is person.table


def in_debt(rules=None, **ann):
    """Her first roll lands Ann on St. James, whose rent is $550."""
    setup = MIDGAME | {"Ann": MIDGAME["Ann"] | {"cash": 100, "at": 13} | ann}
    return open_table("Ann", "Bo", "Cy", size=SMALL, setup=setup, dice=[1, 2], rules=rules)


async def test_a_plan_shows_cost_and_rents_and_is_made_as_one_batch_only_when_confirmed():
    async with open_table("Ann", "Bo", size=SMALL, setup=MIDGAME) as ann:
        before, news = ann.view, ann.client.events()
        await ann.press("m", "right", "right", "right", "down", "down", "down", "left")
        assert "$90 → $270 -$50" in line_with(ann, "Oriental")
        assert "$600 → $560" in line_with(ann, "Cash $")
        await ann.press(*STRAY_KEYS)
        assert ann.view is before
        ann.send("y", "y")
        await ann.until(lambda: at_table(ann))
        assert [ann.view.buildings[square] for square in (6, 8, 9)] == [3, 3, 3]
        assert (ann.view.mortgaged[21], ann.view.players[0].cash) == (True, 560)
        assert sum(isinstance(item, Played) for item in news.drain()) == 1


async def test_keys_typed_in_one_burst_are_taken_in_order():
    async with open_table("Ann", "Bo", size=SMALL, setup=MIDGAME) as ann:
        ann.send("m", "right", "right", "y", "escape")
        await ann.until(lambda: ann.view.players[0].cash != 600)
        assert sum(isinstance(event, Built) for event in ann.client.log) == 2


async def test_a_plan_survives_a_resize_and_backing_out_changes_nothing():
    async with open_table("Ann", "Bo", size=SMALL, setup=MIDGAME) as ann:
        before = ann.view
        await ann.press("m", "right")
        for size in ((200, 60), (20, 6), SMALL):
            await ann.resize(*size)
        assert "put up 1 building" in ann.text()
        await ann.press("escape")
        assert at_table(ann)
        assert ann.view is before


async def test_the_mouse_alone_builds_lifts_borrows_and_confirms():
    async with open_table(
        "Ann", "Bo", size=SMALL, setup=MIDGAME, rules={"bank_loans": True}
    ) as ann:
        await ann.click("Manage")
        await ann.click(beside(ann, "Reading", "−"))
        await ann.click("Clear")
        await ann.click(beside(ann, "Connecticut", "+"))
        await ann.click(beside(ann, "Penn. RR", "+"))
        await ann.click("l Loan")
        await ann.click("+50")
        await ann.click("Plan it")
        await ann.click(beside(ann, "Bank loan", "+"))
        await ann.click("Confirm")
        view, player = ann.view, ann.view.players[0]
        assert (view.buildings[9], view.mortgaged[5], view.mortgaged[15]) == (3, False, False)
        assert (player.loan, player.cash) == (100, 540)


async def test_a_step_that_the_rules_refuse_says_why_and_too_dear_a_plan_cannot_be_confirmed():
    setup = MIDGAME | {"Ann": MIDGAME["Ann"] | {"cash": 20}}
    async with open_table("Ann", "Bo", size=SMALL, setup=setup) as ann:
        await ann.press("m", "right", "y")
        assert "$30 short" in ann.text()
        assert ann.view.players[0].cash == 20
        await ann.press("down", "down", "down", "right")
        assert "Building needs the whole red set." in ann.text()


async def test_a_plan_follows_the_game_and_waits_out_an_auction():
    async with open_table("Ann", "Bo", size=SMALL, setup=MIDGAME, dice=[1, 2]) as ann:
        await ann.press("m", "right", "down", "down", "down", "left")
        await make_moves(ann.client, 0, "offer Bo give 21 for $200")
        await make_moves(ann.client, 1, "accept Ann")
        await ann.sees("$800 → $750")
        assert "Kentucky" not in ann.text()
        await make_moves(ann.client, 0, "roll", "decline")
        await ann.press("y")
        assert "Nobody may build during an auction." in ann.text()
        await make_moves(ann.client, 0, "pass")
        await make_moves(ann.client, 1, "pass")
        await ann.settle()
        await ann.press("y")
        assert ann.view.buildings[6] == 3


async def test_the_bots_wait_while_a_person_plans():
    setup = {"Ann": MIDGAME["Ann"]}
    async with open_table("Ann", BOT, size=SMALL, setup=setup, dice=[4, 6, 4, 6]) as ann:
        await ann.press("space", "m")
        await make_moves(ann.client, 0, "end")
        await ann.settle()
        assert (ann.view.turn, ann.view.players[1].at) == (1, 0)
        await ann.press("escape")
        assert ann.view.players[1].at == 10


async def test_in_debt_it_shows_the_shortfall_and_a_plan_that_spares_the_houses():
    async with in_debt() as ann:
        await ann.press("space", "m")
        assert "Ann owes Bo $550 and has $100: $450 short." in ann.text()
        assert "That covers the debt" in ann.text()
        before = ann.view
        await ann.press(*STRAY_KEYS, "k", "x")
        assert "Still $450 short." in ann.text()
        await ann.press("y", "escape")
        assert ann.view is before
        await ann.click("Raise")
        await ann.click("Clear")
        await ann.click("Best plan")
        await ann.click("Pay $550")
        assert (ann.view.decision, ann.view.players[1].cash) == ("end", 1450)
        assert [ann.view.buildings[square] for square in (6, 8, 9)] == [2, 2, 2]


async def test_bankruptcy_takes_its_own_key_and_then_a_yes():
    async with in_debt(deeds=[5], mortgaged=[], buildings={}) as ann:
        await ann.press("space", "m")
        assert "Everything raises only $200." in ann.text()
        await ann.press(*STRAY_KEYS, "y", "k", "enter", "space", "k", "escape")
        assert ann.view.decision == "debt"
        await ann.click("Go bankrupt")
        await ann.click("y Go bankrupt")
        assert ann.view.players[0].out
        assert at_table(ann)


async def test_a_long_list_of_deeds_scrolls_by_keys_and_by_its_bar():
    deeds = [1, 3, 5, 6, 8, 9, 11, 12, 13, 14, 15, 16, 18, 19, 21, 23, 24, 28, 37, 39]
    async with open_table("Ann", "Bo", size=SMALL, setup={"Ann": {"deeds": deeds}}) as ann:
        await ann.press("m")
        assert "Water Works" not in ann.text()
        await click_scroll_bar(ann)
        assert "Water Works" in ann.text()
        await ann.press("down")
        assert "▶█ Baltic" in ann.text()
