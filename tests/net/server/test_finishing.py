"""The host's last round and clock."""

import asyncio
from collections import Counter

import pytest

from passgo.engine.errors import Refused
from passgo.engine.events import GameEnded, TurnBegan
from passgo.net.protocol import messages as wire
from tests.net.harness import happened, plainest_move, said

EDITIONS = pytest.mark.parametrize("edition", ["us", "island"])


async def play_until(host, condition, seconds=0):
    while not (condition() or host.view.over):
        seat = host.view.owing[0]
        await host.play(seat, plainest_move(host, seat))
        await asyncio.sleep(seconds)
        await host.settled()


def turns_taken(host):
    return sorted(Counter(event.seat for event in happened(host, TurnBegan)).values())


async def second_turn_of_round_2(harness, edition, **options):
    host = await harness.host("here here here", edition=edition, **options)
    await play_until(host, lambda: len(happened(host, TurnBegan)) == 5)
    return host


@EDITIONS
async def test_the_last_round_is_played_out_and_the_best_score_wins(harness, edition):
    host = await second_turn_of_round_2(harness, edition)
    await host.request(wire.Finish())
    with pytest.raises(Refused, match="already the last round"):
        await host.request(wire.Finish())
    await play_until(host, lambda: False)
    (ending,) = happened(host, GameEnded)
    assert turns_taken(host) == [2, 2, 2]
    assert {ending.scores[seat] for seat in ending.winners} == {max(ending.scores)}


@EDITIONS
@pytest.mark.parametrize(
    ("options", "turns"),
    [({"rules": {"minutes": 60}}, [1, 2, 2]), ({"preset": "timed"}, [2, 2, 2])],
    ids=["minutes", "timed"],
)
async def test_minutes_ends_with_the_turn_and_the_timed_preset_with_the_round(
    harness, edition, options, turns
):
    host = await second_turn_of_round_2(harness, edition, **options)
    await asyncio.sleep(3601)
    await play_until(host, lambda: False)
    assert turns_taken(host) == turns


async def test_the_hosts_clock_outlasts_a_restart_and_can_be_extended(harness):
    host = await second_turn_of_round_2(harness, "us", rules={"minutes": 5})
    await host.request(wire.Finish(20))
    await asyncio.sleep(600)
    await harness.restart()
    host = await harness.owner(await harness.server.resume(host.table.id))
    assert 590 < host.table.clock <= 601
    await asyncio.sleep(602)
    await host.settled()
    assert host.view.last_round == 2
    await host.request(wire.Finish(10))
    await play_until(host, lambda: host.view.round == 3)
    assert not host.view.over
    await asyncio.sleep(602)
    await play_until(host, lambda: False)
    assert turns_taken(host) == [3, 3, 3]


async def test_a_last_round_can_be_called_off(harness):
    host = await second_turn_of_round_2(harness, "us", rules={"minutes": 5})
    await host.request(wire.Finish())
    await host.request(wire.Finish(0))
    await asyncio.sleep(3600)
    await play_until(host, lambda: host.view.round == 3)
    assert (host.view.over, host.table.clock) == (False, None)


async def test_bots_are_told_the_round_in_which_the_clock_will_run_out(harness):
    host = await harness.host("here here here")
    await host.request(wire.Finish(10))
    await play_until(host, lambda: host.view.round == 7, seconds=4)
    guess = host.view.likely_final_round
    await play_until(host, lambda: False, seconds=4)
    assert guess > 7 and abs(guess - host.view.round) <= 2


async def test_only_the_host_finishes_and_a_first_release_client_is_told(harness, monkeypatch):
    host = await harness.host("here open")
    monkeypatch.setattr(wire, "REVISION", 0)
    guest = await harness.guest(host.table.invite)
    await guest.request(wire.Sit("Bo"))
    with pytest.raises(Refused, match="Only the host"):
        await guest.request(wire.Finish())
    await host.request(wire.Finish())
    await guest.settled()
    assert "This round is the last" in said(guest)
