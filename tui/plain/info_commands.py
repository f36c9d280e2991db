"""Read-only commands: the board, hands, rules, log and statistics."""

import json

from passgo.engine.house_rules import changed_rules, describe_rules
from passgo.tui.plain.announcer import dice_lines
from passgo.tui.plain.console import Command, CommandLine

_LOG_LINES = 20


async def _board(line: CommandLine) -> None:
    line.console.tell(*line.console.presenter.board(line.client.view))


async def _look(line: CommandLine) -> None:
    view, presenter, seat = line.client.view, line.console.presenter, line.viewer()
    square = line.words.square(view.edition.squares) if line.words else view.players[seat].at
    line.words.finish()
    line.console.tell(*presenter.square(view, square, seat))


async def _hand(line: CommandLine) -> None:
    view = line.client.view
    seat = line.words.player(view) if line.words else line.viewer()
    line.words.finish()
    line.console.tell(*line.console.presenter.hand(view, seat))


async def _players(line: CommandLine) -> None:
    client, console = line.client, line.console
    view, table = client.view, client.table
    for seat, info in enumerate(table.seats):
        who = {"bot": f"{info.level} bot", "open": "open"}.get(info.kind, info.presence)
        standing = "out" if view.players[seat].out else console.presenter.player_summary(view, seat)
        console.tell(f"{seat + 1}. {console.name(seat)} ({who}): {standing}.")
    if table.spectators:
        console.tell(f"Watching: {', '.join(table.spectators)}.")
    if table.stage == "playing":
        owing = " and ".join(map(console.name, view.owing))
        console.tell(f"Round {view.round}. Waiting for {owing}: {view.decision}.")
    if client.clock is not None:
        console.tell(f"Minutes left: {round(client.clock / 60)}.")


async def _offers(line: CommandLine) -> None:
    lines = list(line.console.presenter.offers(line.client.view))
    line.console.tell(*lines or ["No offer is open."])


async def _rules(line: CommandLine) -> None:
    view, table = line.client.view, line.client.table
    about = {rule.key: rule.about for rule in describe_rules(type(view.rules))}
    changes = changed_rules(view.rules)
    line.console.tell(
        f"{view.edition.title} edition, by the official rules{' but these:' if changes else '.'}",
        *(f"{key} = {str(value).lower()}: {about[key]}." for key, value in changes.items()),
        *dice_lines(table),
    )


async def _log(line: CommandLine) -> None:
    everything = line.words.skip("all")
    count = line.words.number("a number of lines, or all") if line.words else _LOG_LINES
    line.words.finish()
    line.require_game()
    lines = line.console.narrate(await line.client.whole_log())
    if not lines:
        line.console.tell("Nothing has happened yet.")
    line.console.tell(*lines[0 if everything else max(len(lines) - count, 0) :])


async def _stats(line: CommandLine) -> None:
    line.require_game()
    client, console = line.client, line.console
    standings = await client.standings()
    stride = len(standings) // 10 + 1
    for standing in standings[::-stride][::-1]:
        scores = (
            f"{console.name(seat)} {score:,}"
            + "".join(f" ({chance:.0%})" for chance in standing.chances[seat : seat + 1])
            for seat, score in enumerate(standing.scores)
        )
        console.tell(f"Round {standing.round} {client.ruleset.score_name}: {', '.join(scores)}.")
    console.tell(*console.presenter.statistics(client.view, await client.whole_log()))


async def _state(line: CommandLine) -> None:
    view = line.client.view
    if line.named is not None:
        view = line.console.presenter.as_seen_by(view, line.named)
    position = line.client.ruleset.position(view)
    if line.client.table.stage == "waiting":
        position["waiting"] = {}
    line.console.tell(json.dumps(position))


COMMANDS = (
    Command("board", "every square", _board),
    Command("look SQUARE", "one square, and your chance of landing there", _look),
    Command("hand [NAME]", "what you hold, or someone else does", _hand),
    Command("players", "where everyone stands", _players),
    Command("offers", "the open offers", _offers),
    Command("rules", "the rules in force", _rules),
    Command("log [N|all]", "what has happened", _log),
    Command("stats", "scores, chances of winning, landings and dice", _stats),
    Command("state", "the position as one line of JSON", _state),
)
