"""Resuming a hosted game: the table waits for its players, and seats keep what is theirs."""

import asyncio

import pytest

from passgo.engine.errors import Refused
from passgo.net.protocol import messages as wire
from tests.net.decisions import DECISIONS
from tests.net.harness import play, read, said, settle

BO_TO_ROLL = DECISIONS["classic roll"]


async def resumed(harness, host):
    """The host, back after a restart, and the invite."""
    game, invite = host.table.id, host.table.invite
    await harness.restart()
    return await harness.owner(await harness.server.resume(game)), invite


@pytest.mark.parametrize("edition", ["us", "island"])
async def test_a_resumed_game_waits_for_a_friend_who_is_ten_minutes_late(harness, edition):
    ann, *_ = await harness.table("here open open normal", edition=edition, rules={"minutes": 5})
    ann, invite = await resumed(harness, ann)
    moves = len(ann.log)
    assert (ann.table.gathering, ann.table.paused) == (True, "Waiting for Bo and Cy to come back.")
    bo = await harness.guest(invite, key="Bo's key")
    await asyncio.sleep(600)
    await settle(ann, bo)
    assert bo.table.paused == "Waiting for Cy to come back."
    assert [seat.presence for seat in bo.table.seats] == ["here", "here", "away", "here"]
    assert len(ann.log) == moves
    cy = await harness.guest(invite, key="Cy's key")
    await settle(ann, bo, cy)
    assert (ann.table.gathering, ann.table.paused, cy.seats) == (False, "", (2,))
    assert ann.table.clock > 290


async def test_someone_who_comes_back_and_drops_again_is_waited_for_again(harness):
    ann, *_ = await harness.table("here open open")
    ann, invite = await resumed(harness, ann)
    harness.cut(await harness.guest(invite, key="Bo's key"))
    await ann.until(lambda: "Bo went away" in said(ann))
    cy = await harness.guest(invite, key="Cy's key")
    assert cy.table.paused == "Waiting for Bo to come back."


@pytest.mark.parametrize("request_", [wire.Start(), wire.Pause(False), wire.Fill(1, "easy")])
async def test_the_host_can_go_on_without_a_friend(harness, request_):
    ann, _ = await harness.table("here open", scenario=BO_TO_ROLL)
    ann, _ = await resumed(harness, ann)
    await ann.request(request_)
    assert not ann.table.gathering
    await ann.until(lambda: ann.view.turn == 0)


async def test_a_move_of_the_hosts_starts_the_game_and_a_guests_does_not(harness):
    ann, *_ = await harness.table("here open open", scenario={})
    ann, invite = await resumed(harness, ann)
    bo = await harness.guest(invite, key="Bo's key")
    with pytest.raises(Refused, match="Waiting for Cy"):
        await bo.play(*read(bo, "Bo resign"))
    with pytest.raises(Refused, match="Only the host"):
        await bo.request(wire.Start())
    await play(ann, "Ann roll")
    assert not ann.table.gathering


async def test_nobody_waits_for_a_player_who_is_out_or_at_the_hosts_keyboard(harness):
    ann, bo = await harness.table("here open here", scenario={})
    await play(bo, "Bo resign")
    ann, _ = await resumed(harness, ann)
    assert (ann.table.gathering, ann.table.paused) == (False, "")


async def test_autoplay_outlasts_a_dropped_link_and_a_restart(harness):
    ann, bo = await harness.table("here open", scenario={})
    await bo.request(wire.Auto(1, True))
    harness.cut(bo)
    await ann.until(lambda: ann.table.seats[1].presence == "away")
    assert ann.table.seats[1].auto
    ann, invite = await resumed(harness, ann)
    bo = await harness.guest(invite, key="Bo's key")
    assert bo.table.seats[1].auto
    await ann.request(wire.Auto(0, True))
    await bo.until(lambda: bo.view.round > 2)


@pytest.mark.parametrize("others", ["normal", "open"], ids=["playing", "waiting"])
async def test_a_removed_key_is_refused_by_the_same_invite_even_after_a_restart(harness, others):
    ann = await harness.host(f"here open {others}")
    bo = await harness.guest(ann.table.invite, key="Bo's key")
    await bo.request(wire.Sit("Bo"))
    await ann.request(wire.Remove(1))
    with pytest.raises(Refused, match="removed you"):
        await harness.guest(ann.table.invite, key="Bo's key")
    ann, invite = await resumed(harness, ann)
    with pytest.raises(Refused, match="removed you"):
        await harness.guest(invite, key="Bo's key")


async def test_removing_a_guest_with_no_key_keeps_out_no_other_such_guest(harness):
    ann = await harness.host("here open")
    await (await harness.guest(ann.table.invite)).request(wire.Sit("Bo"))
    await ann.request(wire.Remove(1))
    assert (await harness.guest(ann.table.invite)).at_table


async def test_a_move_of_the_hosts_that_is_refused_does_not_start_the_game(harness):
    ann, _ = await harness.table("here open", scenario=BO_TO_ROLL)
    ann, _ = await resumed(harness, ann)
    with pytest.raises(Refused, match="waits for Bo"):
        await ann.play(*read(ann, "Ann roll"))
    assert ann.table.gathering


async def test_a_clock_set_while_gathering_starts_with_the_game_and_ends_with_it(harness):
    ann, _ = await harness.table("here open", scenario={"dice": [4, 6] * 2})
    ann, invite = await resumed(harness, ann)
    await ann.request(wire.Finish(1))
    await asyncio.sleep(600)
    bo = await harness.guest(invite, key="Bo's key")
    assert (bo.view.last_round, bo.table.clock > 58) == (0, True)
    await bo.until(lambda: bo.view.last_round)
    await play(ann, "Ann roll", "Ann end")
    await play(bo, "Bo roll", "Bo end")
    for each in (ann, bo):
        await each.request(wire.Rematch())
    assert (bo.table.stage, bo.view.last_round, bo.table.clock) == ("playing", 0, None)
