"""Commands that only look."""

import json

from passgo.engine.house_rules import changed_rules, describe_rules
from passgo.tui.plain.announcer import dice_lines
from passgo.tui.plain.console import Command, Order

_LOG_LINES = 20


async def _board(order: Order) -> None:
    order.words.finish()
    order.console.tell(*order.console.dialect.board(order.client.view))


async def _look(order: Order) -> None:
    view, dialect, seat = order.client.view, order.console.dialect, order.viewer()
    square = order.words.square(view.edition.squares) if order.words else view.players[seat].at
    order.words.finish()
    order.console.tell(*dialect.square(view, square, seat))


async def _hand(order: Order) -> None:
    view = order.client.view
    seat = order.words.player(view) if order.words else order.viewer()
    order.words.finish()
    order.console.tell(*order.console.dialect.hand(view, seat))


async def _players(order: Order) -> None:
    order.words.finish()
    client, console = order.client, order.console
    view, table = client.view, client.table
    for seat, info in enumerate(table.seats):
        who = {"bot": f"{info.level} bot", "open": "open"}.get(info.kind, info.presence)
        standing = "out" if view.players[seat].out else console.dialect.standing(view, seat)
        console.tell(f"{seat + 1}. {console.name(seat)} ({who}): {standing}.")
    if table.spectators:
        console.tell(f"Watching: {', '.join(table.spectators)}.")
    if table.stage == "playing":
        owing = " and ".join(map(console.name, view.owing))
        console.tell(f"Round {view.round}. Waiting for {owing}: {view.decision}.")
    if client.clock is not None:
        console.tell(f"Minutes left: {round(client.clock / 60)}.")


async def _offers(order: Order) -> None:
    order.words.finish()
    lines = list(order.console.dialect.offers(order.client.view))
    order.console.tell(*lines or ["No offer is open."])


async def _rules(order: Order) -> None:
    order.words.finish()
    view, table = order.client.view, order.client.table
    about = {rule.key: rule.about for rule in describe_rules(type(view.rules))}
    changes = changed_rules(view.rules)
    order.console.tell(
        f"{view.edition.title} edition, by the official rules{' but these:' if changes else '.'}",
        *(f"{key} = {str(value).lower()}: {about[key]}." for key, value in changes.items()),
        *dice_lines(table),
    )


async def _log(order: Order) -> None:
    everything = order.words.skip("all")
    count = order.words.number("a number of lines, or all") if order.words else _LOG_LINES
    order.words.finish()
    order.need_game()
    lines = order.console.narrate(await order.client.whole_log())
    if not lines:
        order.console.tell("Nothing has happened yet.")
    order.console.tell(*lines[0 if everything else max(len(lines) - count, 0) :])


async def _stats(order: Order) -> None:
    order.words.finish()
    order.need_game()
    client, console = order.client, order.console
    standings = await client.standings()
    stride = len(standings) // 10 + 1
    for standing in standings[::-stride][::-1]:
        scores = (
            f"{console.name(seat)} {score:,}"
            + "".join(f" ({chance:.0%})" for chance in standing.chances[seat : seat + 1])
            for seat, score in enumerate(standing.scores)
        )
        console.tell(f"Round {standing.round} {client.ruleset.score_name}: {', '.join(scores)}.")
    console.tell(*console.dialect.statistics(client.view, await client.whole_log()))


async def _state(order: Order) -> None:
    order.words.finish()
    view = order.client.view
    if order.named is not None:
        view = order.console.dialect.as_seen_by(view, order.named)
    position = order.client.ruleset.position(view)
    if order.client.table.stage == "waiting":
        position["waiting"] = {}
    order.console.tell(json.dumps(position))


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
