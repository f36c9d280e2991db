"""Parsing and formatting island moves, for scenarios and plain mode."""

import re
from typing import get_args

from passgo.engine.errors import Refused
from passgo.engine.island import queries
from passgo.engine.island.edition import KINDS, SKILLS
from passgo.engine.island.moves import Buy, Fly, IslandMove, Learn, Offer, Redeem, Sell
from passgo.engine.island.state import Chip, Goods, IslandState
from passgo.engine.move_parser import MoveParser
from passgo.engine.moves import Accept, Move, Reject, Withdraw

MOVE_HELP = {
    "roll": "roll the dice; in jail, try for a six",
    "bail": "pay to leave jail",
    "fly SQUARE": "fly on from Dodo Airlines",
    "stay": "stay on Dodo Airlines",
    "sell CHIP...": "sell chips: each as pile:value, a whole kind by its name, or all",
    "skip": "sell nothing",
    "pay": "pay your debt",
    "skill NAME": "choose a Skill",
    "buy SLOT": "buy the Decoration in slot 1, 2 or 3",
    "end": "end your turn",
    "redeem K": "finish your Kth Miles card",
    "done": "finish settling your Miles cards",
    "offer NAME give ... for ...": "offer chips by pile, and Bells: offer Bo give 1 1 $3 for 7",
    "accept NAME": "accept that player's offer",
    "reject NAME": "turn down that player's offer",
    "withdraw NAME": "take back your offer to that player",
    "resign": "leave the game for good",
}
_KINDS: dict[str, type[Move]] = {kind.__struct_config__.tag: kind for kind in get_args(IslandMove)}


def parse(view: IslandState, seat: int, text: str) -> Move:
    words = MoveParser(text)
    move = _move(view, seat, words)
    words.finish()
    return move


def phrase(view: IslandState, move: Move) -> str:
    details: list[object] = []
    match move:
        case Fly(detail) | Buy(detail) | Redeem(detail):
            details = [detail]
        case Learn(skill):
            details = [skill]
        case Sell(chips):
            details = [*chips]
        case Accept(partner) | Reject(partner) | Withdraw(partner):
            details = [view.players[partner].name]
        case Offer(partner, give, take):
            details = [view.players[partner].name, "give", *_listed(give), "for", *_listed(take)]
    return " ".join(map(str, [move.word, *details]))


def read_chip(text: str) -> Chip | None:
    found = re.fullmatch(r"(\d{1,3}):(\d{1,7})", text, re.ASCII)
    return Chip(int(found[1]), int(found[2])) if found else None


def _move(view: IslandState, seat: int, words: MoveParser) -> Move:
    match verb := words.verb(_KINDS):
        case "fly":
            return Fly(words.square(view.edition.squares))
        case "sell":
            return Sell(_sale(view, seat, words))
        case "skill":
            for skill in SKILLS:
                if words.skip(skill):
                    return Learn(skill)
            raise words.missing(f"a Skill ({', '.join(SKILLS)})")
        case "buy":
            return Buy(words.number("a slot's number"))
        case "redeem":
            return Redeem(words.number("a card's number"))
        case "offer":
            return Offer(*words.offer(view, lambda: _goods(view, words)))
    kind = _KINDS[verb]
    return kind(words.player(view)) if issubclass(kind, Accept | Reject | Withdraw) else kind()


def _sale(view: IslandState, seat: int, words: MoveParser) -> tuple[Chip, ...]:
    held = view.players[seat].chips
    if words.skip("all"):
        return next(iter(queries.sales(view, seat)), ()) if view.decision == "sell" else (*held,)
    chips: list[Chip] = []
    while words or not chips:
        word = words.peek()
        if (kind := word.removesuffix("s")) in KINDS:
            named = [chip for chip in held if view.edition.kinds[chip.pile] == kind]
            if not named:
                raise Refused(f"{view.players[seat].name} holds no {kind} chip.")
        elif chip := read_chip(word):
            named = [chip]
        else:
            raise words.missing("a chip as pile:value, a kind or all")
        chips += named
        words.take("a chip")
    return tuple(chips)


def _goods(view: IslandState, words: MoveParser) -> Goods:
    piles, bells = [], None
    while words and words.peek() != "for":
        amount = words.money()
        if amount is None:
            piles.append(words.square(view.edition.squares))
        elif bells is None:
            bells = amount
        else:
            raise Refused("Give each side's Bells as one amount.")
    return Goods(tuple(piles), bells or 0)


def _listed(goods: Goods) -> list[object]:
    return [*goods.piles, f"${goods.bells}"] if goods.bells else [*goods.piles]
