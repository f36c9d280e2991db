"""Chat on every screen: it is never taken for keys, and it is not missed."""

from contextlib import asynccontextmanager

import pytest
from textual.widgets import Input

from passgo.net.protocol import messages as wire
from passgo.tui.widgets.unread_chat import UnreadChat
from tests.net.harness import ServerHarness
from tests.tui.dialogs.helpers import make_moves
from tests.tui.harness import OPEN, open_table
from tests.tui.tour import TOURS

SENTENCE = "why sync 1 box?"  # keys that accept, send, buy, bid and leave


@asynccontextmanager
async def with_friend(*, sits=True, **options):
    async with open_table("Ann", OPEN, **options) as ann:
        identity = ann.server.admit(ann.client.table.invite, "192.0.2.9")
        async with await ann.server.connect(identity) as bo:
            if sits:
                await bo.request(wire.Sit("Bo"))
                await ann.sees("Log" if ann.app.size.width >= 80 else "More")
            yield ann, bo


def typing(text):
    return ["space" if letter == " " else letter for letter in text]


@pytest.mark.parametrize("tour", TOURS, ids=lambda tour: tour.__name__)
async def test_a_sentence_after_a_slash_makes_no_move_on_any_screen(tour):
    tried = set()
    async for name, person in tour((44, 18)):
        app, client = person.app, person.app.chat.client
        screen, focused = app.screen, app.focused
        if isinstance(focused, Input) and not client:
            continue  # with nobody to talk to, a slash in a field is text
        keys = (screen, type(focused), *(key.key for key in getattr(screen, "keys", list)()))
        if keys in tried:
            continue  # another page of the same dialog
        tried.add(keys)
        before = (client.view, client.table.seats) if client else None
        person.send("/", *typing(SENTENCE), "tab", "up", "delete", "x", "backspace", "enter")
        await person.settle()
        if client:
            await person.until(lambda: client.lines and client.lines[-1].text == SENTENCE)  # noqa: B023
            client.lines.clear()
            assert (client.view, client.table.seats) == before, name
        await person.until(lambda: not app.chat.is_open)  # noqa: B023
        assert (app.screen, app.focused) == (screen, focused), name


async def test_why_does_not_accept_the_offer_on_show():
    async with with_friend(setup={"Ann": {"deeds": [1]}}) as (ann, bo):
        await make_moves(bo, 1, "offer Ann give $1 for 1")
        await ann.press("i")
        ann.send("/", *"why", "enter")
        await bo.until(lambda: any(line.text == "why" for line in bo.lines))
        assert ann.view.owners[1] == 0
        await ann.press("y")
        assert ann.view.owners[1] == 1


async def test_a_sentence_goes_on_being_text_when_the_game_starts_under_it():
    async with with_friend(sits=False, dice=[1, 2]) as (ann, bo):
        await ann.sees("Waiting room")
        await ann.press("/", *"hi")
        await bo.request(wire.Sit("Bo"))
        await ann.sees("Roll")
        ann.send(*typing(" bob"), "enter")
        await bo.until(lambda: bo.lines and bo.lines[-1].text == "hi bob")
        assert ann.view.decision == "roll"


@pytest.mark.parametrize("keys", ["", "t", "s", "o"], ids=["table", "trade", "stats", "menu"])
async def test_the_latest_line_stays_in_view_until_it_is_read(keys):
    async with with_friend(size=(80, 24), dice=[1, 2]) as (ann, bo):
        await ann.press(*keys)
        await bo.say("Tea?")
        await bo.say("Or cake?")
        await ann.sees("2 unread")
        assert "Bo: “Or cake?”" in ann.text().split("\n")[0]
        await ann.click("2 unread")
        await ann.sees("Say")
        assert "“Tea?”" in ann.text().split("\n")[-3]
        await ann.press("escape")
        await ann.until(lambda: "unread" not in ann.text())


async def test_a_note_is_shown_with_its_offer():
    async with with_friend(setup={"Ann": {"deeds": [1]}}) as (ann, bo):
        await ann.press("t", "5", "left", "down", "space", "o")
        ann.send(*typing("go 50/50"), "enter")
        await ann.sees("Note: “go 50/50”")
        await ann.press("s")
        assert ann.view.offers, ann.text()
        await bo.until(lambda: bo.view.offers and bo.note(bo.view.offers[0].id) == "go 50/50")
        await ann.press("escape")
        await bo.play(1, bo.ruleset.parse(bo.view, 1, "offer Ann give $9 for 1"), note="Deal?")
        await ann.press("escape", "i")
        assert "Bo: “Deal?”" in ann.text().split("\n", 1)[1]


async def test_after_a_rematch_the_last_games_chat_stands_before_round_1():
    async with open_table("Ann", "Bo") as ann:
        await ann.client.say("Well done")
        await make_moves(ann.client, 1, "resign")
        await ann.client.request(wire.Rematch())
        await ann.sees("Last game, Ann")
        assert ann.find("Last game, Ann")[1] < ann.find("· round 1 ·")[1]


async def test_a_line_that_was_missed_during_a_drop_is_unread_afterwards(tmp_path):
    async with ServerHarness(tmp_path) as harness:
        ann = await harness.host("here open")
        bo = await harness.guest(ann.table.invite, redial=True)
        await bo.request(wire.Sit("Bo"))
        await ann.say("Before")
        await bo.settled()
        unread = UnreadChat(bo)
        bo.listen(unread.follow)
        harness.cut(bo)
        await ann.say("Meanwhile")
        await bo.until(lambda: unread.lines)
        assert [line.text for line in unread.lines] == ["Meanwhile"]


@pytest.mark.parametrize("key", ["s", "?", "t"])
async def test_unread_chat_does_not_push_a_dialogs_foot_off_the_window(key):
    async with with_friend(size=(80, 24)) as (ann, bo):
        await ann.press(key)
        await bo.request(wire.Say("hello"))
        await ann.sees("1 unread")
        await ann.settle()
        assert ann.app.screen.box.region.bottom <= 24


async def test_in_a_narrow_window_the_line_being_typed_has_the_whole_width():
    async with with_friend(size=(80, 24)) as (ann, _):
        await ann.press("/")
        await ann.resize(44, 18)
        ann.send(*typing("shall we get the snacks out now"))
        await ann.sees("Say shall we get the snacks out now")
        assert ann.find("Enter Send")[1] == 17
