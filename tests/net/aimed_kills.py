"""Kills a lobby server during chosen writes, and checks after each that no move was lost.

Two people play one game after another in one folder. For each kill they bring the game to the
position that a row of `AIMS` asks for, and then do what it says. The server dies between 20
microseconds and 10 ms after the write begins: before, within or after the commit.
"""

import asyncio
import os
import random
import signal
import sys
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from msgspec import json

from passgo.engine.errors import PassgoError
from passgo.net.client.client import Client
from passgo.net.protocol import messages as wire
from passgo.net.protocol.framing import StreamLink
from passgo.net.saves.catalog import games_folder
from passgo.net.saves.index import GameIndex
from tests.net.harness import LOBBY, plainest_move, position, settle, setup_of
from tests.net.kill_target import Plan

MOST_MOVES = 2000  # to reach a position
LAST_ROUND = 6  # after which the players have had a salary, and are seldom in debt


class Target:
    """The server's process, and connections to it."""

    def __init__(self, parent: asyncio.subprocess.Process) -> None:
        self._parent, self._port = parent, 0
        self._clients: list[Client] = []

    async def start(self, plan: Plan) -> None:
        self._parent.stdin.write(json.encode(plan) + b"\n")
        if not plan.write:
            self._port = int(await self._parent.stdout.readline())
            assert self._port > 0, "The server did not start."

    async def follow(self, plan: Plan) -> None:
        reader, writer = await self._open(plan)
        await reader.read()
        writer.close()

    async def connect(self, word: str) -> Client:
        async def dial(code: str) -> StreamLink:
            return StreamLink(*await self._open(word))

        self._clients.append(client := await Client.connect(dial))
        return client

    async def dies_during(self, act: Awaitable[None]) -> None:
        try:
            await act
        except (PassgoError, OSError):
            await self.dies()  # if the act was refused instead, the failure shows why
        else:
            await self.dies()

    async def dies(self) -> None:
        """Its clients are left with all that it sent."""
        status = await asyncio.wait_for(self._parent.stdout.readline(), 20)
        assert int(status) == -signal.SIGALRM
        await self.close_clients()

    async def close_clients(self) -> None:
        while self._clients:
            await self._clients[-1].wait_closed()
            await self._clients.pop().close()

    async def _open(self, first: str | Plan):
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        writer.write(json.encode(first) + b"\n")
        return reader, writer


class Game:
    """Ann and Bo, who start poor so that debts come soon."""

    def __init__(self, target: Target, rng: random.Random) -> None:
        self.target, self.rng = target, rng
        self.people: list[Client] = []
        self.can_undo: Client | None = None  # who has just bought or bid

    @property
    def view(self):
        return self.people[0].view

    async def open(self) -> None:
        ann = await self.target.connect(LOBBY)
        await ann.request(wire.Open(setup_of("here open", rules={"starting_cash": 150})))
        self.people = [ann]
        bo = await self.target.connect(ann.table.invite)
        await bo.request(wire.Sit("Bo"))
        self.people.append(bo)

    async def rejoin(self) -> bool:
        """Whether each is back in their seat, with all that they had seen."""
        before, whole, self.can_undo = self.people, True, None
        self.people = [await self.target.connect(each.table.code) for each in before]
        for was, now in zip(before, self.people, strict=True):
            log = await now.whole_log()
            whole &= now.seats == was.seats and log[: len(was.log)] == was.log
            whole &= len(log) > len(was.log) or not was.log or position(now) == position(was)
        return whole

    async def play(self, seat: int, line: str) -> None:
        client = self.people[seat]
        await client.play(seat, client.ruleset.parse(client.view, seat, line))

    async def move(self) -> None:
        """Buy, bid and bargain at random, and otherwise get on with the game."""
        self.can_undo = None
        if self.view.offers:
            offer = self.view.offers[0]
            can_pay = self.view.players[offer.partner].cash > 0
            answer = "accept" if can_pay and self.rng.random() < 0.5 else "reject"
            await self.play(offer.partner, f"{answer} {self.view.players[offer.maker].name}")
            return
        client = self.people[seat := self.view.owing[0]]
        legal = client.ruleset.legal_moves(client.view, seat)
        bold = [move for move in legal if move.word in ("buy", "decline", "bid")]
        if bold and self.rng.random() < 0.8:
            await client.play(seat, move := self.rng.choice(bold))
            self.can_undo = client if move.word != "decline" else None
        else:
            await client.play(seat, plainest_move(client, seat))

    async def undo(self) -> None:
        await self.can_undo.request(wire.Undo())
        if vote := self.can_undo.table.undo:
            await self.people[vote.waiting[0]].request(wire.AnswerUndo(vote.number, agree=True))

    async def offer_or_move(self) -> None:
        seat = self.view.turn
        deeds = zip(self.view.owners, self.view.mortgaged, strict=True)
        held = [at for at, deed in enumerate(deeds) if deed == (seat, False)]
        with suppress(PassgoError):
            if held and self.view.decision == "roll" and self.rng.random() < 0.5:
                await self.play(seat, f"offer {('Bo', 'Ann')[seat]} give {held[0]} for $1")
                return
        await self.move()


