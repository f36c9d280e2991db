"""A folder that the released `passgo serve` left, one game of it by a kill. Never regenerate it."""

import asyncio
import json
import shutil
from pathlib import Path

import pytest

from passgo.config import data_folder
from passgo.net.protocol import messages as wire
from passgo.net.saves.catalog import list_games
from passgo.tui.cli.headless.settings import load_settings
from tests.net.harness import plainest_move, position
from tests.net.lobby_harness import DAY, HOUR, lobby_server

FOLDER = Path(__file__).parent / "released-server"
KNOWN = json.loads((FOLDER / "known.json").read_text(encoding="utf-8"))


@pytest.fixture
async def lobby():
    shutil.copytree(FOLDER, data_folder(), dirs_exist_ok=True)
    async with lobby_server(now=KNOWN["time"] + DAY) as lobby:
        yield lobby


@pytest.mark.parametrize("name", KNOWN["games"])
async def test_each_game_opens_by_its_invite_and_its_code_and_goes_on(lobby, name):
    known = KNOWN["games"][name]
    guest, host = await lobby.guest(known["invite"]), await lobby.guest(known["code"])
    assert (guest.table.id, host.table.stage) == (known["id"], known["stage"])
    assert 0 in host.seats and len(await host.whole_log()) == known["events"]
    if known["stage"] == "waiting":
        await guest.request(wire.Sit("Bo"))
        await host.settled()
    else:
        assert position(host) == known["position"]
    if known["stage"] != "over":
        await host.play(seat := host.view.owing[0], plainest_move(host, seat))
        assert len(host.log) > known["events"]


async def test_a_game_that_was_left_to_its_bots_is_finished(lobby):
    await asyncio.sleep(HOUR)
    assert {game.id: game.stage for game in list_games()}[KNOWN["left_to_bots"]] == "over"


def test_its_settings_still_apply():
    limits = load_settings(FOLDER / "serve.toml").limits
    assert (limits.tables, limits.tables_each) == (50, 5)
