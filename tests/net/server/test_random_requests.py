"""People doing anything at all, at once, never break a table or see it differently."""

import asyncio
import logging
import random
from contextlib import suppress

import pytest

from passgo.engine.errors import Refused
from passgo.net.protocol import messages as wire
from passgo.net.saves.replay import open_replay
from tests.net.harness import LOBBY, setup_of

SEEDS = range(4)


def any_request(rng: random.Random, client) -> wire.Request:
    seat, flag, name = rng.randrange(5), rng.random() < 0.4, f"P{rng.randrange(9)}"
    if not client.at_table:
        return wire.Enter(rng.choice([table.id for table in client.lobby.tables] or ["none"]))
    own = rng.choice(client.seats or [seat])
    knock = rng.choice([knock.id for knock in client.table.knocks] or [0])
    common = [wire.Sit(name), wire.Claim(seat), wire.LetIn(knock), wire.Auto(own, flag)]
    common += [wire.Hold(flag), wire.Rematch(), wire.Pause(False), wire.AskHint(own)]
    rare = [wire.StandUp(own), wire.Watch(name), wire.Say(name), wire.Leave(), wire.Start()]
    rare += [wire.Pause(flag), wire.Remove(seat), wire.Fill(seat, "easy" * flag), wire.NewInvite()]
    rare += [wire.Configure(turn_seconds=5 * flag), wire.AskStandings(), wire.AskProof()]
    rare += [wire.AskReplay(10**6 * flag)]
    return rng.choice(common * 2 + rare)


async def fidget(harness, rng: random.Random, key: str):
    client = await harness.guest(LOBBY, key)
    for _ in range(120):
        await asyncio.sleep(rng.choice([0, 0, 0.3, 20]))
        if client.closed or rng.random() < 0.04:
            harness.cut(client)
            client = await harness.guest(LOBBY, key)
        with suppress(Refused):
            if client.seats and rng.random() < 0.6:
                await move(rng, client, rng.choice(client.seats))
            else:
                await client.request(any_request(rng, client))
    return client


async def move(rng: random.Random, client, seat: int) -> None:
    legal = client.ruleset.legal_moves(client.view, seat) if client.table.stage == "playing" else []
    if client.view.decision == "bid" and rng.random() < 0.5:
        await client.bid_up_to(seat, rng.randrange(300))
    elif legal := [each for each in legal if each.word != "resign" or rng.random() < 0.03]:
        await client.play(seat, rng.choice(legal))


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_commotion_breaks_nothing(harness, caplog, seed):
    opener = await harness.guest(LOBBY, "key 0")
    edition = ("us", "island")[seed % 2]
    setup = setup_of("here open open normal", edition=edition, pace="fast", rules={"rounds": 4})
    await opener.request(wire.Open(setup))
    people = (fidget(harness, random.Random(f"{seed} {n}"), f"key {n}") for n in range(4))
    clients = await asyncio.gather(*people)
    await harness.server.close()
    for client in clients:
        async for _ in client.events():
            pass
    assert [r.getMessage() for r in caplog.records if r.levelno >= logging.WARNING] == []
    there_at_the_end = [each for each in clients if "stopped serving" in each.close_reason]
    seats = [seat for client in there_at_the_end for seat in client.seats]
    assert len(seats) == len(set(seats))
    for client in there_at_the_end:
        if client.table.stage != "waiting":
            saved = open_replay(client.table.id).frames[-1].view
            assert (saved.last_id, saved.owing) == (client.view.last_id, client.view.owing)
            assert [p.name for p in saved.players] == [s.name for s in client.table.seats]
