"""The classic board's squares."""

from passgo.engine.classic.edition import HOTEL, Edition
from passgo.engine.classic.rent import rent
from passgo.engine.classic.state import State
from passgo.tui.board.presenter import Tile
from passgo.tui.rulesets.classic.colours import set_colour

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
    )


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
        return (f"{rent(view, at)}× dice", f"{rent(view, at)}×")
    return _amounts(view.edition, rent(view, at))


def _values(view: State, at: int) -> tuple[str, ...]:
    edition, square = view.edition, view.edition.squares[at]
    if view.owners[at] is not None:
        return rent_now(view, at)
    match square.kind:
        case "go":
            return (f"◀ {edition.money(edition.salary)}", "◀")
        case "tax":
            return _amounts(edition, -square.amount)
        case "parking" if view.rules.parking_jackpot:
            return (f"pot {edition.money(view.pot)}", *_amounts(edition, view.pot))
        case "jail":
            held = sum(player.jailed and not player.out for player in view.players)
            return (f"{held} in jail",) if held else ("just visiting", "visiting")
    return _amounts(edition, square.price) if square.price else ()


def _amounts(edition: Edition, amount: int) -> tuple[str, ...]:
    if abs(amount) < 10_000:
        return (edition.money(amount), str(amount))
    unit, size = ("k", 1000) if abs(amount) < 10**6 else ("M", 10**6)
    return (edition.money(amount), str(amount), f"{round(amount / size)}{unit}")
