"""Parses each typed line and dispatches it as a command, a move or a reply."""

from collections.abc import Mapping

from passgo.engine.errors import Refused
from passgo.engine.move_parser import MoveParser
from passgo.engine.text import nearest, quoted
from passgo.net.protocol import messages as wire
from passgo.tui.plain.commands import commands_for
from passgo.tui.plain.console import Command, CommandLine, Console
from passgo.tui.plain.listening_commands import question_at_hand
from passgo.tui.plain.move_commands import make_moves

# Version 0.1's commands. Any other word was free to be a name there, so it must still be one.
_FIRST_COMMANDS = (
    "board", "look", "hand", "players", "offers", "rules", "log", "stats", "state", "hint", "plan",
    "rate", "ask", "limit", "auto", "wait", "go", "pace", "say", "sit", "stand", "watch", "claim",
    "admit", "refuse", "invite", "rematch", "lobby", "start", "pause", "unpause", "remove", "fill",
    "reinvite", "hints", "timer", "help", "quit",
)  # fmt: skip
_GOODS = ("card", "repay")  # moves whose words also answer "What do you give?"


class Interpreter:
    def __init__(self, console: Console) -> None:
        self.console = console
        self._client = console.client
        self._asked_name = False

    async def begin(self) -> None:
        """Seat a newcomer: by the name that they gave on the `ssh` line, or else ask for one."""
        client = self._client
        if not client.at_table or client.seats or client.table.host:
            return
        if away := [seat.name for seat in client.table.seats if seat.presence != "here"]:
            self.console.tell(f"If you are {' or '.join(away)}, type claim and your name.")
        if not self._seat_is_open():
            self.console.tell("Every seat is taken, so you are watching.")
            return
        self._asked_name = True
        if client.name:
            await self._sit(client.name)
        else:
            self.console.tell("What is your name?")

    async def execute(self, text: str) -> None:
        if self._client.at_table and text.lstrip().startswith("/"):  # as on the screen
            text = text.replace("/", "say ", 1)
        console, client, words = self.console, self._client, MoveParser(text)
        if words.peek() != "repeat":
            console.last_told.clear()
        wants_name = self._asked_name and self._seat_is_open()
        if not words:
            console.tell("What is your name?" if wants_name else question_at_hand(console))
            return
        if wants_name and _is_a_name(text):
            await self._sit(text)
            return
        commands, questions = commands_for(console), console.questions()
        in_lobby = not client.at_table
        seen = None if in_lobby else client.view
        if questions and questions[0].reply and self._is_a_reply(text, commands):
            await questions[0].reply(CommandLine(console, commands, None, words, seen, questions))
            return
        named = self._read_player(words, commands)
        command = _find(words.peek(), commands)
        if command.run is not make_moves:
            words.expect(command.verb)
        if command.run is make_moves and client.table.gathering and client.table.host:
            await client.request(wire.Start())  # first, so that the bots play up to this move
        if not command.immediate and console.is_deciding():
            await client.settled()
        if command.usage == command.verb and command.run is not make_moves:
            words.finish()
        await command.run(CommandLine(console, commands, named, words, seen, questions))
        if in_lobby and client.at_table:
            await self.begin()

    def _is_a_reply(self, text: str, commands: Mapping[str, Command]) -> bool:
        words = MoveParser(text)
        if words.maybe_player(self._client.view) is not None:
            return not words
        return words.peek().split(";")[0] not in commands or words.peek() in _GOODS

    def _read_player(self, words: MoveParser, commands: Mapping[str, Command]) -> int | None:
        """Read the name that the line starts with, unless that word is better taken as a verb."""
        client = self._client
        if not client.at_table:
            return None
        rest = MoveParser(" ".join(words.left))
        seat = rest.maybe_player(client.view)
        first, second = (_verb_rank(each.peek(), commands) for each in (words, rest))
        if seat is None or first > second:
            return None
        if seat not in client.seats:
            if first:
                return None
            raise Refused(f"{self.console.name(seat)} is not played from here.")
        words.left = rest.left
        return seat

    def _seat_is_open(self) -> bool:
        client = self._client
        seats = client.table.seats if client.at_table and not client.seats else ()
        return any(seat.kind == "open" for seat in seats)

    async def _sit(self, name: str) -> None:
        try:
            await self._client.sit(name)
        except Refused as refusal:
            raise Refused(f"{refusal} What is your name?") from None
        self._asked_name = False


def _find(word: str, commands: Mapping[str, Command]) -> Command:
    verb = word.split(";")[0]
    if verb not in commands:
        close = nearest(verb, commands)
        fix = f'Did you mean "{close}"?' if close else "Type help for the list."
        raise Refused(f"{quoted(verb)} is not a move or a command. {fix}")
    return commands[verb]


def _verb_rank(word: str, commands: Mapping[str, Command]) -> int:
    """How surely the word is a verb, for a line that may also begin with a player's name."""
    command = commands.get(word.split(";")[0])
    if command is None:
        return 0
    return 2 if command.verb in _FIRST_COMMANDS or command.run is make_moves else 1


def _is_a_name(line: str) -> bool:
    """Commands work while a name is awaited, but Go and Hand, with their capitals, are names."""
    word = MoveParser(line).peek()
    is_capitalized = line.split() == [word.title()] and word not in ("help", "quit")
    return word not in _FIRST_COMMANDS or is_capitalized
