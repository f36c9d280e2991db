"""Commands for seats, chat, the host's controls and the lobby."""

import re
from collections.abc import Callable

from passgo.engine.errors import Refused
from passgo.engine.house_rules import parse_overrides
from passgo.engine.text import folded
from passgo.net.protocol import messages as wire
from passgo.tui.invitation import NEW_INVITE_OFFER
from passgo.tui.plain.announcer import lobby_lines, rejoin_lines
from passgo.tui.plain.console import Action, CommandLine, Question
from passgo.tui.plain.move_commands import dismiss


def sending(read: Callable[[CommandLine], wire.Request]) -> Action:
    """A command that sends one request. The announcer prints its effect."""

    async def run(line: CommandLine) -> None:
        request = read(line)
        line.words.finish()
        await line.client.request(request)

    return run


def seat_of(line: CommandLine) -> int:
    """A seat by its player's name, or by its number among `players`."""
    seat = line.words.maybe_player(line.client.view)
    if seat is None:
        seat = line.words.number("a player's name or a seat's number") - 1
    if not 0 <= seat < len(line.client.table.seats):
        raise Refused(f"The seats run from 1 to {len(line.client.table.seats)}.")
    return seat


def hints(line: CommandLine) -> wire.Request:
    return wire.Configure(_on_or_off(line))


def countdown(line: CommandLine) -> wire.Request:
    return wire.Configure(auction_countdown=_on_or_off(line))


def _on_or_off(line: CommandLine) -> bool:
    if line.words.peek() not in ("on", "off"):
        raise line.words.missing("on or off")
    return line.words.take("on or off").lower() == "on"


def finish(line: CommandLine) -> wire.Request:
    words = line.words
    if not words:
        return wire.Finish()
    if words.skip("off"):
        return wire.Finish(0)
    minutes = words.number("a number of minutes, or off")
    words.skip("minutes")
    if not 0 < minutes <= wire.LONGEST_CLOCK:
        limits = f"The clock takes 1 to {wire.LONGEST_CLOCK} minutes."
        raise Refused(f"{limits} Type finish for the last round now, or finish off to play on.")
    return wire.Finish(minutes)


async def pause(line: CommandLine) -> None:
    await line.client.pause(True, line.named)


async def unpause(line: CommandLine) -> None:
    await line.client.pause(False, line.named)


async def remove(line: CommandLine) -> None:
    async def change_invite(answer: CommandLine) -> None:
        await answer.client.request(wire.NewInvite())

    await sending(removal)(line)
    line.console.ask(Question(f"{NEW_INVITE_OFFER} Change the invite?", change_invite, dismiss))


def removal(line: CommandLine) -> wire.Request:
    for name in line.client.table.spectators:
        if folded(name) == folded(" ".join(line.words.left)):
            line.rest()
            return wire.Remove(spectator=name)
    return wire.Remove(seat_of(line))


def fill(line: CommandLine) -> wire.Request:
    return wire.Fill(seat_of(line), line.rest())


def timer(line: CommandLine) -> wire.Request:
    seconds = line.words.number("a number of seconds")
    if seconds > wire.LONGEST_TIMER:
        raise Refused("The timer runs for a day at most.")
    return wire.Configure(turn_seconds=seconds)


def open_table(line: CommandLine) -> wire.Request:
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


async def invite(line: CommandLine) -> None:
    invitation, lines = line.console.invitation, rejoin_lines(line.console)
    if invitation:
        lines += [f"Another address: {way}" for way in invitation.other_ways(line.client.table)]
        lines += ["Send your friends this message:", *filter(None, invitation.paragraphs())]
    line.console.answer(lines or ["This table has no invite."])


async def tables(line: CommandLine) -> None:
    line.console.answer(lobby_lines(line.client.lobby) if line.client.lobby else ())


async def leave(line: CommandLine) -> None:
    line.console.finished = True
