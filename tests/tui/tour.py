"""Tours that between them open every screen and dialog other than the table.

Each takes a window's size, and yields a name and the person who is looking, at every stop.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from passgo.net.protocol import messages as wire
from passgo.net.protocol.messages import SeatSetup
from passgo.net.server.access import Identity
from passgo.net.server.server import Server
from passgo.tui.app import PassgoApp
from passgo.tui.screens.home.login_prompt import LoginPrompt
from passgo.tui.screens.session.table_menu import DicePanel
from tests.tui.dialogs.helpers import MIDGAME, answered, make_moves
from tests.tui.harness import open_table
from tests.tui.positions import EIGHT, LATE
from tests.tui.rulesets.island import test_snapshots as island
from tests.tui.screens.harness import (
    ANN,
    BOT,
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
from tests.tui.screens.test_invitation import NEAR, waiting
from tests.tui.test_first_game import learning, obey
from tests.tui.test_replay import replaying

CROWD = (ANN, SeatSetup("bot", "田中さん"), SeatSetup("bot", "Wolfeschlegelste"), BOT, BOT, BOT)
LENDING = {"bank_loans": True, "player_loans": True, "immunity": True}
NEW_HOST = f"example.org is a new host. Its key is\nSHA256:{'k' * 43}\nTrust it?"


async def stops(person, **keys):
    for name, presses in keys.items():
        await person.press(*presses.split())
        yield name, person


async def pages(person, name):
    for _ in person.app.screen.titles:
        await answered(person)
        yield f"{name}_{person.app.screen.titles[person.app.screen.page].lower()}", person
        await person.press("right")


async def home(size):
    async with new_local_host() as local_host:
        await local_host.open(setup_of(*CROWD))
    async with at_title(size) as ann:
        await ann.sees("round 1")
        async for stop in stops(
            ann,
            title="",
            new="n",
            new_rules="up",
            host="escape h",
            saved="escape c",
            name_game="n",
            delete_game="escape d",
            join="escape escape j",
            join_refused="enter",
            how="escape ?",
            settings="escape s",
        ):
            yield stop
        await ann.app.push_screen(LoginPrompt(NEW_HOST, hidden=False))
        yield "new_host", ann


async def host(size):
    async with hosting(*CROWD, OPEN, OPEN, size=size) as ann:
        await ann.until(lambda: len(ann.app.screen_stack) > 1)
        async for stop in stops(
            ann,
            waiting="",
            seat_menu="down enter",
            add_player="escape a",
            table_menu="escape o",
            new_invite="i",
            seats="escape s",
            options="escape o t",
            leaving="escape q",
            serving="k",
        ):
            yield stop
    async with new_local_host() as local_host:
        await local_host.open(setup_of(ANN, BOT))
    async with at_title(size) as ann:
        await ann.press("c", "enter")
        await ann.reaches_table()
        await ann.press("o", "i")
        yield "let_friends_in", ann


async def invitation(size):
    async with waiting(size, NEAR) as ann:
        async for stop in stops(ann, with_link="", message="c", qr_code="r"):
            yield stop
        await ann.app.push_screen(DicePanel("f" * 64))
        yield "dice_hash", ann


async def visitor(size):
    with TemporaryDirectory() as folder:
        async with Server(folder=Path(folder)) as server:
            game = await server.open(setup_of(*CROWD, OPEN, OPEN), seed=1)
            async with guest(server, invited(server, game), size) as bo:
                await bo.sees("Your name")
                yield "arrival", bo
            async with (
                await server.connect(Identity(lobby=True)) as ann,
                guest(server, Identity(lobby=True), size) as bo,
            ):
                await ann.request(wire.Open(setup_of(*CROWD, OPEN)))
                await bo.sees("1 seat open")
                async for stop in stops(bo, lobby="", new_table="n"):
                    yield stop


async def classic_early(size):
    async with open_table("Ann", "Bo", size=size, rules=LENDING, setup=MIDGAME) as ann:
        async for stop in stops(
            ann, two_manage="m right", loan="l", two_trade="escape escape t down space left 9 9"
        ):
            await answered(ann)
            yield stop
        await ann.press("escape", "s")
        async for stop in pages(ann, "early"):
            yield stop


async def classic_late(size):
    async with open_table(*EIGHT, **LATE, size=size) as ann:
        async for stop in stops(
            ann,
            manage="m right right down down down left",
            trade="escape t down space left down space 1 5 0",
            offer="s",
        ):
            await answered(ann)
            yield stop
        await ann.press("n", "?")
        async for stop in pages(ann, "help"):
            yield stop
        await ann.press("escape")
        await make_moves(ann.client, 0, "roll")
        await ann.settle()
        await ann.press("m")
        yield "debt", ann
        await ann.press("escape")
        for seat in (0, 7, 6, 5, 4, 3, 2):
            await make_moves(ann.client, seat, "resign")
        await ann.sees("Bo wins!")
        async for stop in pages(ann, "end"):
            yield stop
        await ann.press("w")
        await ann.sees("moved the chances")
        yield "turning_points", ann


async def with_a_friend(size):
    staged = {"dice": [1, 2], "moves": ["Ann roll"], "setup": {"Bot1": {"deeds": [1]}}}
    async with open_table("Ann", OPEN, size=size, **staged) as ann:
        identity = ann.server.admit(ann.client.table.invite, "192.0.2.9")
        async with await ann.server.connect(identity) as bo:
            await bo.request(wire.Sit("Bo"))
            await ann.sees("Buy $60")
            async for stop in stops(ann, note="t o", finish="escape escape #"):
                yield stop
            await ann.press("escape")
            await make_moves(bo, 1, "mortgage 1")
            await ann.press("b")
            await bo.request(wire.Undo())
            await ann.press("backspace")
            yield "undo", ann


async def island_late(size):
    async with open_table(*island.PLAYERS, **island.LATE, size=size) as ann:
        for name, keys in island.SCREENS.items():
            await ann.press(*keys)
            if name in ("choose", "redeem", "trade"):
                yield f"island_{name}", ann
        await ann.until(lambda: ann.app.screen is not ann.table)
        async for stop in pages(ann, "island"):
            yield stop


async def game_night(size):
    async with hosting(*CROWD[:3], OPEN, size=size) as ann:
        async with await server_of(ann).connect(invited(server_of(ann), ann.client.table.id)) as bo:
            await bo.request(wire.Sit("Bo"))
        game = ann.client.table.id
    async with new_local_host() as local_host:
        client = await local_host.resume(game)
        async with running(
            PassgoApp(client, settings=SETTINGS, local_host=local_host), size
        ) as ann:
            await ann.sees("Bo to come")
            yield "gathering", ann
    async with at_title(size) as ann:
        ann.app.screen.enter(await ann.app.local_host.open(setup_of(ANN, CROWD[2])))
        await ann.reaches_table()
        await make_moves(ann.client, 0, "resign")
        await ann.sees("Rematch")
        async for stop in stops(ann, rematch="r", change_rematch="c"):
            yield stop
    async with at_title(size) as ann:
        await ann.press("r")
        await ann.sees("won 1 of 1")
        async for stop in stops(ann, records="", head_to_head="enter"):
            yield stop


async def replay(size):
    async with replaying(size=size) as (viewer, _):
        async for stop in stops(viewer, replay="end", chances="c", more="m" * (size[0] < 80)):
            yield stop
        await viewer.press("s")
        async for stop in pages(viewer, "replay"):
            yield stop


async def first_game(size):
    async with learning("classic", size) as child:
        while not child.client.is_finished:
            await obey(child)
        await child.press("space")
        yield "last_words", child


TOURS = (
    first_game,
    home,
    game_night,
    host,
    invitation,
    visitor,
    classic_early,
    classic_late,
    with_a_friend,
    island_late,
    replay,
)
