"""Deeds and buildings in few words, by naming their sets."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from passgo.engine.classic import events, values
from passgo.engine.classic.state import State
from passgo.engine.sentences import counted, in_words


def title(view: State, square: int) -> str:
    """The name of this deed's set."""
    return view.edition.name_of(view.edition.set_name(square))


def by_name(view: State) -> dict[str, tuple[int, ...]]:
    names: dict[str, tuple[int, ...]] = {}
    for key, squares in view.edition.sets.items():
        spelt = key.replace("_", " ")
        names |= dict.fromkeys(
            (spelt, view.edition.usual_names[key], title(view, squares[0])), squares
        )
    return names


def standing(view: State, squares: Sequence[int]) -> str:
    """What is built on these deeds, and how many are mortgaged, to follow their name."""
    built = pieces(*values.pieces(view, squares))
    mortgaged = sum(view.mortgaged[at] for at in squares)
    share = "" if mortgaged == len(squares) else f"{mortgaged} "
    return f" with {built}" if built else f" ({share}mortgaged)" if mortgaged else ""


def pieces(houses: int, hotels: int) -> str:
    return in_words([counted(n, word) for n, word in ((hotels, "hotel"), (houses, "house")) if n])


def shares(view: State, squares: Sequence[int]) -> str:
    """As in "Ann 2, 1 unsold", or "all Bo's with 6 houses"."""
    owners = Counter(view.owners[at] for at in squares)
    unsold = owners.pop(None, 0)
    said = []
    for owner, count in owners.most_common():
        assert owner is not None
        name, theirs = view.players[owner].name, [s for s in squares if view.owners[s] == owner]
        share = f"all {name}'s" if count == len(squares) else f"{name} {count}"
        said.append(share + standing(view, theirs))
    return ", ".join(said + [f"{unsold} unsold"] * bool(unsold))


def held(view: State, deeds: Collection[int]) -> list[str]:
    """A whole set by its name, and other deeds by theirs."""
    said = []
    for squares in view.edition.sets.values():
        mine = [at for at in squares if at in deeds]
        if len(mine) == len(squares):
            said.append(f"all {title(view, mine[0])}{standing(view, mine)}")
        else:
            said += [view.edition.squares[at].name + standing(view, [at]) for at in mine]
    return said


def deed_names(view: State, squares: Iterable[int]) -> str:
    return in_words([view.edition.squares[at].name for at in squares])


def buildings_on(view: State, changes: Iterable[tuple[int, bool]]) -> str:
    """From (square, whether it is a hotel) pairs, as in "6 houses on orange"."""
    by_set: dict[str, list[tuple[int, bool]]] = {}
    for change in changes:
        by_set.setdefault(title(view, change[0]), []).append(change)
    said = []
    for name, each in by_set.items():
        squares, hotels = {at for at, _ in each}, sum(is_hotel for _, is_hotel in each)
        where = name if len(squares) > 1 else deed_names(view, squares)
        said.append(f"{pieces(len(each) - hotels, hotels)} on {where}")
    return in_words(said)


def merged(view: State, run: Sequence[Any]) -> str:
    """One sentence for a player's several buildings, sales, mortgages or equal payments."""
    match run[0]:
        case events.Built():
            changes = ((e.square, e.buildings > view.rules.hotel_after) for e in run)
            did, total = f"built {buildings_on(view, changes)}", sum(e.cost for e in run)
        case events.Sold() if not any(e.set_came_down for e in run):
            changes = ((e.square, e.piece == "hotel") for e in run)
            did, total = f"sold {buildings_on(view, changes)}", sum(e.proceeds for e in run)
        case events.Mortgaged():
            did = f"mortgaged {deed_names(view, (e.square for e in run))}"
            total = sum(e.proceeds for e in run)
        case events.Lifted():
            did = f"unmortgaged {deed_names(view, (e.square for e in run))}"
            total = sum(e.cost for e in run)
        case events.Paid(int(payer), _, amount) if all(
            (e.amount, e.reason) == (amount, "card") and e.payee is not None for e in run
        ):
            payees = in_words([view.players[e.payee].name for e in run])
            return f"{view.players[payer].name} paid {payees} {view.edition.money(amount)} each"
        case _:
            return ""
    return f"{view.players[run[0].seat].name} {did} for {view.edition.money(total)}"
