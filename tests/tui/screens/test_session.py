"""Arriving, waiting, coming back and leaving; the lobby; and the host's controls."""

import asyncio

from textual import events

from passgo.net.protocol import messages as wire
from passgo.net.saves.catalog import list_games
from passgo.net.server.access import Identity
from passgo.tui.settings import settings_path
from tests.tui.screens.harness import (
    ANN,
    BOT,
    LOOPBACK,
    OPEN,
    at_title,
    guest,
    hosting,
    invited,
    new_local_host,
    server_of,
    setup_of,
    ssh_line,
)


async def test_a_guest_is_shown_their_way_back_on_sitting_and_on_leaving(server):
    game = await server.open(setup_of(OPEN, OPEN, OPEN, BOT))
    async with guest(server, invited(server, game)) as bo:
        await bo.sees("Your name")
        bo.send(*"Bx", "backspace", "o", "tab", "right", "down", "enter")
        await bo.sees("Waiting room")
        line = ssh_line(bo.client.table.code)
        await bo.sees(line)
        assert bo.client.table.seats[1] == wire.SeatInfo(kind="person", name="Bo", token="dog")
        bo.send("a", *"bo", "enter")
        await bo.sees("already a player called")
        bo.send("b", "enter")
        await bo.sees("Waiting for 1 more")
        await bo.click("Add a player")
        await bo.click("Seat 3")
        await bo.reaches_table()
        assert [player.name for player in bo.view.players][:3] == ["bob", "Bo", "Guest"]
        assert bo.client.seats == (0, 1, 2)
        await bo.until(lambda: line in bo.notices())
        await bo.press("q", "enter", "space")
        assert line in bo.text()
        await bo.press("y")
        assert await bo.gone() == f"To get your seat back: {line}"


async def test_a_name_on_the_ssh_line_seats_a_guest_and_they_never_touch_the_hosts_files(server):
    game = await server.open(setup_of(OPEN, BOT))
    async with guest(server, Identity(table=game, name="Bo")) as bo:
        await bo.reaches_table()
        assert bo.view.players[0].name == "Bo"
        await bo.press("o", "e")
        await bo.sees("Theme")
        await bo.press("right", "enter")
        assert bo.app.theme == "light"
        assert not settings_path().exists()
        await server.close()
        exit_message = await bo.gone()
        assert "stopped" in exit_message
        assert ssh_line(bo.client.table.code) in exit_message


async def test_someone_who_lost_their_line_is_let_back_in_by_a_seated_player():
    async with hosting(ANN, OPEN) as ann:
        server, game = server_of(ann), ann.client.table.id
        async with await server.connect(invited(server, game)) as lost:
            await lost.request(wire.Sit("Bo"))
        await ann.reaches_table()
        async with guest(server, invited(server, game)) as bo:
            await bo.sees("I am Bo")
            await bo.type("b")
            await bo.sees("Enter Watch")
            await bo.type("o")
            await bo.sees("I am Bo")
            await bo.press("enter")
            await ann.until(lambda: "Bo asks to be let back in" in ann.notices())
            assert ann.is_at_table  # the question has not taken the keyboard
            await ann.press("o", "n")
            await bo.sees("You were not let in")
            await bo.click("I am Bo")
            await ann.until(lambda: ann.client.table.knocks)
            await ann.click("Table")
            await ann.click("Let Bo back in")
            await bo.reaches_table()
            assert bo.client.seats == (1,)


async def test_the_host_chats_fills_a_seat_and_starts_without_the_rest():
    async with hosting(ANN, OPEN, OPEN) as ann:
        await ann.sees(ann.client.table.invite_lines[0])
        await ann.click("Invite")
        await ann.click("Copy line")
        assert ann.app.clipboard == ann.client.table.invite_lines[0]
        await ann.press("escape")
        await ann.press("s")
        await ann.until(lambda: ann.app.screen.has_class("complaining"))
        ann.send("/", *"[@click=app.quit]x", "enter")
        await ann.sees("[@click=app.quit]x")
        await ann.click("Seat 2")
        await ann.click("Put in a bot: hard")
        await ann.sees("Waiting for 1 more")
        await ann.request_answered()
        await ann.click("Start now")
        await ann.reaches_table()
        assert [seat.level for seat in ann.client.table.seats] == ["", "hard"]


async def test_the_host_pauses_sets_the_timer_changes_the_invite_and_removes_people():
    async with hosting(ANN, OPEN, BOT) as ann:
        server, first = server_of(ann), ann.client.table
        async with (
            guest(server, Identity(table=first.id, name="Bo")) as bo,
            await server.connect(Identity(table=first.id, name="Cy")) as cy,
        ):
            await ann.reaches_table()
            await bo.reaches_table()
            await bo.press("o")
            await bo.sees("How to play")
            assert "Finish" not in bo.text()
            await ann.press("o", "p")
            await ann.sees("Go on")
            await ann.request_answered()
            await ann.press("i", "y")
            await ann.until(lambda: ann.client.table.invite != first.invite)
            await ann.click("Hints and timers")
            await ann.step("Hints  ")
            await ann.step("Turn timer")
            await ann.click("Change them")
            await ann.reaches_table()
            await bo.until(lambda: bo.client.table.turn_seconds == 15)
            assert not bo.client.table.hints
            assert bo.client.table.paused

            ann.send("o", "s", "end", "enter", "y")
            await ann.until(lambda: cy.closed)
            await ann.sees("Change the invite?")
            invite = ann.client.table.invite
            await ann.press("y")
            await ann.until(lambda: ann.client.table.invite != invite)
            await ann.request_answered()
            await ann.press("home", "down", "enter")
            await ann.click("Remove Bo")
            await ann.press("enter", "space")
            assert not bo.client.closed
            await ann.press("y")
            assert await bo.gone() == "The host has removed you from the table."


