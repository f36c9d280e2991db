"""Choices about where the token goes: jail, the Speed Die, and a fine or a Chance."""

from typing import assert_never

from passgo.ai.classic.bills import bill
from passgo.ai.classic.board_stats import BoardStats, squares_in
from passgo.ai.classic.holdings import Ownership
from passgo.ai.classic.style import Style
from passgo.engine.classic.edition import Card
from passgo.engine.classic.odds import resting_odds
from passgo.engine.classic.state import State
from passgo.engine.classic.values import pieces


def turn_out_of_jail(ownership: Ownership, view: State, seat: int) -> tuple[float, float]:
    """What a turn on the board is likely to bring and to cost, against one in jail."""
    board = ownership.board
    gain = board.income
    gain += sum(board.traffic[s] * board.prices[s] for s in squares_in(ownership.free))
    rents = [ownership.build_plan_for(each).rent for each in range(len(ownership.owned))]
    if not view.rules.rent_in_jail:
        gain += rents[seat] * (len(view.seats_in()) - 1)
    return gain, sum(rents) - rents[seat]


def wants_out(ownership: Ownership, view: State, seat: int, style: Style) -> bool:
    gain, cost = turn_out_of_jail(ownership, view, seat)
    return gain > style.jail_liking * (cost + view.edition.bail / 2)


def trip_worth(ownership: Ownership, view: State, seat: int, steps: int) -> float:
    """What moving so far is worth in money: the salary, the square and the roll after it."""
    board = ownership.board
    size = len(board.prices)
    laps, stop = divmod(view.players[seat].at + steps, size)
    worth = float(view.edition.salary * (laps > 0)) + board.income * stop / 7
    for square, chance in resting_odds(view.edition)[stop].items():
        if square == size:
            worth += chance * _jail_worth(ownership, view, seat)
        else:
            onward = sum(p * bill(view, seat, then) for then, p in board.reach[square].items())
            worth += chance * (_square_worth(ownership, view, seat, square) - onward)
    return worth


def chance_card_worth(ownership: Ownership, view: State, seat: int) -> float:
    """What drawing a Chance card is worth on average."""
    cards = [view.edition.cards[card] for card in view.edition.decks["chance"]]
    return sum(_card_worth(ownership, view, seat, card) for card in cards) / max(len(cards), 1)


def _card_worth(ownership: Ownership, view: State, seat: int, card: Card) -> float:
    if steps := view.edition.card_steps(card, view.players[seat].at):
        return trip_worth(ownership, view, seat, steps) - _onward_worth(ownership.board, view, seat)
    rivals = len(view.seats_in()) - 1
    match card.effect:
        case "go_to_jail":
            return _jail_worth(ownership, view, seat)
        case "repairs":
            houses, hotels = pieces(view, view.deeds_of(seat))
            return -houses * card.house - hotels * card.hotel
        case "collect" | "collect_each":
            return card.amount * (rivals if card.effect == "collect_each" else 1)
        case "pay" | "pay_each" | "pay_or_chance":
            return -card.amount * (rivals if card.effect == "pay_each" else 1)
        case "miss_turn":
            gain, cost = turn_out_of_jail(ownership, view, seat)
            return cost - gain
        case "jail_free" | "story" | "advance" | "nearest" | "back" | "go_back_to":
            return 0  # a card that moves the token was valued above
    assert_never(card.effect)


def _onward_worth(board: BoardStats, view: State, seat: int) -> float:
    at = view.players[seat].at
    onward = sum(chance * bill(view, seat, then) for then, chance in board.reach[at].items())
    return board.income * at / 7 - onward


def _jail_worth(ownership: Ownership, view: State, seat: int) -> float:
    gain, cost = turn_out_of_jail(ownership, view, seat)
    return max(cost - gain, 0) * 2 - view.edition.bail - view.edition.salary / 2


def _square_worth(ownership: Ownership, view: State, seat: int, square: int) -> float:
    board, player = ownership.board, view.players[seat]
    if not ownership.free >> square & 1:
        return board.windfall(view.edition.squares[square].kind, view.pot) - bill(
            view, seat, square
        )
    if player.cash < board.prices[square]:
        return 0
    # A deed is worth more the nearer anyone is to its set: one's own to finish, or one to block.
    group = board.group_at[square]
    nearest = max((deeds & group.mask).bit_count() for deeds in ownership.owned)
    mine = (ownership.owned[seat] & group.mask).bit_count()
    return board.prices[square] * (0.5 + (nearest + 2 * mine) / len(group.squares))
