"""The island's moves in ordinary words: chips by kind and count, and Decorations by name."""

from collections.abc import Sequence
from typing import Any, ClassVar

from passgo.engine.errors import Refused
from passgo.engine.island import queries, wording
from passgo.engine.island.edition import SKILLS
from passgo.engine.island.moves import Buy, Fly, Learn, Redeem, Sell
from passgo.engine.island.narration import swap_parts
from passgo.engine.island.state import Chip, IslandState
from passgo.engine.moves import Move
from passgo.engine.sentences import say
from passgo.engine.text import folded
from passgo.tui.plain.lenient_parser import LenientParser
from passgo.tui.plain.presenter import Item, Phrasebook


class IslandPhrasebook(Phrasebook[IslandState]):
    move_help: ClassVar = {
        "sell": (
            "sell [N] KIND|all",
            "sell chips, like: sell 2 fish; one exact chip is pile:value",
        ),
        "buy": ("buy SLOT", "buy a Decoration, by its slot or its name"),
        "skill": ("skill haggler|merchant|forager|peddler", "choose a Skill"),
        "redeem": ("redeem [K]", "finish your Kth Miles card, or the first that is ready"),
        "offer": (
            "offer [NAME] GOODS for GOODS",
            "trade chips and Bells, like: offer Bo 2 fish and 3 Bells for 1 fossil",
        ),
    }

    def read_moves(
        self, view: IslandState, seat: int, words: LenientParser, earlier: Sequence[Move]
    ) -> list[Move] | None:
        match words.take("a move"):
            case "fly":
                words.skip("to")
                return [Fly(words.square(view.edition.squares))]
            case "sell" if words:
                return [Sell(_sale(view, seat, words))]
            case "skill":
                own = words.maybe_named((view.edition.name_of(s), n) for n, s in enumerate(SKILLS))
                return None if own is None else [Learn(SKILLS[own])]
            case "buy" if words:
                return _purchase(view, words)
            case "redeem" if not words:
                cards = enumerate(view.players[seat].cards, 1)
                ready = [number for number, card in cards if queries.is_ready(view, seat, card)]
                if not ready:
                    raise Refused("None of your Miles cards is ready.")
                return [Redeem(ready[0])]
        return None

    def read_item(self, view: IslandState, words: LenientParser, holders: Sequence[int]) -> Item:
        is_counted = words.left[1:] and folded(words.left[1]) not in (
            "for",
            "to",
            "from",
            "and",
            ",",
        )
        count = words.count() if is_counted and not words.left[1].isdecimal() else None
        if words.skip_any("chip", "chips"):
            words.skip("from")
        islands = words.maybe_set(islands_by_kind(view)) or [words.square(view.edition.squares)]
        words.skip_any("chip", "chips")
        count = 1 if count is None else count
        held = {seat: _cheapest(view, seat, islands) for seat in holders}
        able = [seat for seat in holders if len(held[seat]) >= count]
        if not able:
            names = " or ".join(view.players[seat].name for seat in holders)
            raise Refused(f"{names} has too few such chips.")
        if len(able) > 1:
            raise Refused("Say whom the offer is for: put their name after the first word.")
        return Item(" ".join(str(chip.pile) for chip in held[able[0]][:count]), able[0])

    def money(self, view: IslandState, amount: int) -> str:
        return wording.bells(amount)

    def terms(self, view: IslandState, offer: Any) -> str:
        return say(*swap_parts(view, offer.give, offer.take)).text(view)

    def describe(self, view: IslandState, seat: int, moves: Sequence[Move]) -> str:
        match moves:
            case [Fly(square)]:
                return f"fly to {view.edition.squares[square].name}"
            case [Learn(skill)]:
                return f"become the {view.edition.name_of(skill)}"
            case [Sell(chips)]:
                return f"sell {wording.chips_list(view.edition, chips)}"
            case [Buy(slot)] if card := view.shop[slot - 1]:
                return f"buy {wording.decoration_name(card)}"
        return ""


def islands_by_kind(view: IslandState) -> dict[str, list[int]]:
    islands: dict[str, list[int]] = {}
    for at, kind in view.edition.kinds.items():
        for name in (kind, f"{kind}s"):
            islands.setdefault(name, []).append(at)
    return islands


def _cheapest(view: IslandState, seat: int, islands: Sequence[int]) -> list[Chip]:
    """The player's chips from these islands, by what is publicly known of their worth."""
    chips = [chip for chip in view.players[seat].chips if chip.pile in islands]
    return sorted(chips, key=lambda chip: view.edition.usual_value(chip.pile))


def _sale(view: IslandState, seat: int, words: LenientParser) -> tuple[Chip, ...]:
    """Kinds, each with a count or not. Of more than are asked for, the dearest are sold."""
    sale: list[Chip] = []
    while words:
        words.skip_any("all", "my")
        count = words.count()
        islands = words.maybe_set(islands_by_kind(view))
        if islands is None:
            raise words.missing("a kind of chip, or one chip as pile:value")
        count = words.count() if count is None and len(words.left) == 1 else count
        chips = sorted(_cheapest(view, seat, islands), key=lambda chip: -chip.value)
        if len(chips) < (count or 1):
            kind = view.edition.kinds[islands[0]]
            raise Refused(f"You hold {wording.kinds_list({kind: len(chips)})} of that kind.")
        sale += chips[:count]
        words.skip_any("chip", "chips", "and", ",")
    return tuple(sale)


def _purchase(view: IslandState, words: LenientParser) -> list[Move] | None:
    words.skip_any("the", "a")
    typed = folded(" ".join(words.left))
    names = {slot: folded(card.name) for slot, card in enumerate(view.shop, 1) if card}
    slots = [s for s, name in names.items() if name == typed] or [
        s for s, name in names.items() if f" {typed}" in f" {name}"
    ]
    if len(slots) != 1 or not typed:
        return None
    words.left = []
    return [Buy(slots[0])]
