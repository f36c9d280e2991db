"""The cards in the board's centre: title deeds, the other squares, and notable events."""

from passgo.engine.classic.events import CardDrawn, Traded, WentBankrupt
from passgo.engine.classic.moves import Goods
from passgo.engine.classic.narration import goods_parts, instruction
from passgo.engine.classic.odds import landing_odds, next_roll_odds
from passgo.engine.classic.rent import immunity, is_due
from passgo.engine.classic.state import State
from passgo.engine.classic.taxes import tax_percent
from passgo.engine.classic.values import lift_cost, mortgage_value
from passgo.engine.events import Event
from passgo.engine.sentences import counted, say
from passgo.tui.board.presenter import Card
from passgo.tui.rulesets.classic.amounts import fit_money
from passgo.tui.rulesets.classic.colours import colour_of, set_colour
from passgo.tui.rulesets.classic.rent_ladder import rent_ladder
from passgo.tui.rulesets.classic.tiles import rent_now
from passgo.tui.widgets.text import (
    Line,
    Row,
    Span,
    bold,
    cells,
    clip,
    fitting,
    sentence_line,
    spans,
)

_ONE_LINE = 31  # columns that every lone card has
_FIGURE_IN_COLUMN = 6
_LONGEST_SIDE = 80  # columns of a trade's side, which then wraps to three lines or so


def square_card(view: State, seat: int, at: int) -> Card:
    square = view.edition.squares[at]
    foot = footnote(view, at) if square.note else _odds(view, seat, at)
    if square.price:
        holder = _ownership(view, seat, at)
        title = view.edition.name_of(view.edition.set_name(at))
        named = [Span(f"{title[:1].upper()}{title[1:]} · "), holder]
        fits = square.color and cells(named) <= _ONE_LINE
        return deed_card(view, at, named if fits else _one_line(holder), foot)
    colour = colour_of(view.edition, square.kind)
    return Card(square.name.upper(), colour, ["", _purpose(view, at), "", foot])


