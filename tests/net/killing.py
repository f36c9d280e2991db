"""Kills a real `passgo host` at random moments, and checks after each that no move was lost.

The host plays in plain mode and a guest over SSH, both on auto, so the game is nearly always in
the middle of a move.
"""

import asyncio
import random
import re
import sys
from contextlib import suppress
from dataclasses import dataclass, field

from passgo.engine.events import Event
from passgo.net.client.client import Client
from passgo.net.protocol import messages as wire
from passgo.net.ssh.join import join

PASSGO = (sys.executable, "-c", "from passgo.tui.cli import main; main()")
SEATS = ("--player", "Ann", "--open", "1", "--bot", "normal", "--bind", "127.0.0.1", "--port", "0")


@dataclass
class Tally:
    kills: int = 0
    events_seen: int = 0
    kills_that_lost_a_move: int = 0


@dataclass
class _Seen:
    """What the two people have seen of the game."""

    code: str = ""
    guests_log: list[Event] = field(default_factory=list)
    hosts_rolls: str = ""


async def kill_repeatedly(times: int, seed: int) -> Tally:
    """PASSGO_HOME and HOME should be scratch folders."""
    rng, tally, seen = random.Random(seed), Tally(), _Seen()
    editions = ["us", "island"]
    while True:
        if not seen.code:
            editions.reverse()
        elif tally.kills < times and rng.random() < 0.2:  # while it is opening the save
            await _kill(await _start("resume"), rng.uniform(0.1, 1.0))
            tally.kills += 1
        new_game = ("host", *SEATS, "--edition", editions[0])
        host = await _start(*(("resume",) if seen.code else new_game))
        try:
            async with await _join(host, seen.code) as guest:
                tally.kills_that_lost_a_move += not await _has_all(guest, seen)
                if tally.kills >= times:
                    return tally
                seen = await _play_until_killed(host, guest, rng.uniform(0, 0.4), tally, seen)
        finally:
            await _kill(host, 0)


async def _start(*arguments: str) -> asyncio.subprocess.Process:
    pipe = asyncio.subprocess.PIPE
    command = (*PASSGO, *arguments, "--plain", "--pace", "instant")
    return await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)


async def _kill(process: asyncio.subprocess.Process, after: float) -> str:
    """Gives the rest of what it printed."""
    printed = asyncio.create_task(process.stdout.read())
    await asyncio.sleep(after)
    with suppress(ProcessLookupError):
        process.kill()
    process.stdin.close()
    await process.wait()
    return (await printed).decode(errors="replace")


async def _join(host: asyncio.subprocess.Process, code: str) -> Client:
    async def trust(question: str) -> bool:
        return True

    async for line in host.stdout:
        if found := re.search(r"ssh -p (\d+) (\S+)@127.0.0.1", line.decode()):
            return await join(f"{code or found[2]}@127.0.0.1:{found[1]}", trust)
    raise AssertionError("The host ended without showing an ssh line.")


async def _has_all(guest: Client, seen: _Seen) -> bool:
    log = await guest.whole_log()
    sentences = filter(None, (guest.ruleset.describe(guest.view, event) for event in log))
    rolls = _rolls("\n".join(sentence.text(guest.view) for sentence in sentences))
    return log[: len(seen.guests_log)] == seen.guests_log and seen.hosts_rolls in rolls


async def _play_until_killed(host, guest: Client, after: float, tally: Tally, seen: _Seen) -> _Seen:
    if guest.table.stage == "over":
        return _Seen()
    if not guest.seats:
        await guest.request(wire.Sit("Bo"))
    if not guest.table.seats[0].auto:  # it outlasts a restart, and the command is a toggle
        host.stdin.write(b"auto\n")
    await guest.request(wire.Auto(1, True))
    await guest.until(lambda: guest.table.seats[0].auto)
    printed = await _kill(host, after)
    await guest.until(lambda: not guest.connected)
    tally.kills += 1
    tally.events_seen += len(guest.log) - len(seen.guests_log)
    return _Seen(guest.table.code, guest.log, _rolls(printed))


def _rolls(text: str) -> str:
    return "\n".join(re.findall(r"\w+ rolled \d[^.\n]*", text))
