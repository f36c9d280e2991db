import json
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from passgo.engine.errors import Refused
from passgo.net.client.replay import fetch_replay, fetch_review
from passgo.net.protocol import messages as wire
from passgo.net.saves.replay import open_replay, read_replay
from passgo.net.saves.turning_points import MOST, turning_points
from passgo.net.server.access import Identity
from passgo.net.server.server import Server
from passgo.net.server.table import queries
from tests.tui.dialogs.helpers import make_moves, play_out

RELEASED = Path(__file__).parent / "saves" / "format-1"
HERE, BOT = wire.SeatSetup("here"), wire.SeatSetup("bot")
SPLIT_ORANGE = {"Ann": {"at": 10, "deeds": [16, 18]}, "Bo": {"deeds": [19]}}


@pytest.fixture
def staged(tmp_path):
    @asynccontextmanager
    async def staged(**scenario):
        path = tmp_path / "start.json"
        path.write_text(json.dumps({"players": ["Ann", "Bo"], **scenario}))
        async with Server() as server:
            game = await server.open(wire.Setup(seats=(HERE, HERE)), scenario=path)
            async with await server.connect(Identity(table=game, owner=True)) as client:
                yield client

    return staged


async def told(client):
    _, points = await fetch_review(client)
    return [(point.kind, point.sentence.text(client.view)) for point in points]


async def trade_for_orange(client):
    await make_moves(client, 0, "offer Bo give $10 for 19")
    await make_moves(client, 1, "accept Ann")


async def test_a_trade_is_a_choice_and_names_who_gained_and_who_lost(staged):
    async with staged(setup=SPLIT_ORANGE) as client:
        await trade_for_orange(client)
        replay, (point,) = await fetch_review(client)
    gainer, loser = point.swings
    assert point.kind == "choice"
    assert point.sentence.text(client.view) == "Ann traded Bo $10 for New York Avenue"
    assert (gainer.seat, loser.seat) == (0, 1)
    assert gainer.after > gainer.before and loser.after < loser.before
    assert [replay.frames[point.frame + step].view.owners[19] for step in (-1, 0)] == [1, 0]


async def test_what_was_taken_back_is_no_turning_point_but_what_follows_it_is(staged):
    async with staged(setup=SPLIT_ORANGE) as client:
        await trade_for_orange(client)
        await client.request(wire.Undo(1))
        assert await told(client) == []
        await make_moves(client, 1, "accept Ann")
        _, (point,) = await fetch_review(client)
        assert point.frame == 4


async def test_buying_the_deed_landed_on_is_part_of_the_rolls_luck(staged):
    async with staged(setup={"Ann": SPLIT_ORANGE["Ann"]}, dice=[4, 5]) as client:
        for move in ("roll", "buy"):
            await make_moves(client, 0, move)
        assert await told(client) == [
            ("luck", "Ann landed on New York Avenue and bought it for $200")
        ]


async def test_a_roll_and_the_bankruptcy_that_it_forces_are_one_moment(staged):
    hotels = {"cash": 0, "deeds": [1, 3], "buildings": {"1": 5, "3": 5}}
    setup = {"Ann": {"cash": 20, "deeds": [37, 39]}, "Bo": hotels}
    async with staged(setup=setup, dice=[1, 2]) as client:
        for move in ("roll", "mortgage 37", "bankrupt"):
            await make_moves(client, 0, move)
        assert await told(client) == [
            ("luck", "Ann landed on Baltic Avenue and went bankrupt to Bo, and the game ended")
        ]


async def test_an_island_flight_is_a_choice(staged):
    setup = {"Ann": {"at": 19, "bells": 60, "decorations": [20] * 5}}
    setup["Bo"] = {"at": 20, "bells": 60, "decorations": [20] * 5}
    shop = {"decorations": [{"cost": 10, "miles": 20}] * 6}
    async with staged(edition="island", setup=setup, dice=[1, "bug"], decks=shop) as client:
        for move in ("roll", "fly 24"):
            await make_moves(client, 0, move)
        assert ("choice", "Ann flew to Go To Jail and went to jail") in await told(client)


@pytest.mark.parametrize("edition", ["us", "island"])
async def test_a_guest_gets_over_the_wire_the_replay_that_the_save_holds(edition, monkeypatch):
    monkeypatch.setattr(queries, "LOG_PAGE", 7)
    async with Server() as server:
        setup = wire.Setup(seats=(HERE, BOT), edition=edition, rules={"rounds": 6})
        game = await server.open(setup, seed=2)
        async with await server.connect(Identity(table=game, owner=True)) as host:
            await play_out(host)
            async with await server.connect(server.admit(host.table.invite, "")) as guest:
                replays = [await fetch_replay(each) for each in (host, guest)]
    saved = open_replay(game)
    assert len(saved.frames) > 14
    assert all(replay.frames == saved.frames for replay in replays)


async def test_there_is_no_replay_before_the_start():
    async with Server() as server:
        game = await server.open(wire.Setup(seats=(HERE, wire.SeatSetup("open"))))
        async with await server.connect(Identity(table=game, owner=True)) as client:
            with pytest.raises(Refused, match="has not started"):
                await fetch_replay(client)


@pytest.mark.parametrize("name", ["classic", "island"])
async def test_a_released_save_has_turning_points_in_the_order_played(name):
    points = await turning_points(read_replay(RELEASED / f"{name}.sqlite3"))
    frames = [point.frame for point in points]
    assert 0 < len(points) <= MOST
    assert frames == sorted(set(frames))


async def test_calling_the_last_round_is_a_choice_that_favours_the_best_score(staged):
    ahead = {"Ann": {"decorations": [20, 30]}}
    async with staged(edition="island", setup=ahead) as client:
        await client.request(wire.Finish(None))
        _, (point,) = await fetch_review(client)
        assert (point.kind, point.swings[0].seat) == ("choice", 0)
        assert point.sentence.text(client.view) == "The last round was called"
