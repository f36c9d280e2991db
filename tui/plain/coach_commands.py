"""Commands that ask the coach or look ahead. Each ends in moves that `yes` then makes."""

import asyncio

from passgo.engine.errors import Refused
from passgo.engine.moves import Move, Pay
from passgo.tui.plain.console import CommandLine
from passgo.tui.plain.move_commands import describe_moves, propose
from passgo.tui.plain.presenter import capitalized
from passgo.tui.plain.reading import read_moves


async def hint(line: CommandLine) -> None:
    seat, console = line.seat(for_decision=True), line.console
    advice = await line.client.hint(seat)
    if advice.move and advice.move.word != "accept" and (moves := await _raising(line, seat)):
        _propose_raising(line, seat, moves)
    elif advice.move:
        console.tell(advice.text)
        doing = describe_moves(console, seat, [advice.move])
        propose(console, seat, [advice.move], f"{capitalized(doing)}? Yes or no.")
    else:
        console.tell(advice.text)


async def raise_cash(line: CommandLine) -> None:
    seat, client, presenter = line.seat(for_decision=True), line.client, line.console.presenter
    debt = presenter.debt(client.view, seat)
    if not debt:
        raise Refused("You have no debt to raise money for.")
    if presenter.cash(client.view, seat) >= debt:
        raise Refused("You have enough. Type pay.")
    if not (moves := await _raising(line, seat)):
        raise Refused("All that you have would not cover it. Trade, or type bankrupt.")
    _propose_raising(line, seat, moves)


async def plan(line: CommandLine) -> None:
    seat, console = line.seat(for_decision=True), line.console
    moves = read_moves(console, seat, line.rest())
    effects = " ".join(console.presenter.plan(line.client.view, seat, moves))
    propose(console, seat, moves, f"{effects} Do it? Yes or no.")


async def _raising(line: CommandLine, seat: int) -> list[Move]:
    view, presenter = line.client.view, line.console.presenter
    if presenter.debt(view, seat) <= presenter.cash(view, seat):
        return []
    from passgo.ai import coach

    return await asyncio.to_thread(coach.raise_cash, presenter.as_seen_by(view, seat), seat)


def _propose_raising(line: CommandLine, seat: int, moves: list[Move]) -> None:
    view, console, presenter = line.client.view, line.console, line.console.presenter
    money, debt = presenter.phrasebook.money, presenter.debt(view, seat)
    left = presenter.cash_after(view, seat, moves) - debt
    outcome = f"That leaves you {money(view, -left)} short."
    doing = capitalized(describe_moves(console, seat, moves))
    if left >= 0:
        outcome = f"Then pay {money(view, debt)}, which leaves {money(view, left)}."
        moves = [*moves, Pay()]
    propose(console, seat, moves, f"{doing}. {outcome} Do it? Yes or no.")
