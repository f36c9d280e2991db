"""What the next roll may cost."""

from passgo.ai.classic.board_stats import BoardStats
from passgo.engine.classic.rent import AVERAGE_ROLL, immunity, is_due, rent
from passgo.engine.classic.state import State


def bill(view: State, seat: int, square: int) -> int:
    """What landing here would cost this player."""
    if view.owners[square] is None:
        return view.edition.squares[square].amount
    if not is_due(view, seat, square) or (view.immunities and immunity(view, seat, square)):
        return 0
    return rent(view, square, AVERAGE_ROLL)


def next_bills(
    board: BoardStats, view: State, seat: int, over: float = 0
) -> list[tuple[int, float, int]]:
    """Each amount `over` this one that the next roll may cost, with its chance and its square."""
    player, buildings, ceilings = view.players[seat], view.buildings, board.unbuilt_ceilings
    moving = 1 / 6 if player.jailed and player.tries + 1 < view.rules.jail_tries else 1
    return [
        (amount, chance * moving, square)
        for square, chance in board.reach[player.at].items()
        if (buildings[square] or ceilings[square] > over)
        and (amount := bill(view, seat, square)) > over
    ]
