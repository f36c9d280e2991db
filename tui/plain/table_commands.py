"""Commands for seats, chat, the host's controls and the lobby."""

import re
from collections.abc import Callable

from passgo.engine.errors import Refused
from passgo.engine.house_rules import parse_overrides
from passgo.engine.text import folded
from passgo.net.protocol import messages as wire
from passgo.tui.plain.announcer import invite_lines, lobby_lines, rejoin_lines
from passgo.tui.plain.console import Command, CommandLine


def _command(usage: str, about: str, read: Callable[[CommandLine], wire.Request]) -> Command:
    """A command that sends one request. The announcer prints its effect."""

    async def run(line: CommandLine) -> None:
        request = read(line)
        line.words.finish()
        await line.client.request(request)

    return Command(usage, about, run, immediate=True)


def _seat(line: CommandLine) -> int:
    """A seat by its player's name, or by its number among `players`."""
    seat = line.words.maybe_player(line.client.view)
    if seat is None:
        seat = line.words.number("a player's name or a seat's number") - 1
    if not 0 <= seat < len(line.client.table.seats):
        raise Refused(f"The seats run from 1 to {len(line.client.table.seats)}.")
    return seat


def _hints(line: CommandLine) -> wire.Request:
    if line.words.peek() not in ("on", "off"):
        raise line.words.missing("on or off")
    return wire.Configure(line.words.take("on or off") == "on")


def _remove(line: CommandLine) -> wire.Request:
    for name in line.client.table.spectators:
        if folded(name) == folded(" ".join(line.words.left)):
            line.rest()
            return wire.Remove(spectator=name)
    return wire.Remove(_seat(line))


def _fill(line: CommandLine) -> wire.Request:
    return wire.Fill(_seat(line), line.rest())


def _timer(line: CommandLine) -> wire.Request:
    seconds = line.words.number("a number of seconds")
    if seconds > wire.LONGEST_TIMER:
        raise Refused("The timer runs for a day at most.")
    return wire.Configure(turn_seconds=seconds)


def _open(line: CommandLine) -> wire.Request:
    """Parse `EDITION [open|LEVEL]... [KEY=VALUE]... [as NAME]`."""
    terms, *name = re.split(r"(?i)(?:^| )as ", line.rest(), maxsplit=1)
    edition, *words = terms.split() or ["us"]
    rules = parse_overrides(word for word in words if "=" in word)
    others = [word.lower() for word in words if "=" not in word] or ["normal"] * 3
    seats = [
        wire.SeatSetup("open") if w == "open" else wire.SeatSetup("bot", level=w) for w in others
    ]
    preset = rules.pop("preset", "")
    you = wire.SeatSetup("here", "".join(name) or line.client.name)
    return wire.Open(
        wire.Setup(seats=(you, *seats), edition=edition, preset=preset, rules={**rules})
    )


async def _invite(line: CommandLine) -> None:
    lines = invite_lines(line.console) + rejoin_lines(line.console)
    line.console.tell(*lines or ["This table has no invite."])


async def _tables(line: CommandLine) -> None:
    line.console.tell(*lobby_lines(line.client.lobby) if line.client.lobby else ())


TO_LOBBY = _command("lobby", "go back to the lobby", lambda line: wire.Leave())
TABLE_COMMANDS = (
    _command("say TEXT", "talk to the table", lambda line: wire.Say(line.rest(), line.named)),
    _command("sit NAME", "take an open seat, or a second one", lambda line: wire.Sit(line.rest())),
    _command("stand", "give up your seat before the start", lambda line: wire.StandUp(line.seat())),
    _command("watch NAME", "watch under a name", lambda line: wire.Watch(line.rest())),
    _command("claim NAME", "ask for your old seat back", lambda line: wire.Claim(_seat(line))),
    _command("admit N", "grant someone's claim", lambda line: wire.LetIn(line.words.number())),
    _command("refuse N", "turn them away", lambda line: wire.LetIn(line.words.number(), False)),
    Command("invite", "the lines to join and rejoin with", _invite, immediate=True),
    _command("rematch", "ask for another game", lambda line: wire.Rematch()),
    TO_LOBBY,
)
HOST_COMMANDS = (
    _command("start", "begin without the open seats", lambda line: wire.Start()),
    _command("pause", "stop the game", lambda line: wire.Pause(True)),
    _command("unpause", "let it go on", lambda line: wire.Pause(False)),
    _command("remove NAME", "send someone away", _remove),
    _command("fill SEAT [LEVEL]", "seat a bot; with no level, open the seat", _fill),
    _command("reinvite", "change the invite", lambda line: wire.NewInvite()),
    _command("hints on|off", "allow or forbid the coach", _hints),
    _command("timer SECONDS", "time each decision; 0 is no timer", _timer),
)
LOBBY_COMMANDS = (
    Command("tables", "the tables here", _tables, immediate=True),
    _command("enter TABLE", "go to one", lambda line: wire.Enter(line.rest())),
    _command("open EDITION ...", "start one, like: open uk open hard preset=short as Ann", _open),
)
