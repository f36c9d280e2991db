"""Classic moves in ordinary words: whole sets, counts of houses, and goods by name."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any, ClassVar

from passgo.engine.classic import moves as m
from passgo.engine.classic.buildings import next_piece
from passgo.engine.classic.edition import HOTEL
from passgo.engine.classic.narration import goods_parts
from passgo.engine.classic.preview import preview
from passgo.engine.classic.state import State
from passgo.engine.errors import Refused
from passgo.engine.moves import Move
from passgo.engine.sentences import counted, say
from passgo.tui.plain.lenient_parser import LenientParser
from passgo.tui.plain.presenter import Item, Phrasebook
from passgo.tui.rulesets.classic import text_sets as sets

_NOUNS = ("house", "houses", "building", "buildings")
_HOTELS = ("hotel", "hotels")
_SQUARE_MOVES: dict[str, Any] = {"mortgage": m.Mortgage, "lift": m.Lift}


class ClassicPhrasebook(Phrasebook[State]):
    move_help: ClassVar = {
        "build": ("build SET|SQUARE [N]", "add buildings, evenly, like: build orange 6"),
        "sell": ("sell SET|SQUARE [N|all]", "sell buildings at half their cost, evenly"),
        "mortgage": ("mortgage SET|SQUARE", "borrow half the price of one deed or several"),
        "lift": ("lift SET|SQUARE", "pay mortgages off, with 10% interest"),
        "bid": ("bid N [SQUARE]", "bid in an auction; for a building, name its street"),
        "offer": (
            "offer [NAME] GOODS for GOODS",
            "trade deeds, cash and a jail card, like: offer Baltic and $50 for Vermont",
        ),
    }

    def read_moves(
        self, view: State, seat: int, words: LenientParser, earlier: Sequence[Move]
    ) -> list[Move] | None:
        verb, squares = words.take("a move"), view.edition.squares
        if verb in ("build", "sell"):
            return _building(preview(view, seat, earlier), seat, words, verb == "build")
        if verb in _SQUARE_MOVES:
            deeds = _deeds(preview(view, seat, earlier), seat, words, verb == "lift")
            return [_SQUARE_MOVES[verb](deed) for deed in deeds]
        if verb == "advance":
            words.skip("to")
            return [m.Advance(words.square(squares))]
        if verb not in ("bid", "borrow", "repay"):
            return None
        amount = words.maybe_sum(view, view.edition.money, 0)
        if amount is None:
            return None
        if verb != "bid":
            return [m.Borrow(amount) if verb == "borrow" else m.Repay(amount)]
        words.skip_any("on", "for")
        return [m.Bid(amount, words.square(squares) if words else None)]

    def read_item(self, view: State, words: LenientParser, holders: Sequence[int]) -> Item:
        squares = view.edition.squares
        if card := re.match(r"(?i)(get out of )?(jail[ -](free )?)?card\b", " ".join(words.left)):
            del words.left[: len(card[0].split())]
            return Item("card")
        if words.skip("free", before_number=True):
            landings = words.number()
            words.expect("on")
            return Item(f"free {landings} on {words.square(squares)}")
        if words.skip("repay"):
            amount = words.maybe_sum(view, view.edition.money, 0)
            if amount is None:
                raise words.missing("an amount")
            words.expect("after")
            turns = words.number("how many turns")
            words.skip_any("turn", "turns")
            return Item(f"repay {amount} after {turns}")
        deeds = _set_or_square(view, words)
        if len(deeds) > 1:
            name, deeds = (
                sets.title(view, deeds[0]),
                [d for d in deeds if view.owners[d] in holders],
            )
            if not deeds:
                raise Refused(f"That side of the trade holds none of the {name} set.")
        owners = {view.owners[deed] for deed in deeds}
        return Item(" ".join(map(str, deeds)), owners.pop() if len(owners) == 1 else None)

    def money(self, view: State, amount: int) -> str:
        return view.edition.money(amount)

    def terms(self, view: State, offer: Any) -> str:
        give, take = (goods_parts(view.edition, goods) for goods in (offer.give, offer.take))
        return say(*give, " for ", *take).text(view)

    def describe(self, view: State, seat: int, moves: Sequence[Move]) -> str:
        money, squares = view.edition.money, view.edition.squares
        match moves:
            case [m.Bid(amount, square)]:
                return (
                    f"bid {money(amount)}{'' if square is None else f' on {squares[square].name}'}"
                )
            case [m.Advance(square)]:
                return f"advance to {squares[square].name}"
        if not all(isinstance(move, _ESTATE) for move in moves):
            return ""
        steps: list[tuple[Any, bool]] = []  # each move, and whether its piece is a hotel
        for move in moves:
            steps.append((move, _is_hotel(view, move)))
            view = preview(view, seat, [move])
        said = []
        for kind, run in groupby(sorted(steps, key=_order), key=lambda step: type(step[0])):
            like = list(run)
            if kind in (m.Build, m.Sell):
                what = sets.buildings_on(view, ((move.square, hotel) for move, hotel in like))
            elif kind in (m.Mortgage, m.Lift):
                what = sets.deed_names(view, (move.square for move, _ in like))
            else:
                what = money(sum(move.amount for move, _ in like))
            said.append(f"{like[0][0].word} {what}")
        return "; ".join(said)

    def caution(self, view: State, text: str, offer: Any) -> str:
        deeds = {str(deed): deed for deed in (*offer.give.deeds, *offer.take.deeds)}
        number = next((word for word in text.split() if word in deeds), None)
        if number is None:
            return ""
        return (
            f"{number} is {view.edition.squares[deeds[number]].name}."
            f" For cash, write {view.edition.money(int(number))}."
            + " Type withdraw to take the offer back."
            * bool(view.offers)
        )


_ESTATE = (m.Borrow, m.Sell, m.Mortgage, m.Repay, m.Lift, m.Build)  # as they are told


def _order(step: tuple[Any, bool]) -> int:
    return _ESTATE.index(type(step[0]))


def _is_hotel(view: State, move: Move) -> bool:
    if isinstance(move, m.Build):
        return next_piece(view, move.square) == "hotel"
    return isinstance(move, m.Sell) and view.buildings[move.square] == HOTEL


def _set_or_square(view: State, words: LenientParser) -> Sequence[int]:
    """A set, unless its name begins a square's that goes on: "green" but "Green Park"."""
    before = list(words.left)
    squares = words.maybe_set(sets.by_name(view))
    after_set, words.left = words.left, before
    if squares is None:
        return [words.square(view.edition.squares)]
    whole = words.maybe_named((each.name, at) for at, each in enumerate(view.edition.squares))
    if whole is not None and len(words.left) <= len(after_set):
        return [whole]
    words.left = after_set
    return squares


