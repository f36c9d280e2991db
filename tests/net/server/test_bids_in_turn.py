"""The bots wait for the bid of a person who asks them to."""

import json

import pytest

from passgo.engine.classic.events import BidMade
from passgo.engine.classic.moves import Bid, Decline
from passgo.engine.moves import Roll
from passgo.net.protocol.messages import SeatSetup, SetPace, Setup
from passgo.net.server.access import Identity
from passgo.net.server.server import Server


@pytest.mark.parametrize(
    ("pace", "in_turn", "waits"),
    [("normal", True, True), ("instant", True, False), ("normal", False, False)],
)
async def test_bots_wait_for_each_bid_of_one_who_bids_in_turn(tmp_path, pace, in_turn, waits):
    path = tmp_path / "start.json"
    path.write_text(json.dumps({"players": ["Ann", "Bo", "Cy"], "dice": [2, 4]}))
    setup = Setup(seats=(SeatSetup("here"), SeatSetup("bot"), SeatSetup("bot")))
    async with Server() as server:
        game = await server.open(setup, seed=1, scenario=path)
        async with await server.connect(Identity(table=game, owner=True)) as ann:

            async def bidders_after(move):
                await ann.play(0, move)
                await ann.settled()
                return [event.seat for event in ann.log if isinstance(event, BidMade)]

            await ann.request(SetPace(pace, in_turn))
            await ann.play(0, Roll())
            assert (await bidders_after(Decline()) == []) == waits
            if waits:
                assert await bidders_after(Bid(1)) == [0, 1]
