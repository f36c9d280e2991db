"""Read-only commands: questions about the position, and the game's history."""

import json

from passgo.engine.errors import Refused
from passgo.engine.house_rules import changed_rules, describe_rules
from passgo.engine.move_parser import MoveParser
from passgo.engine.sentences import in_words
from passgo.engine.undo import standing_events
from passgo.tui.plain.announcer import dice_lines
from passgo.tui.plain.console import LONGEST_ANSWER, CommandLine
from passgo.tui.plain.lenient_parser import LenientParser
from passgo.tui.plain.narration import narrate
from passgo.tui.plain.presenter import place, square_label
from passgo.tui.plain.prompts import offer_text

_STANDINGS = 2  # how many rounds `stats` gives the scores of


async def board(line: CommandLine) -> None:
    line.console.tell(*line.console.presenter.board(line.client.view))


async def look(line: CommandLine) -> None:
    view, presenter, seat = line.client.view, line.console.presenter, line.viewer()
    text = line.rest()
    words, square = LenientParser(text), _square_in_notation(line, text)
    words.skip_any("at", "the")
    if not words:
        lines = _square(line, view.players[seat].at)
    elif square is not None:
        lines, words.left = _square(line, square), []
    elif (player := words.maybe_player(view)) is not None:
        lines = [_standing(line, player), presenter.holdings(view, player)]
    elif squares := words.maybe_set(presenter.set_names(view)):
        lines = list(presenter.one_set(view, squares))
    else:
        lines = _square(line, words.square(view.edition.squares))
    words.finish()
    line.console.answer(lines)


def _square(line: CommandLine, at: int) -> list[str]:
    view = line.client.view
    note = view.edition.squares[at].note
    return [*line.console.presenter.square(view, at, line.viewer()), *filter(None, [note])]


def _square_in_notation(line: CommandLine, text: str) -> int | None:
    words, squares = MoveParser(text), line.client.view.edition.squares
    try:
        square = words.square(squares)
    except Refused:
        return None
    return None if words or square >= len(squares) else square


async def sets(line: CommandLine) -> None:
    line.console.answer(line.console.presenter.sets(line.client.view))


async def shop(line: CommandLine) -> None:
    line.console.tell(line.console.presenter.shop(line.client.view, line.viewer()))


async def ahead(line: CommandLine) -> None:
    view, seat = line.client.view, line.subject()
    if view.over or view.players[seat].out:
        raise Refused(f"{line.console.name(seat)} has no more rolls.")
    line.console.answer(line.console.presenter.ahead(view, seat))


async def where(line: CommandLine) -> None:
    view = line.client.view

    def position(seat: int) -> str:
        at = view.players[seat].at
        there = place(view, seat) if at == view.edition.jail else f"on {square_label(view, at)}"
        return f"{line.console.name(seat)} is {'out' if view.players[seat].out else there}."

    line.console.tell(" ".join(map(position, _asked_about(line))))


async def money(line: CommandLine) -> None:
    view, presenter = line.client.view, line.console.presenter
    sums = (
        f"{line.console.name(seat)} {presenter.phrasebook.money(view, presenter.cash(view, seat))}"
        for seat in _asked_about(line)
    )
    line.console.tell(f"{', '.join(sums)}.")


def _asked_about(line: CommandLine) -> list[int]:
    """The player named, or else all who are still in, the viewer first."""
    if line.words:
        return [line.subject()]
    viewer = line.viewer()
    return sorted(line.client.view.seats_in(), key=lambda seat: seat != viewer)


async def hand(line: CommandLine) -> None:
    line.console.tell(*line.console.presenter.hand(line.client.view, line.subject()))


async def players(line: CommandLine) -> None:
    client, console = line.client, line.console
    view, table = client.view, client.table
    lines = []
    for seat, info in enumerate(table.seats):
        who = {"bot": f"{info.level} bot", "open": "open"}.get(info.kind, info.presence)
        lines.append(f"{seat + 1}. {_standing(line, seat, f' ({who})')}")
    if table.spectators:
        lines.append(f"Watching: {', '.join(table.spectators)}.")
    if table.stage == "playing":
        owing = in_words([console.name(seat) for seat in view.owing])
        clock = "" if client.clock is None else f" Minutes left: {round(client.clock / 60)}."
        lines.append(f"Round {view.round}. Waiting for {owing}: {view.decision}.{clock}")
    console.answer(lines)


def _standing(line: CommandLine, seat: int, aside: str = "") -> str:
    view, console = line.client.view, line.console
    standing = "out" if view.players[seat].out else console.presenter.player_summary(view, seat)
    return f"{console.name(seat)}{aside}: {standing}."


async def offers(line: CommandLine) -> None:
    viewer = line.viewer()
    open_offers = sorted(line.client.view.offers, key=lambda o: viewer not in (o.maker, o.partner))
    line.console.answer([offer_text(line.console, o) for o in open_offers] or ["No offer is open."])


async def rules(line: CommandLine) -> None:
    view, table = line.client.view, line.client.table
    about = {rule.key: rule.about for rule in describe_rules(type(view.rules))}
    changes = changed_rules(view.rules)
    line.console.tell(
        f"{view.edition.title} edition, by the official rules{' but these:' if changes else '.'}",
        *(f"{key} = {str(value).lower()}: {about[key]}." for key, value in changes.items()),
        *dice_lines(table),
    )


async def log(line: CommandLine) -> None:
    everything = line.words.skip("all")
    count = line.words.number("a number of lines, or all") if line.words else LONGEST_ANSWER
    line.words.finish()
    line.require_game()
    lines = narrate(line.client, await line.client.whole_log())
    if not lines:
        line.console.tell("Nothing has happened yet.")
    line.console.tell(*lines[0 if everything else max(len(lines) - count, 0) :])


async def stats(line: CommandLine) -> None:
    line.require_game()
    client, console = line.client, line.console
    standings = await client.standings()
    stride = len(standings) // _STANDINGS + 1
    lines = []
    for standing in standings[::-stride][::-1]:
        scores = (
            f"{console.name(seat)} {client.view.edition.numbers.write(score)}"
            + "".join(f" ({chance:.0%})" for chance in standing.chances[seat : seat + 1])
            for seat, score in enumerate(standing.scores)
            if score or not client.view.players[seat].out
        )
        lines.append(f"Round {standing.round} {client.ruleset.score_name}: {', '.join(scores)}.")
    events = standing_events(await client.whole_log())
    console.answer([*lines, *console.presenter.statistics(client.view, events)])


async def state(line: CommandLine) -> None:
    view = line.client.view
    if line.named is not None:
        view = line.console.presenter.as_seen_by(view, line.named)
    position = line.client.ruleset.position(view)
    if line.client.table.stage == "waiting":
        position["waiting"] = {}
    line.console.tell(json.dumps(position))
