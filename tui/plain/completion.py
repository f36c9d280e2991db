"""Completing a line from the table of commands: its verb, and then what its usage names."""

import re
from collections.abc import Iterator, Mapping

from passgo.tui.plain.commands import commands_for
from passgo.tui.plain.console import Command, Console
from passgo.tui.plain.help import by_topic

_GOODS = ("GOODS", "OFFER", "MOVE")  # these stand for names of every kind


def complete(console: Console, text: str) -> tuple[int, list[str]]:
    """Where the unfinished name begins in the text, and what it could become."""
    client, commands = console.client, commands_for(console)
    start = text.rfind(";") + 1
    own = [console.name(seat) for seat in client.seats] if len(client.seats) > 1 else []
    for name in own:
        if text[start:].lstrip().lower().startswith(f"{name.lower()} "):
            start = text.lower().index(name.lower(), start) + len(name)
    verb = re.match(r"\s*(\S+)\s", text[start:])
    if not verb:
        known = [*(c.verb for c in commands.values() if c.listed(console)), *own]
    elif command := commands.get(verb[1].lower()):
        start += verb.end()
        known = list(_arguments(console, commands, command))
    else:
        known = []
    # A name may have several words, so the longest ending that begins one is taken.
    for word in re.finditer(r"(?<![^\s;])(?=\S|$)", text):
        if word.start() >= start:
            typed = text[word.start() :].lower()
            if found := {name for name in known if name.lower().startswith(typed)}:
                return word.start(), sorted(found, key=str.lower)
    return len(text), []


def _arguments(
    console: Console, commands: Mapping[str, Command], command: Command
) -> Iterator[str]:
    client = console.client
    for word in re.findall(r"\w+", command.usage)[1:]:
        if word.islower():
            yield word
        elif word == "WORD":
            yield from by_topic(console, commands)
            yield from (each.verb for each in commands.values() if each.listed(console))
        elif client.at_table:
            if word in ("NAME", "SEAT", *_GOODS):
                yield from (seat.name for seat in client.table.seats if seat.name)
            if word in ("SQUARE", *_GOODS):
                yield from (square.name for square in client.view.edition.squares)
            if word in ("SET", "KIND", *_GOODS):
                yield from console.presenter.set_names(client.view)
            if word == "MOVE":
                yield from (each.verb for each in commands.values() if each.topic == "moves")
        elif client.lobby and word == "TABLE":
            yield from (table.id for table in client.lobby.tables)
        elif client.lobby and word == "EDITION":
            yield from (edition.name for edition in client.lobby.editions)
