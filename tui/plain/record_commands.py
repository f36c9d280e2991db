"""Commands that look beyond one game: the records, the presets' lengths, and a rematch."""

import asyncio

from msgspec.structs import replace

from passgo.ai.registry import levels
from passgo.engine.errors import Refused
from passgo.engine.house_rules import parse_overrides, presets_of
from passgo.engine.state import State
from passgo.engine.text import folded, quoted, suggestion
from passgo.net.protocol import messages as wire
from passgo.tui.game_length import usual_minutes
from passgo.tui.plain.console import CommandLine
from passgo.tui.record_text import record_sentences, running_score
from passgo.tui.rematch_setup import same_again

REMATCH_EXAMPLE = "rematch add hard, drop Bo, extra Cy 500, preset=short"


async def records(line: CommandLine) -> None:
    """The saves are for the person whose machine this is. A guest hears the running score."""
    from passgo.net.saves.scoreboard import read_scoreboards

    console, client = line.console, line.client
    if console.save_settings:
        console.answer(record_sentences(await asyncio.to_thread(read_scoreboards), line.rest()))
    else:
        console.tell(running_score(client.table) or "No game has been finished at this table yet.")


async def presets(line: CommandLine) -> None:
    ruleset, seats = line.client.ruleset.name, line.client.table.seats
    bots = sum(seat.kind == "bot" for seat in seats)
    lines = []
    for name, preset in presets_of(ruleset).items():
        minutes = usual_minutes(ruleset, name, preset.rules, people=len(seats) - bots, bots=bots)
        lines.append(f"{name}, about {minutes} minutes for this table: {preset.about}.")
    line.console.answer(lines)


async def rematch(line: CommandLine) -> None:
    client = line.client
    if not line.words:
        await client.request(wire.Rematch())
        return
    setup = same_again(client)
    for change in filter(None, map(str.split, line.rest().split(", "))):
        setup = _changed(setup, change, client.view)
    await client.request(wire.ChangeRematch(setup))


def _changed(setup: wire.Setup, words: list[str], view: State) -> wire.Setup:
    seats = list(setup.seats)
    match [words[0].lower(), *words[1:]]:
        case ["add", *name] if name:
            seats.append(_new_seat(" ".join(name), view))
        case ["drop", *name] if name:
            del seats[_place_of(" ".join(name), seats)]
        case ["extra", *name, typed] if name:
            if (amount := view.edition.numbers.read(typed)) is None:
                raise Refused(f"{quoted(typed)} is not an amount of money.")
            place = _place_of(" ".join(name), seats)
            seats[place] = replace(seats[place], extra_money=amount)
        case _ if all("=" in word for word in words):
            rules = parse_overrides(words)
            if "preset" in rules:  # which starts afresh, as it does on the screen
                setup = replace(setup, preset=rules.pop("preset"), rules={})
            return replace(setup, rules=setup.rules | rules)
        case _:
            raise Refused(f"{quoted(' '.join(words))} is not a change. Try: {REMATCH_EXAMPLE}")
    return replace(setup, seats=tuple(seats))


def _new_seat(word: str, view: State) -> wire.SeatSetup:
    if word.lower() in levels(view.edition.ruleset):
        return wire.SeatSetup("bot", level=word.lower())
    return wire.SeatSetup("open") if word.lower() == "open" else wire.SeatSetup("here", word)


def _place_of(name: str, seats: list[wire.SeatSetup]) -> int:
    for place, seat in enumerate(seats):
        if folded(name) in (folded(seat.name), str(place + 1)):
            return place
    fix = suggestion(name, (seat.name for seat in seats if seat.name))
    raise Refused(f"Nobody is called {quoted(name)}. {fix}")
