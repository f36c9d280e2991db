"""Parses each typed line and dispatches it as a command or a move."""

from passgo.engine.errors import Refused
from passgo.engine.move_parser import MoveParser
from passgo.engine.text import nearest, quoted
from passgo.net.protocol import messages as wire
from passgo.tui.plain import info_commands, move_commands, table_commands
from passgo.tui.plain.console import Command, CommandLine, Console

_MOVE = Command("MOVE ...", "", move_commands.make_moves)


class Interpreter:
    def __init__(self, console: Console) -> None:
        self.console = console
        self.finished = False
        self._client = console.client
        self._asked_name = False
        self._own = (
            Command("help", "this list", self._help, immediate=True),
            Command("quit", "leave; the game is kept", self._quit, immediate=True),
        )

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

    async def execute(self, line: str) -> None:
        words = MoveParser(line)
        if not words:
            return
        commands = {command.verb: command for command in self._commands()}
        if self._asked_name and self._seat_is_open() and _is_a_name(line, commands):
            await self._sit(line)
            return
        named = self._read_player(words, commands)
        command = commands.get(words.peek(), _MOVE)
        if command is _MOVE:
            self._check_verb(words.peek(), commands)
        else:
            words.skip(command.verb)
        in_lobby = not self._client.at_table
        seen = None if in_lobby else self._client.view
        if not command.immediate and self.console.is_deciding():
            await self._client.settled()
        if command.usage == command.verb != "help":  # it takes no arguments
            words.finish()
        await command.run(CommandLine(self.console, named, words, seen))
        if in_lobby:
            await self.begin()

    def _commands(self) -> tuple[Command, ...]:
        if not self._client.at_table:
            return table_commands.LOBBY_COMMANDS + self._own
        table = table_commands.TABLE_COMMANDS + table_commands.HOST_COMMANDS
        return info_commands.COMMANDS + move_commands.COMMANDS + table + self._own

    def _verbs(self, commands: dict[str, Command]) -> list[str]:
        moves = self._client.ruleset.move_help if self._client.at_table else {}
        return [*commands, *(usage.split()[0] for usage in moves)]

    def _read_player(self, words: MoveParser, commands: dict[str, Command]) -> int | None:
        """Read the name that the line starts with, unless that word is better taken as a verb."""
        client, verbs = self._client, self._verbs(commands)
        if not client.at_table:
            return None
        rest = MoveParser(" ".join(words.left))
        seat = rest.maybe_player(client.view)
        if seat is None or (words.peek() in verbs and rest.peek() not in verbs):
            return None
        if seat not in client.seats:
            if words.peek() in verbs:
                return None
            raise Refused(f"{self.console.name(seat)} is not played from here.")
        words.left = rest.left
        return seat

    def _check_verb(self, word: str, commands: dict[str, Command]) -> None:
        verbs, verb = self._verbs(commands), word.split(";")[0]
        if verb not in verbs:
            close = nearest(verb, verbs)
            fix = f'Did you mean "{close}"?' if close else "Type help for the list."
            raise Refused(f"{quoted(verb)} is not a move or a command. {fix}")

    def _seat_is_open(self) -> bool:
        client = self._client
        seats = client.table.seats if client.at_table and not client.seats else ()
        return any(seat.kind == "open" for seat in seats)

    async def _sit(self, name: str) -> None:
        try:
            await self._client.request(wire.Sit(name))
        except Refused as refusal:
            raise Refused(f"{refusal} What is your name?") from None
        self._asked_name = False

    async def _help(self, line: CommandLine) -> None:
        client, tell = self._client, self.console.tell
        hidden = [] if client.at_table and client.table.host else [*table_commands.HOST_COMMANDS]
        hidden += [] if client.has_lobby else [table_commands.TO_LOBBY]
        if client.at_table:
            tell("Moves. A square is its number or its name. Moves joined by ; are all or none.")
            if len(client.seats) > 1:
                tell(
                    f"Start with the player's name, like: {self.console.name(client.seats[0])} roll"
                )
            for usage, about in client.ruleset.move_help.items():
                if self.console.presenter.in_play(client.view, usage):
                    tell(f"  {usage}: {about}")
        tell("Commands.")
        tell(*(f"  {c.usage}: {c.about}" for c in self._commands() if c not in hidden))

    async def _quit(self, line: CommandLine) -> None:
        self.finished = True


def _is_a_name(line: str, commands: dict[str, Command]) -> bool:
    """Commands work while a name is awaited, but Go and Hand, with their capitals, are names."""
    word = MoveParser(line).peek()
    return word not in commands or (line.split() == [word.title()] and word not in ("help", "quit"))