def _deeds(view: State, seat: int, words: LenientParser, mortgaged: bool) -> list[int]:
    """Deeds and sets, with `and` between. Of a set, those that are the player's to change."""
    deeds: list[int] = []
    while words or not deeds:
        named = _set_or_square(view, words)
        fit = [at for at in named if (view.owners[at], view.mortgaged[at]) == (seat, mortgaged)]
        deeds += fit or named[:1]  # the rules then say what is wrong with it
        words.skip_any("and", ",")
    return deeds


def _building(view: State, seat: int, words: LenientParser, up: bool) -> list[Move]:
    """`SET|SQUARE [N|all]` or `N houses on SET|SQUARE`, spread as evenly as it can be."""
    count = None
    if words.peek().isdecimal() and not "".join(words.left[1:2]).isdecimal() and words.left[1:]:
        count = words.number()
    everything = words.skip("all")
    words.skip_any("a", *_NOUNS)
    hotels = words.skip_any(*_HOTELS)
    words.skip_any("on", "from", "the")
    streets = _set_or_square(view, words) if words else _only_set(view, seat, up)
    count = words.count() if count is None else count
    everything |= words.skip("all")
    words.skip_any(*_NOUNS)
    hotels |= words.skip_any(*_HOTELS)
    if count == 0:
        raise Refused("The number of buildings must be 1 or more.")
    if len(streets) == 1 and view.rules.even_build and (everything or hotels or (count or 1) > 1):
        streets = view.edition.set_of[streets[0]] or streets
    plan: list[Move] = []
    done = 0  # buildings; or hotels, if it is those that are counted
    while done < (count or 1) or everything:
        # The dearest street of a set is built on first, and sold from last.
        street = (min if up else max)(streets, key=lambda at: (view.buildings[at], -at))
        if everything and plan and view.buildings[street] == (HOTEL if up else 0):
            break
        move = m.Build(street) if up else m.Sell(street)
        done += not (hotels and up) or _is_hotel(view, move)
        try:
            view = preview(view, seat, [move])
        except Refused as refusal:
            if not plan:
                raise
            most = f"{counted(len(plan), 'building')} can be {'built' if up else 'sold'}"
            raise Refused(f"Only {most}, so nothing was done. After that: {refusal}") from None
        plan.append(move)
        if view.auction and up:  # buildings are short, and go one at a time
            break
    return plan


def _only_set(view: State, seat: int, up: bool) -> Sequence[int]:
    whole = [
        squares
        for squares in view.edition.sets.values()
        if view.edition.building_cost[squares[0]] and view.owns_set(seat, squares[0])
        if up or view.set_is_built_on(squares[0])
    ]
    if not whole:
        raise Refused("You have no whole set to build on." if up else "You have no buildings.")
    if len(whole) > 1:
        raise Refused(f"Name a set: {' or '.join(sets.title(view, each[0]) for each in whole)}.")
    return whole[0]
