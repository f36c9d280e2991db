"""Commands about the table itself: seats, talk, the host's controls and the lobby."""

import re
from collections.abc import Awaitable, Callable

from passgo.engine.errors import Refused
from passgo.engine.house_rules import parse_overrides
from passgo.engine.text import folded
from passgo.net.protocol import messages as wire
from passgo.tui.plain.announcer import invite_lines, lobby_lines, rejoin_lines
from passgo.tui.plain.console import Command, Order


def _sends(read: Callable[[Order], wire.Request]) -> Callable[[Order], Awaitable[None]]:
    """A command that is one request. The table says what came of it."""

    async def run(order: Order) -> None:
        request = read(order)
        order.words.finish()
        await order.client.request(request)

    return run


def _seat(order: Order) -> int:
    """A seat by its player's name, or by its number among `players`."""
    seat = order.words.maybe_player(order.client.view)
    if seat is None:
        seat = order.words.number("a player's name or a seat's number") - 1
    if not 0 <= seat < len(order.client.table.seats):
        raise Refused(f"The seats run from 1 to {len(order.client.table.seats)}.")
    return seat


def _switch(order: Order) -> bool:
    if order.words.peek() not in ("on", "off"):
        raise order.words.missing("on or off")
    return order.words.take("on or off") == "on"


def _remove(order: Order) -> wire.Request:
    for name in order.client.table.spectators:
        if folded(name) == folded(" ".join(order.words.left)):
            order.rest()
            return wire.Remove(spectator=name)
    return wire.Remove(_seat(order))


def _fill(order: Order) -> wire.Request:
    return wire.Fill(_seat(order), order.rest())


def _timer(order: Order) -> wire.Request:
    seconds = order.words.number("a number of seconds")
    if seconds > wire.LONGEST_TIMER:
        raise Refused("The timer runs for a day at most.")
    return wire.Configure(turn_seconds=seconds)


def _open(order: Order) -> wire.Request:
    """The edition; `open` or a bot's level for each other seat, and rules; then `as` a name."""
    terms, *name = re.split(r"(?i)(?:^| )as ", order.rest(), maxsplit=1)
    edition, *words = terms.split() or ["us"]
    rules = parse_overrides(word for word in words if "=" in word)
    others = [word.lower() for word in words if "=" not in word] or ["normal"] * 3
    seats = [
        wire.SeatSetup("open") if w == "open" else wire.SeatSetup("bot", level=w) for w in others
    ]
    preset = rules.pop("preset", "")
    you = wire.SeatSetup("here", "".join(name) or order.client.name)
    return wire.Open(
        wire.Setup(seats=(you, *seats), edition=edition, preset=preset, rules={**rules})
    )


async def _invite(order: Order) -> None:
    order.words.finish()
    order.console.tell(
        *invite_lines(order.console) + rejoin_lines(order.console) or ["This table has no invite."]
    )


async def _tables(order: Order) -> None:
    order.words.finish()
    order.console.tell(*lobby_lines(order.client.lobby) if order.client.lobby else ())


def _command(usage: str, about: str, read: Callable[[Order], wire.Request]) -> Command:
    return Command(usage, about, _sends(read), at_once=True)


TO_LOBBY = _command("lobby", "go back to the lobby", lambda o: wire.Leave())
TABLE_COMMANDS = (
    _command("say TEXT", "talk to the table", lambda o: wire.Say(o.rest(), o.named)),
    _command("sit NAME", "take an open seat, or a second one", lambda o: wire.Sit(o.rest())),
    _command("stand", "give up your seat before the start", lambda o: wire.Stand(o.seat())),
    _command("watch NAME", "watch under a name", lambda o: wire.Watch(o.rest())),
    _command("claim NAME", "ask for your old seat back", lambda o: wire.Claim(_seat(o))),
    _command("admit N", "grant someone's claim", lambda o: wire.LetIn(o.words.number())),
    _command("refuse N", "turn them away", lambda o: wire.LetIn(o.words.number(), allow=False)),
    Command("invite", "the lines to join and rejoin with", _invite, at_once=True),
    _command("rematch", "ask for another game", lambda o: wire.Rematch()),
    TO_LOBBY,
)  # fmt: skip
HOST_COMMANDS = (
    _command("start", "begin without the open seats", lambda o: wire.Start()),
    _command("pause", "stop the game", lambda o: wire.Pause(True)),
    _command("unpause", "let it go on", lambda o: wire.Pause(False)),
    _command("remove NAME", "send someone away", _remove),
    _command("fill SEAT [LEVEL]", "seat a bot; with no level, open the seat", _fill),
    _command("reinvite", "change the invite", lambda o: wire.NewInvite()),
    _command("hints on|off", "allow or forbid the coach", lambda o: wire.Configure(_switch(o))),
    _command("timer SECONDS", "time each decision; 0 is no timer", _timer),
)  # fmt: skip
LOBBY_COMMANDS = (
    Command("tables", "the tables here", _tables, at_once=True),
    _command("enter TABLE", "go to one", lambda o: wire.Enter(o.rest())),
    _command("open EDITION ...", "start one, like: open uk open hard preset=short as Ann", _open),
)  # fmt: skip
