"""Auctions that people can follow: the bots' pace, and going, going, gone."""

import asyncio
from itertools import pairwise

import pytest

from passgo.engine.classic.events import BidMade
from passgo.net.client.events import Played
from passgo.net.protocol import messages as wire
from passgo.net.server.table.auction_countdown import SECONDS
from passgo.net.server.table.clocks import now
from tests.net.harness import play, said, settle, waiting

BALTIC = {"dice": [1, 2], "moves": ["Ann roll", "Ann decline"]}
TIME = SECONDS["instant"]


async def auction(harness, kinds="here open", *, asks=True):
    clients = await harness.table(kinds, scenario=BALTIC)
    for client in clients:
        client.set_pace("instant", countdown=asks)
    await settle(*clients)
    return clients


async def test_an_auction_closes_on_someone_who_keeps_another_waiting(harness):
    ann, bo = await auction(harness)
    await play(ann, "Ann bid 10")
    assert ann.table.countdown == wire.Countdown("auction", (1,), TIME)
    await asyncio.sleep(TIME - 1)
    assert waiting(ann) == {"Bo": "bid"}
    await asyncio.sleep(2)
    assert ann.view.owners[3] == 0
    assert "no bid came from Bo" in said(bo)
    assert ann.table.countdown is None


async def test_each_bid_starts_the_countdown_again(harness):
    ann, bo, _ = await auction(harness, "here open open")
    await play(ann, "Ann bid 10")
    await asyncio.sleep(TIME - 1)
    await play(bo, "Bo bid 20")
    await asyncio.sleep(TIME - 1)
    assert waiting(ann) == {"Ann": "bid", "Cy": "bid"}
    await asyncio.sleep(2)
    assert ann.view.owners[3] == 1


@pytest.mark.parametrize("why", ["not asked for", "switched off", "paused", "typing a bid"])
async def test_an_auction_waits_where_the_countdown_does_not_apply(harness, why):
    ann, bo = await auction(harness, asks=why != "not asked for")
    await play(ann, "Ann bid 10")
    if why == "switched off":
        await ann.request(wire.Configure(auction_countdown=False))
    elif why == "paused":
        await bo.pause(True)
    elif why == "typing a bid":
        bo.hold(True)
    await asyncio.sleep(3 * TIME)
    assert waiting(ann) == {"Bo": "bid"}


@pytest.mark.parametrize("kinds", ["here normal", "here here normal", "here open normal"])
async def test_there_is_no_countdown_while_no_other_keyboard_waits(harness, kinds):
    ann, *_ = await auction(harness, kinds)
    await asyncio.sleep(10 * TIME)
    assert ann.table.countdown is None
    assert waiting(ann)["Ann"] == "bid"


@pytest.mark.parametrize(("pace", "gap"), [("normal", 1), ("slow", 2)])
async def test_bots_leave_each_bid_standing_long_enough_to_be_read(harness, pace, gap):
    ann = await harness.host("here normal normal", scenario={"dice": [2, 4]})
    ann.set_pace(pace)
    times = []
    ann.listen(
        lambda each: (
            isinstance(each, Played) and isinstance(each.events[0], BidMade) and times.append(now())
        )
    )
    await play(ann, "Ann roll", "Ann decline")
    assert len(times) > 2
    assert all(later - earlier >= gap for earlier, later in pairwise(times))


async def test_the_slow_pace_is_a_new_field_and_outlasts_a_restart(harness):
    ann, bo = await harness.table("here open")
    ann.set_pace("slow")
    await settle(bo, ann)
    await harness.restart()
    ann = await harness.owner(await harness.server.resume(ann.table.id))
    assert (ann.table.pace, ann.table.slow, ann.pace) == ("normal", True, "slow")
