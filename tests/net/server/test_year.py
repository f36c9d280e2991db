"""A year of a public server's life on the virtual clock, checked against a simple model."""

import asyncio
import logging
import random
import time
from collections import Counter
from dataclasses import dataclass

import psutil

from passgo.engine.errors import PassgoError
from passgo.net.client.client import Client
from passgo.net.saves.catalog import list_games
from tests.net.harness import plainest_move
from tests.net.lobby_harness import DAY, HOUR, MINUTE, in_memory, leave

TABLES = 3


@dataclass
class Person:
    address: str
    client: Client
    left_at: float = 0.0
    resigned: bool = False


async def test_in_a_year_nobody_is_refused_while_fewer_than_the_limit_are_playing(lobby, caplog):
    rng, people, outcomes, descriptors = random.Random(1), [], Counter(), []
    began = time.time()
    for week in range(53):
        await lobby.restart(public=True, tables=TABLES, tables_each=1)
        descriptors.append(psutil.Process().num_fds())
        playing: list[Person] = []
        for _ in range(6):
            await asyncio.sleep(rng.choice([1, MINUTE, HOUR, DAY]))
            if person := await arrive(lobby, rng, people, playing, outcomes):
                playing.append(person)
                await act(person, rng)
            for person in [each for each in playing if rng.random() < 0.2]:
                playing.remove(person)
                await leave(person.client)
                person.left_at = time.time()
        await asyncio.sleep(began + (week + 1) * 7 * DAY - time.time())
        assert in_memory() == {person.client.table.id for person in playing}
        for person in playing:
            person.left_at = time.time()
    assert min(outcomes[each] for each in ("new", "back", "expired", "full")) >= 15, outcomes
    await lobby.restart()
    await asyncio.sleep(HOUR)
    stages = {game.id: game.stage for game in list_games()}
    assert stages.keys() == {person.client.table.id for person in people}
    assert {stages[person.client.table.id] for person in people if person.resigned} == {"over"}
    assert max(descriptors) <= descriptors[0] + 4  # a game that bots are finishing
    assert [record for record in caplog.records if record.levelno >= logging.WARNING] == []


async def arrive(lobby, rng, people, playing, outcomes) -> Person | None:
    """A newcomer, or someone coming back. The model says whether they should get in."""
    away = [person for person in people[-40:] if person not in playing]
    person = rng.choice(away) if away and rng.random() < 0.5 else None
    expired = person and time.time() - person.left_at > 30 * DAY
    expected = "expired" if expired else "full" if len(playing) >= TABLES else ""
    outcomes[expected or ("back" if person else "new")] += 1
    try:
        if person:
            before = person.client
            person.client = await lobby.guest(before.table.code, address=person.address)
            assert person.client.log[: len(before.log)] == before.log
        else:
            address = f"203.0.113.{len(people)}"
            kinds = rng.choice(["here open", "here here", "here easy easy"])
            host = await lobby.host(kinds, address=address, rules={"rounds": 2})
            people.append(person := Person(address, host))
    except PassgoError as refusal:
        assert expected and expected in str(refusal)
        return None
    assert not expected
    return person


async def act(person: Person, rng) -> None:
    client = person.client
    if client.table.stage != "playing" or person.resigned or 0 not in client.view.owing:
        return
    person.resigned = rng.random() < 0.3
    resign = client.ruleset.parse(client.view, 0, "resign")
    await client.play(0, resign if person.resigned else plainest_move(client, 0))