async def test_a_host_who_leaves_is_warned_and_may_keep_serving_and_come_back():
    async with hosting(ANN, OPEN) as ann:
        game = ann.client.table.id
        async with await server_of(ann).connect(Identity(table=game)) as bo:
            await bo.request(wire.Sit("Bo"))
            await ann.reaches_table()
            await ann.press("q")
            assert "Leaving stops the game for Bo." in ann.text()
            await ann.click("k Keep serving")
            await ann.sees("Still serving")
            await bo.until(lambda: bo.table.seats[0].presence == "away")
            await ann.click("Back to the table")
            await ann.reaches_table()
            await bo.until(lambda: bo.table.seats[0].presence == "here")
            ann.send("ctrl+c", "ctrl+c")
            assert f"passgo resume {game}" in await ann.gone()


async def test_guests_of_a_host_who_stops_are_told_that_and_not_that_the_host_went_away():
    async with hosting(ANN, OPEN) as ann:
        bo = await server_of(ann).connect(Identity(table=ann.client.table.id))
        await bo.request(wire.Sit("Bo"))
        await ann.reaches_table()
        await ann.press("q")
        ann.send("y")
        await ann.gone()
    await bo.wait_closed()
    assert "stopped" in bo.close_reason
    assert not any("went away" in line.text for line in bo.lines)


async def test_a_game_begun_at_home_can_let_friends_in_later():
    async with at_title() as ann:
        ann.send("enter", "enter")
        await ann.reaches_table()
        await ann.press("o", "i", "left", "down", "0")
        assert "this computer" in ann.text()
        await ann.click("Start hosting")
        await ann.reaches_table()
        await ann.press("o")
        assert f"{ann.client.table.invite}@127.0.0.1" in ann.text()


async def test_a_rematch_gets_a_table_of_its_own():
    async with hosting(ANN, BOT) as ann:
        await ann.reaches_table()
        first = ann.table
        await ann.client.play(0, ann.client.ruleset.parse(ann.view, 0, "resign"))
        await ann.client.request(wire.Rematch())
        await ann.until(lambda: ann.is_at_table and ann.table is not first)
        assert len(ann.app.screen_stack) == 2
        assert not ann.view.over


async def test_in_the_lobby_one_guest_opens_a_table_and_another_watches_then_sits(server):
    async with (
        guest(server, Identity(lobby=True)) as bo,
        guest(server, Identity(lobby=True)) as cy,
    ):
        await bo.sees("No tables yet")
        bo.send("enter", *"Bo", "enter")
        await bo.sees("Waiting room")
        await cy.sees("1 seat open")
        await cy.click("1 seat open")
        await cy.sees("Just watch")
        await cy.click("Just watch")
        await bo.sees("1 watching")
        await cy.sees("Waiting room")
        await cy.press("q")
        await cy.sees("Pick a table")
        await cy.press("home", "enter")
        await cy.sees("Your name")
        cy.send(*"Cy", "enter")
        await bo.reaches_table()
        await bo.press("q", "l")
        await bo.sees("Bo, Cy")


async def test_the_lobby_lists_a_game_that_nobody_is_at_as_such_and_after_a_new_table(server):
    async with await server.connect(Identity(lobby=True)) as ann:
        await ann.request(wire.Open(setup_of(ANN, BOT)))
    async with guest(server, Identity(lobby=True)) as bo:
        await bo.sees("all away")
        assert bo.text().index("Open a new table") < bo.text().index("all away")


async def test_join_takes_a_pasted_line_asks_about_a_new_host_and_keeps_a_receipt():
    async with new_local_host() as elsewhere, at_title() as bo:
        host = await elsewhere.open(setup_of(ANN, OPEN), LOOPBACK)
        await bo.press("j", "x", "enter")
        await bo.sees("has no invite")
        await bo.press("backspace")
        await bo.type(host.table.invite_lines[0])
        await bo.press("enter")
        await bo.sees("SHA256")
        await bo.click("Trust it")
        await bo.sees("Your name")
        bo.send(*"Bo", "enter")
        await bo.reaches_table()
        await bo.press("q")
        assert f"{bo.client.table.code}@127.0.0.1" in bo.text()
        await bo.press("y")
        await bo.sees("New game")
        assert sorted(game.joined for game in list_games(receipts=True)) == [False, True]


async def test_waiting_room_chat_keeps_what_is_typed_during_a_send_and_what_is_refused():
    async with hosting(ANN, OPEN) as ann:
        await ann.sees("Waiting room")
        say, answered = ann.client.say, asyncio.Event()

        async def slow_say(text, seat):
            await answered.wait()
            await say(text)

        ann.client.say = slow_say
        await ann.press("/", *"hi", "enter", "/", *"yo", "enter", "/", *"so")
        answered.set()
        await ann.sees("“yo”")
        assert [line.text for line in ann.client.lines][-2:] == ["hi", "yo"]
        assert ann.app.focused.value == "so"

        ann.client.say = lambda text, _: say(text, seat=1)  # not Ann's seat, so it is refused
        await ann.press("enter")
        await ann.until(lambda: "not yours" in ann.notices())
        await ann.press("/")
        assert ann.app.focused.value == "so"


async def test_a_paste_into_chat_becomes_one_printable_line_that_fits():
    async with hosting(ANN, OPEN) as ann:
        await ann.sees("Waiting room")
        await ann.press("/", "a", "escape", "/")
        field = ann.app.focused
        ann.app.post_message(events.Paste("b\nc\x1b" + "d" * 1000))
        await ann.until(lambda: field.value != "a")
        assert field.value == "ab c".ljust(wire.CHAT_LENGTH, "d")
