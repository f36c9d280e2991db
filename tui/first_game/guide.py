"""The guide: a client that keeps the learner to a script, and makes the partner's moves."""

import asyncio
from collections.abc import Callable

from msgspec import Raw

from passgo.engine.errors import PassgoError, Refused
from passgo.engine.moves import Move
from passgo.net.client.client import Advice, Client
from passgo.net.protocol import messages as wire
from passgo.net.protocol.views import codec_of
from passgo.tui.first_game.script import Script, Step

LEARNER, PARTNER = 0, 1
_HARMLESS = (
    wire.AwaitBots | wire.SetPace | wire.Say | wire.AskLog | wire.AskReplay | wire.AskStandings
)


class GuidedClient(Client):
    """The learner's client. It refuses whatever would leave the script, and says what to do."""

    script: Script

    def __init__(self) -> None:
        super().__init__()
        self.is_plain = False  # whether instructions say what to type, or what to press
        self.in_dialog = ""  # what to press instead, while a dialog is open
        self.pauses = True  # whether the partner leaves time to read
        self.watchers: set[Callable[[], object]] = set()  # told of each new step
        self._place = 0
        self._learners_turn, self._partners_turn = asyncio.Event(), asyncio.Event()
        self._learners_turn.set()

    @property
    def step(self) -> Step:
        return self.script.steps[self._place]

    @property
    def is_finished(self) -> bool:
        return self._place == len(self.script.steps) - 1

    @property
    def instruction(self) -> str:
        """What to do now, with no brackets."""
        if self.step.partner:
            return f"Wait for {self.view.players[PARTNER].name}."
        if self.is_finished:
            return "The game is over."
        words = self.step.type if self.is_plain else self.in_dialog or self.step.press
        return words.replace("[", "").replace("]", "")

    def allows(self, move: Move) -> bool:
        word, _, rest = self.step.move.partition(" ")
        if move.word != word:
            return False
        try:
            return not rest or move == self.ruleset.parse(self.view, LEARNER, self.step.move)
        except Refused:  # it has just been made
            return False

    async def request(self, request: wire.Request) -> Raw:
        if isinstance(request, wire.Play):
            return await self._play(request)
        if isinstance(request, _HARMLESS) or not self.seats:
            return await super().request(request)
        raise Refused("Keep that for a real game.")

    async def hint(self, seat: int) -> Advice:
        return Advice(self.instruction, None)

    async def settled(self) -> None:
        await self._learners_turn.wait()

    async def play_partner(self, partner: Client) -> None:
        """Make the partner's moves as their steps come."""
        try:
            while await self._partners_turn.wait():
                for line in self.step.partner:
                    await self._move_partner(partner, line)
                self._advance()
        except PassgoError as error:  # such as a full disk
            self._finish(f"The guided game cannot go on. {error}")
            self._learners_turn.set()

    async def _move_partner(self, partner: Client, line: str) -> None:
        await asyncio.sleep(self.step.seconds * self.pauses)
        await partner.settled()  # by when it has seen the learner's last move
        text = line.format(you=self.view.players[LEARNER].name)
        await partner.play(PARTNER, self.ruleset.parse(partner.view, PARTNER, text))
        await super().settled()  # and the learner has seen this one

    async def _play(self, request: wire.Play) -> Raw:
        step, codec = self.step, codec_of(self.ruleset.name)
        moves = [codec.move(each.move) for each in request.steps]
        is_enough = len(moves) >= step.times if step.times > 1 else len(moves) == 1
        if not (is_enough and all(map(self.allows, moves))):
            raise Refused(f"Not now. {self.instruction}")
        answer = await super().request(request)
        self._advance()
        return answer

    def _advance(self) -> None:
        self._place += 1
        on, off = self._learners_turn, self._partners_turn
        if self.step.partner:
            on, off = off, on
        on.set()
        off.clear()
        for watcher in list(self.watchers):
            watcher()
