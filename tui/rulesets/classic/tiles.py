"""The classic board's squares."""

from functools import lru_cache

from passgo.engine.classic import speed_die
from passgo.engine.classic.edition import HOTEL, Edition
from passgo.engine.classic.rent import AVERAGE_ROLL, immunity, is_due, rent
from passgo.engine.classic.state import State
from passgo.tui.board.presenter import Landing, Tile
from passgo.tui.rulesets.classic.amounts import multiplier_forms
from passgo.tui.rulesets.classic.colours import set_colour
from passgo.tui.widgets.text import Span

_ICONS = {"chance": "?", "chest": "▣"}


def tile(view: State, at: int) -> Tile:
    square = view.edition.squares[at]
    return Tile(
        (square.name, square.short, square.label, square.code),
        colour=set_colour(view.edition, at) if square.color else "button" if square.price else "",
        marks=building_marks(view, at),
        owner=view.owners[at],
        values=_values(view, at),
        faded=view.mortgaged[at],
        icon=_ICONS.get(square.kind, ""),
        dangerous=rent(view, at, AVERAGE_ROLL) >= _dangerous_rent(view.edition),
        mark_colour="gain" if 0 < view.buildings[at] < HOTEL else "loss",
        picture=_buildings_picture(view.buildings[at]),
    )


def landings(view: State, seat: int) -> dict[int, Landing]:
    """The rent, tax or price of each square that the dice could count to."""
    edition, player = view.edition, view.players[seat]
    furthest = 15 if speed_die.is_rolled(view, seat) else 12
    found = {}
    for steps in range(2, furthest + 1, 2 if player.jailed and _needs_doubles(view, seat) else 1):
        at = (player.at + steps) % len(edition.squares)
        square = edition.squares[at]
        owed = square.amount if square.kind == "tax" else 0
        if is_due(view, seat, at) and not immunity(view, seat, at):
            owed = rent(view, at, steps)
        if owed:
            costs = (*edition.money_forms(-owed), *edition.money_forms(owed))
            found[at] = Landing(costs, "loss", "marks what landing costs")
        elif square.price and view.owners[at] is None:
            prices = edition.money_forms(square.price)
            found[at] = Landing(
                (*(f"buy {price}" for price in prices if price != prices[-1]), *prices), "gain"
            )
    return found


def _needs_doubles(view: State, seat: int) -> bool:
    return view.players[seat].tries + 1 < view.rules.jail_tries


@lru_cache(32)
def _dangerous_rent(edition: Edition) -> int:
    """Half the dearest deed's price: on the usual boards, as much as a lap's salary."""
    return max(1, *(square.price // 2 for square in edition.squares))


def _buildings_picture(count: int) -> tuple[tuple[Span, ...], ...]:
    if count == HOTEL:
        walls = Span(" HOTEL ", "card-loss", "card", bold=True)
        return (Span("◢███████◣", "hotel"),), (Span(" "), walls, Span(" "))
    return tuple((Span(" ".join([part] * count), "house"),) for part in ("◢◣", "▛▜") if count)


def building_marks(view: State, at: int) -> tuple[str, ...]:
    count = view.buildings[at]
    if view.mortgaged[at]:
        return ("×",)
    if count == HOTEL:
        return ("HOTEL", "H")
    return (" ".join("▲" * count), "▲" * count, f"{count}▲", str(count)) if count else ()


def rent_now(view: State, at: int) -> tuple[str, ...]:
    """What landing on an owned deed costs, in ever fewer cells."""
    if view.mortgaged[at]:
        return ("mortgaged", "mtg")
    if view.edition.squares[at].kind == "utility":
        return multiplier_forms(view.edition, rent(view, at))
    return view.edition.money_forms(rent(view, at))


def _values(view: State, at: int) -> tuple[str, ...]:
    edition, square = view.edition, view.edition.squares[at]
    if view.owners[at] is not None:
        return rent_now(view, at)
    match square.kind:
        case "go":
            return (*(f"◀ {form}" for form in edition.money_forms(edition.salary)), "◀")
        case "tax":
            return (*edition.money_forms(-square.amount), *edition.money_forms(square.amount))
        case "parking" if view.rules.parking_jackpot:
            return (f"pot {edition.money(view.pot)}", *edition.money_forms(view.pot))
        case "jail":
            held = sum(player.jailed and not player.out for player in view.players)
            return (f"{held} in jail",) if held else ("just visiting", "visiting")
    return edition.money_forms(square.price) if square.price else ()
