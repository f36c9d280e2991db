"""The message printed on leaving a table, which says how to resume or rejoin."""

from collections.abc import Callable

from passgo.engine import sentences
from passgo.net.client.client import Client

SshLines = Callable[[str], list[str]]
"""For a rejoin code, the command or link that brings this person back by the way that they came."""


def rejoin_line(client: Client, ssh_lines: SshLines) -> str:
    """The line that gives a guest their seats back, if they have any in an unfinished game."""
    if not client.seats or not client.table.code or client.table.stage == "over":
        return ""
    return next(iter(ssh_lines(client.table.code)), "")


def guests_present(client: Client) -> list[str]:
    """The names of the other people who are connected to the table."""
    players = [
        seat.name
        for index, seat in enumerate(client.table.seats)
        if seat.kind == "person" and seat.presence == "here" and index not in client.seats
    ]
    watching = list(client.table.spectators)
    # A host with no seat is a spectator too, and was here before the others.
    return [*players, *(watching if client.seats else watching[1:])]


def list_names(names: list[str]) -> str:
    """The names as "a, b and c", cut short if there are more than seven."""
    shown = names if len(names) <= 7 else [*names[:6], f"{len(names) - 6} others"]
    return sentences.in_words(shown)


def resume_hint(
    client: Client, ssh_lines: SshLines, *, is_serving: bool, plain: bool = False
) -> str:
    if not client.at_table:
        return ""
    game = client.table.id
    if is_serving and client.table.stage == "over":
        return f"The game is saved. To watch it again: passgo replay {game}"
    if is_serving:
        return f"The game is saved. To go on with it: passgo resume {game}{' --plain' * plain}"
    line = rejoin_line(client, ssh_lines)
    return line and f"To get your seat back: {line}"
