"""Taking a move back, finishing on time, pausing, and countdowns, on the screen."""

import pytest

from passgo.net.protocol import messages as wire
from passgo.tui.undo_text import later_moves
from tests.tui.dialogs.helpers import make_moves
from tests.tui.harness import BOT, open_table
from tests.tui.test_chat import with_friend

ON_BALTIC = {"dice": [1, 2, 2, 3], "moves": ["Ann roll"]}
AT_GO = {"dice": [1, "bug"], "setup": {"Ann": {"at": 31}}}
BOS_DEED = {**ON_BALTIC, "setup": {"Bot1": {"deeds": [1]}}}


async def asks_to_undo(ann, bo):
    await make_moves(bo, 1, "mortgage 1")
    await ann.press("b")
    await bo.request(wire.Undo())
    await ann.sees("Bo asks to undo")


@pytest.mark.parametrize("keys", [["backspace"], ["ctrl+z"], [".", "enter"]])
async def test_a_purchase_is_taken_back_by_a_key_or_from_the_menu(keys):
    async with open_table("Ann", BOT, **ON_BALTIC, size=(200, 50)) as ann:
        await ann.press("b", *keys)
        assert (ann.view.decision, ann.view.owners[3]) == ("buy", None)
        ann.find("Buy $60")


async def test_a_roll_is_not_taken_back():
    async with open_table("Ann", "Bo", dice=[1, 2]) as ann:
        await ann.press("space", "backspace")
        ann.find("Nothing can be taken back")


@pytest.mark.parametrize(("key", "owner"), [("y", None), ("n", 0)])
async def test_a_request_to_undo_is_answered_only_once_it_has_been_opened(key, owner):
    async with with_friend(**BOS_DEED) as (ann, bo):
        await asks_to_undo(ann, bo)
        await ann.press("y", "n", "i", "y", "j", "enter", "space", "backspace")
        assert ann.client.table.undo
        lines = [ann.find(move)[1] for move in ("Bo mortgaged Med", "Ann bought Baltic Avenue")]
        assert lines[1] == lines[0] + 1
        await ann.press(key)
        assert (ann.client.table.undo, ann.view.owners[3]) == (None, owner)


def test_of_many_moves_since_a_request_to_undo_lists_the_last():
    asked = wire.UndoRequest(9, 0, "first", (1,), since=tuple("abcde"))
    assert later_moves(asked) == ["3 more moves", "d", "e"]


async def test_the_asker_sees_whom_the_undo_waits_for_and_may_withdraw():
    async with with_friend(**BOS_DEED) as (ann, bo):
        await ann.press("b")
        await make_moves(bo, 1, "mortgage 1")
        await ann.press("backspace")
        await ann.sees("Undo: waiting for Bo")
        await ann.press("backspace", "y")
        assert ann.client.table.undo
        await ann.press("x")
        assert (ann.client.table.undo, ann.view.owners[3]) == (None, 0)


async def test_at_a_shared_keyboard_the_last_move_made_there_is_taken_back():
    async with open_table("Ann", "Bo", **ON_BALTIC) as ann:
        await ann.press("b", "space", "backspace", "backspace")
        assert (ann.view.turn, ann.view.decision) == (0, "buy")


async def test_at_a_shared_keyboard_the_other_player_is_asked_once_a_bot_has_responded():
    async with open_table("Ann", "Bo", BOT, **ON_BALTIC) as ann:
        await ann.press("a", "backspace")
        ann.find("Bo, do you agree?")
        await ann.press("y")
        assert ann.view.decision == "buy"


async def test_an_island_skill_is_taken_back():
    async with open_table("Ann", "Bo", edition="island", **AT_GO) as ann:
        await ann.press("space", "f")
        assert ann.view.players[0].skill == "forager"
        await ann.press("backspace")
        assert (ann.view.decision, ann.view.players[0].skill) == ("skill", None)


@pytest.mark.parametrize("edition", ["us", "island"])
async def test_the_host_sets_and_extends_a_clock_calls_the_last_round_and_calls_it_off(edition):
    async with open_table("Ann", "Bo", edition=edition, size=(80, 24)) as ann:
        for keys, shown in (("#2", "20 min left"), ("ofe", "30 min left"), ("#0", "last round")):
            await ann.press(*keys)
            assert shown in ann.text().split("\n")[0]
        await ann.press("#", "x")
        assert (ann.view.last_round, ann.client.clock) == (0, None)


async def test_an_auction_names_whom_it_waits_for_and_counts_down_above_the_buttons():
    async with with_friend(**ON_BALTIC, size=(80, 24)) as (ann, bo):
        await ann.press("a", "1")
        ann.find("Waiting for Bo.")
        assert ann.client.table.countdown is None  # which Bo's client has not asked for
        await make_moves(bo, 1, "bid 5")
        await ann.sees("Any more bids?")
        assert ann.find("Any more bids?")[1] + 1 == ann.find("1 $6")[1]


async def test_the_smallest_window_tells_of_a_pause_and_of_its_end_once_each():
    async with with_friend(size=(44, 18)) as (ann, bo):
        await bo.request(wire.AskPause(True))
        await ann.sees("Resume")
        await ann.settle()
        assert ann.text().count("asked for a pause") == 1
        await bo.request(wire.AskPause(False))
        await ann.sees("The game goes on")
        assert ann.text().count("The game goes on") == 1
