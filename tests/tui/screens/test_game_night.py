"""Gathering, Continue, records and rematches, on the screen."""

from passgo.net.protocol import messages as wire
from passgo.net.protocol.messages import SeatSetup
from passgo.net.saves.catalog import list_games
from passgo.tui.app import PassgoApp
from tests.tui.dialogs.helpers import make_moves
from tests.tui.screens.harness import (
    ANN,
    BOT,
    LOOPBACK,
    OPEN,
    SETTINGS,
    at_title,
    guest,
    hosting,
    invited,
    new_local_host,
    running,
    server_of,
    setup_of,
)


async def test_a_resumed_game_shows_who_is_back_and_goes_on_when_all_are():
    async with new_local_host() as local_host:
        game = (await local_host.open(setup_of(ANN, OPEN), LOOPBACK)).table.id
        async with await local_host._server.connect(invited(local_host._server, game)) as bo:
            await bo.request(wire.Sit("Bo"))
            code = bo.table.code
    async with new_local_host() as local_host:
        client = await local_host.resume(game)
        async with running(PassgoApp(client, settings=SETTINGS, local_host=local_host)) as ann:
            await ann.sees("Waiting for Bo to come back.")
            async with await server_of(ann).connect(server_of(ann).admit(code, "192.0.2.9")):
                await ann.reaches_table()


async def test_continue_names_a_game_and_deletes_it_only_when_told_to():
    async with new_local_host() as local_host:
        await local_host.open(setup_of(ANN, BOT))
    async with at_title() as ann:
        await ann.press("c", "n")
        await ann.type("[b]Friday")
        await ann.press("enter")
        await ann.sees("[b]Friday  Ann")
        await ann.press("d", "enter")
        assert [game.label for game in list_games()] == ["[b]Friday"]
        await ann.press("d", "y")
        await ann.sees("No games yet")
        assert list_games() == []


async def test_the_host_changes_a_rematch_and_a_guest_agrees_to_it():
    async with hosting(ANN, OPEN) as ann:
        server = server_of(ann)
        async with guest(server, invited(server, ann.client.table.id)) as bo:
            await bo.client.request(wire.Sit("Bo"))
            await make_moves(bo.client, 1, "resign")
            await ann.sees("Rematch")
            await ann.press("r")
            await ann.sees("After 1 game: Ann 1, Bo 0.")
            await ann.press("c")
            await ann.step("Extra money")
            await ann.press("tab", "right", "right", "enter")
            await bo.sees("Rematch: 1 of 2")
            await bo.press("r")
            await bo.sees("Ann and Bo (200 extra)")
            await bo.press("y")
            await bo.reaches_table()
            assert (bo.client.seats, bo.view.players[1].cash) == ((1,), 1700)


async def test_the_title_screen_shows_the_leader_and_the_records():
    async with new_local_host() as local_host:
        client = await local_host.open(setup_of(ANN, SeatSetup("here", "Bo")))
        await make_moves(client, 0, "resign")
    async with at_title() as ann:
        await ann.sees("wins: Bo 1, Ann 0")
        await ann.press("r")
        await ann.sees("won 1 of 1 (100%)")
        await ann.press("enter")
        await ann.sees("Against Ann: 1 to 0 in 1 game")
