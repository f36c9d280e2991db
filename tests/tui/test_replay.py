import re
from contextlib import asynccontextmanager

import pytest

from passgo.net.client.replay import fetch_replay
from passgo.net.protocol import messages as wire
from passgo.net.protocol.messages import SeatSetup, Setup
from passgo.net.saves.replay import open_replay
from passgo.net.server.access import Identity
from passgo.net.server.server import Server
from passgo.tui.base_app import BaseApp
from passgo.tui.screens.replay import ReplayScreen
from passgo.tui.screens.replay_cursor import ReplayCursor
from passgo.tui.settings import Settings
from tests.net.harness import play
from tests.tui.dialogs.helpers import play_out
from tests.tui.harness import BOT, TableHarness, open_table


class Viewer(TableHarness):
    async def settle(self):
        await self._drain()
        await self._drain()

    @property
    def shown(self):
        return self.app.screen.state.view


@asynccontextmanager
async def replaying(edition="us", size=(80, 24), *, played=True):
    async with Server() as server:
        seats = (SeatSetup("here", "Ann"), BOT if played else SeatSetup("here", "Bo"))
        game = await server.open(Setup(seats=seats, edition=edition, rules={"rounds": 4}), seed=2)
        async with await server.connect(Identity(table=game, owner=True)) as client:
            if played:
                await play_out(client)
    replay, app = open_replay(game), BaseApp(Settings(), saves_settings=False)
    async with app.run_test(size=size) as pilot:
        await app.push_screen(ReplayScreen(replay))
        viewer = Viewer(app, pilot, client, server)
        await viewer.settle()
        yield viewer, [frame.view for frame in replay.frames]


@pytest.mark.parametrize("edition", ["us", "island"])
async def test_keys_step_by_move_turn_and_round_and_stop_at_the_ends(edition):
    async with replaying(edition) as (viewer, views):
        await viewer.press("left", "right", "right")
        assert viewer.shown is views[2]
        await viewer.press("home", "down")
        assert viewer.shown is next(view for view in views if view.turn != views[0].turn)
        await viewer.press("pagedown", "pagedown", "right", "pageup")
        assert viewer.shown is next(view for view in views if view.round == 3)
        assert "round 3 of 4" in viewer.text()
        await viewer.press("s")
        assert "Statistics · round 3" in viewer.text()
        await viewer.press("escape", "end", "right", "down", "pagedown")
        assert viewer.shown is views[-1]
        assert "win" in viewer.text()
        await viewer.press("q")
        assert not isinstance(viewer.app.screen, ReplayScreen)


async def test_the_mouse_alone_steps_scrubs_plots_and_plays_to_the_end():
    async with replaying(size=(120, 30)) as (viewer, views):
        await viewer.click("Next ")
        assert viewer.shown is not views[0]
        await viewer.click((viewer.text().index("round") - 3, 0))
        assert viewer.shown is views[-1]
        await viewer.click("Chances")
        await viewer.click((viewer.find("round 1")[0] + 1, 10))
        assert viewer.shown is views[0]
        await viewer.click("Board")
        await viewer.click((viewer.text().index("round") - 8, 0))
        await viewer.click("Faster")
        await viewer.click("Play ")
        await viewer.until(lambda: viewer.shown is views[-1])
        await viewer.sees("Space Play")


async def test_a_tall_window_plots_the_chances_under_the_board_and_a_resize_keeps_the_place():
    async with replaying() as (viewer, views):
        await viewer.press("5", "i", "right", "escape")
        assert "Chance of winning" not in viewer.text()
        for size in ((20, 5), (200, 50)):
            await viewer.resize(*size)
        assert viewer.shown is views[(len(views) - 1) // 2]
        assert "Chance of winning" in viewer.text()
        assert "Boardwalk" in viewer.text()


async def test_a_game_with_no_move_yet_can_be_replayed():
    async with replaying(played=False) as (viewer, views):
        await viewer.press("space", "right", "pagedown", "9", "c", "tab", "?", "escape", "c")
        assert viewer.shown is views[0]
        assert "Space Play" in viewer.text()


@pytest.mark.parametrize("size", [(80, 24), (120, 30)], ids=["80x24", "120x30"])
async def test_its_looks(size, snapshot):
    async with replaying(size=size, played=False) as (viewer, _):
        assert re.sub(r"\d\d%", "50%", viewer.text()) == snapshot  # whatever the bots' weights


async def test_a_round_starts_where_it_was_not_taken_back():
    async with open_table("Ann", "Bo", dice=[4, 6] * 2) as ann:
        await play(ann.client, "Ann roll", "Ann end", "Bo roll")
        for _ in range(2):
            await play(ann.client, "Bo end")
            await ann.client.request(wire.Undo())
        await play(ann.client, "Bo end")
        cursor = ReplayCursor(await fetch_replay(ann.client))
    assert cursor.rounds == [0, cursor.last]