def deed_card(view: State, at: int, *notes: Line) -> Card:
    """A title deed, with its present rent picked out and up to two lines at its foot."""
    square = view.edition.squares[at]
    rents, costs = _figures(view, at, _FIGURE_IN_COLUMN)
    if square.color:  # in two columns, each read downwards
        entries = [*rents, *costs]
        half = (len(entries) + 1) // 2
        rows = [
            _side_by_side(entries[row], entries[half + row : half + row + 1]) for row in range(half)
        ]
    else:
        rows = [*rents[:4], _side_by_side(costs[0], costs[1:])]
    rents, costs = _figures(view, at, _ONE_LINE // 2)
    tall: list[Row | Line] = [*rents, "", *costs, "", *notes]
    return Card(square.name.upper(), set_colour(view.edition, at), [*rows, *notes], tall)


def _figures(view: State, at: int, room: int) -> tuple[list[Row], list[Row]]:
    """A deed's rents and its costs, with each amount in so many cells."""
    edition, square = view.edition, view.edition.squares[at]
    costs = {"House": edition.building_cost[at]} if square.color else {}
    costs["Price"] = square.price
    if view.mortgaged[at]:
        costs["To lift"] = lift_cost(view, at)
    else:
        costs["Mortgage"] = mortgage_value(view, at)
    return (
        [_pair(rent.label, rent.amount, rent.current) for rent in rent_ladder(view, at, room)],
        [_pair(label, fit_money(edition, amount, room)) for label, amount in costs.items()],
    )


def event_card(view: State, event: Event) -> Card | None:
    """A card for each event that matters most, since a line of the log is easily missed."""
    match event:
        case CardDrawn(card=index):
            return _drawn_card(view, index)
        case Traded(maker, partner, give, take):
            sides = [_gets(view, maker, take), _gets(view, partner, give)]
            return Card("A DEAL", "card-gain", sides, ["", sides[0], "", sides[1], ""])
        case WentBankrupt():
            return _bankruptcy_card(view, event)
    return None


def _gets(view: State, seat: int, goods: Goods) -> Line:
    terms = sentence_line(view, say(*goods_parts(view.edition, goods)), short=True)
    return clip([bold(view.players[seat].name), " gets ", *terms], _LONGEST_SIDE)


def _bankruptcy_card(view: State, event: WentBankrupt) -> Card:
    heir = "The bank" if event.creditor is None else view.players[event.creditor].name
    estate = [view.edition.money(event.cash)] if event.cash else []
    estate += [counted(len(event.deeds), "deed")] if event.deeds else []
    rows: list[Line] = [
        bold(f"{view.players[event.seat].name} is out of the game."),
        f"{heir} takes {' and '.join(estate)}." if estate else "Nothing is left to take.",
    ]
    title = "RESIGNED" if event.resigned else "BANKRUPT"
    return Card(title, "card-loss", rows, ["", *rows, ""], lasting=True, portrait=event.seat)


def first_set_card(before: State, view: State) -> Card | None:
    """For a player who now holds a whole colour set, and held none before."""
    if before.owners == view.owners:
        return None
    had = _set_holders(before)
    firsts = {seat: at for seat, at in _set_holders(view).items() if seat not in had}
    if not firsts:
        return None
    rows: list[Line] = [
        bold(f"{view.players[seat].name} has all the {_set_words(view, at)}.")
        for seat, at in firsts.items()
    ]
    rows.append("Rent doubles. Time to build!")
    seat, at = next(iter(firsts.items()))
    portrait = None if firsts.keys() - {seat} else seat
    return Card("A FIRST SET!", set_colour(view.edition, at), rows, portrait=portrait)


def _set_holders(view: State) -> dict[int, int]:
    """Each seat that holds a whole colour set, with a street of it."""
    return {
        owner: at
        for at, owner in enumerate(view.owners)
        if owner is not None and view.edition.squares[at].color and view.owns_set(owner, at)
    }


def _drawn_card(view: State, index: int) -> Card:
    edition = view.edition
    card, deck = edition.cards[index], edition.deck_of(index)
    what = bold(instruction(edition, card))
    rows: list[Line] = [card.text, what] if card.text else ["", what, ""]
    tall: list[Line] = ["", card.text, "", what, ""] if card.text else rows
    return Card(edition.name_of(deck).upper(), colour_of(edition, deck), rows, tall)


def set_progress(view: State, seat: int, at: int) -> Line:
    """What owning this deed would do for a player, or else against a rival."""
    edition = view.edition
    others = [view.owners[other] for other in edition.set_of[at] if other != at]
    title, held = _set_words(view, at), others.count(seat)
    if held == len(others):
        return _one_line(bold(f"Completes your {title}", "card-gain"))
    if others[0] is not None and others.count(others[0]) == len(others):
        return _one_line(bold(f"Blocks {view.players[others[0]].name}'s set", "card-loss"))
    free = others.count(None)
    if held:
        return _one_line(bold(f"Makes {held + 1}/{len(others) + 1} of the {title}", "card-gain"))
    if free == len(others):
        return Span(f"No {title} are sold yet", "card-muted")
    return Span(f"Others have {len(others) - free} of the {title}", "card-muted")


def _set_words(view: State, at: int) -> str:
    """Its set by name, for those who cannot tell it by its colour: "reds", "railroads"."""
    edition, key = view.edition, view.edition.set_name(at)
    if not edition.squares[at].color:
        return edition.name_of(key)
    return edition.name_of(key) + (" streets" if key in edition.names else "s")


def footnote(view: State, at: int) -> Line:
    """The board's own note on the square, or else how often it is landed on."""
    if note := view.edition.squares[at].note:
        return Span(note, "card-muted")
    return Span(f"{landing_odds(view.edition)[at]:.1%} of all rolls end here", "card-muted")


def _pair(label: str, amount: str, marked: bool = False) -> Row:
    if marked:
        return Row(bold(label, "card-loss"), bold(amount, "card-loss"))
    return Row(Span(label, "card-gain") if "▲" in label else label, amount)


def _side_by_side(left: Row, right: list[Row]) -> Row:
    return Row(_column(left, 14), _column(right[0], 15) if right else "")


def _column(pair: Row, width: int) -> list[Span]:
    label, amount = spans(pair.left), spans(pair.right)
    return [*label, Span(" " * max(1, width - cells(label) - cells(amount))), *amount]


def _ownership(view: State, seat: int, at: int) -> Span:
    owner = view.owners[at]
    if owner is None:
        return bold("For sale", "card-gain")
    name = view.players[owner].name
    if view.mortgaged[at]:
        return bold(f"{name}'s, mortgaged")
    if grant := immunity(view, seat, at):
        return bold(f"{name}'s; {counted(grant.landings, 'free stay')}")
    if owner != seat and not is_due(view, seat, at):
        return bold(f"{name}'s; none due")
    return bold(f"{name}'s, rent {fitting(9, *rent_now(view, at))}")


def _odds(view: State, seat: int, at: int) -> Line:
    player = view.players[seat]
    if player.at == at or player.out or view.over or view.decision in ("bus", "triple"):
        return footnote(view, at)
    odds = next_roll_odds(view, seat)
    chance = odds[at] + (odds[-1] if at == view.edition.jail else 0)  # the last is "in jail"
    name = clip(player.name, 13)[0].text
    return Span(f"{name}'s next roll: {chance:.1%}", "card-muted")


def _purpose(view: State, at: int) -> str:
    edition, rules, square = view.edition, view.rules, view.edition.squares[at]
    money = edition.money
    match square.kind:
        case "go":
            bonus = f", and {money(rules.go_bonus)} more for landing here" if rules.go_bonus else ""
            return f"Collect {money(edition.salary)} as you pass{bonus}."
        case "tax" if percent := tax_percent(view, at):
            return f"Pay {money(square.amount)}, or {percent}% of all that you are worth."
        case "tax":
            return f"Pay {money(square.amount)}."
        case "jail":
            tries = counted(rules.jail_tries, "roll")
            return (
                f"Visitors pay nothing. Prisoners pay {money(edition.bail)}, use a card, "
                f"or have {tries} for doubles."
            )
        case "go_to_jail":
            return "Go straight to jail, with no salary."
        case "parking" if rules.parking_jackpot:
            return f"Win the pot of taxes and fines: now {money(view.pot)}."
        case "parking":
            return "Nothing happens here."
    return f"Draw a {edition.name_of(square.kind)} card."


def _one_line(line: Line) -> Line:
    return clip(line, _ONE_LINE)