async def open_another_table(game: Game) -> None:
    await Game(game.target, game.rng).open()


async def wait(game: Game) -> None:
    pass


class Aim(NamedTuple):
    is_ready: Callable[[Game], object] = lambda game: True
    approach: Callable[[Game], Awaitable[None]] = Game.move  # repeated until it is ready
    act: Callable[[Game], Awaitable[None]] = Game.move  # which causes the write
    write: str = "save"
    stop: bool = False  # the write comes of closing the tables
    rebuild: bool = False  # it comes of starting with no index


AIMS = {
    "an auction": Aim(lambda game: game.view.decision == "bid"),
    "a debt": Aim(lambda game: game.view.decision == "debt"),
    "an open offer": Aim(lambda game: game.view.offers, approach=Game.offer_or_move),
    "an undo": Aim(lambda game: game.can_undo, act=Game.undo),
    "the index, as a table opens": Aim(write="index", act=open_another_table),
    "the index, as a table closes": Aim(write="index", act=wait, stop=True),
    "the index, as it is rebuilt": Aim(write="index", act=wait, stop=True, rebuild=True),
}


async def kill_with_aim(times: int, seed: int) -> dict[str, Counter]:
    """What came of the kills, for each aim in turn. PASSGO_HOME should be a scratch folder."""
    rng, tallies = random.Random(seed), defaultdict(Counter)
    index = GameIndex(games_folder()).path
    async with _target() as target:
        await target.start(Plan())
        await (game := Game(target, rng)).open()
        games = [game]
        for name, aim in islice(cycle(AIMS.items()), times):
            tally, delay = tallies[name], 20e-6 * 500 ** rng.random()
            async with asyncio.timeout(100):
                game = await _reach(aim, games)
                seen_before = len(game.people[0].log)
                await target.follow(Plan(aim.write, delay, aim.stop))
                await target.dies_during(aim.act(game))
                if aim.rebuild:
                    _delete(index)
                    await target.start(Plan(aim.write, delay))
                    await target.dies()
                seen = len(game.people[0].log)
                tally["left a journal"] += Path(f"{index}-journal").exists()
                await target.start(Plan())
                tally["kills"] += 1
                tally["lost a move"] += not await game.rejoin()
                tally["after it was seen"] += seen > seen_before
                tally["after it was saved, unseen"] += len(game.people[0].log) > seen
                if (earlier := rng.choice(games)) is not game:
                    tally["lost a move"] += not await earlier.rejoin()
    return tallies


async def _reach(aim: Aim, games: list[Game]) -> Game:
    for _ in range(MOST_MOVES):
        await settle(*(game := games[-1]).people)
        if game.view.over or game.view.round > LAST_ROUND:
            games.append(Game(game.target, game.rng))
            await games[-1].open()
        elif aim.is_ready(game):
            return game
        else:
            await aim.approach(game)
    raise AssertionError("The position never came.")


def _delete(index: Path) -> None:
    for path in index.parent.iterdir():
        path.unlink()


@asynccontextmanager
async def _target():
    pipe = asyncio.subprocess.PIPE
    parent = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tests.net.kill_target"),
        stdin=pipe,
        stdout=pipe,
        cwd=Path(__file__).parents[2],
        start_new_session=True,
    )
    target = Target(parent)
    try:
        yield target
    finally:
        os.killpg(parent.pid, signal.SIGKILL)
        parent.stdin.close()
        await parent.wait()
        await target.close_clients()
