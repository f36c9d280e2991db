"""The island's presenter for plain mode. Only `hand`, `plan` and `state` show secrets."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from passgo.engine import events as shared
from passgo.engine.errors import Refused
from passgo.engine.events import Event
from passgo.engine.island import events, queries, referee, wording
from passgo.engine.island.edition import KINDS, MOST_DECORATIONS
from passgo.engine.island.events import Gathered, Rolled
from passgo.engine.island.moves import Done, Offer, Sell, Skip, Stay
from passgo.engine.island.preview import trade_effects
from passgo.engine.island.secrets import view_for
from passgo.engine.island.state import HiddenTask, IslandOffer, IslandState
from passgo.engine.island.wording import bells
from passgo.engine.moves import End, Move, Pay, Roll
from passgo.engine.rng import NUMBER_DIE, Face
from passgo.engine.sentences import counted
from passgo.tui.plain.presenter import (
    Prompt,
    TextPresenter,
    most_landings,
    occupants,
    place,
    ranking,
    square_label,
)
from passgo.tui.rulesets.island.phrasebook import IslandPhrasebook, islands_by_kind


class IslandText(TextPresenter[IslandState]):
    phrasebook = IslandPhrasebook()
    routine_events = (
        shared.RolledToStart, shared.Moved, shared.StayedInJail, shared.Freed, shared.OfferClosed,
        events.Rolled, events.Flew, events.Gathered, events.DrewChance, events.DrewMiles,
        events.Collected, events.Paid, events.Sold, events.Offered, events.ShopCleared,
    )  # fmt: skip

    def prompt(self, view: IslandState, seat: int) -> Prompt:
        return _prompt(view, seat)

    def board(self, view: IslandState) -> Iterator[str]:
        for at in range(len(view.edition.squares)):
            yield f"{_summary(view, at)}." + occupants(view, at)
        yield f"{self.shop(view, view.turn)} {counted(view.stock, 'more Decoration')} to come."

    def shop(self, view: IslandState, seat: int) -> str:
        return f"The shop has: {_wares(view, seat) or 'nothing'}."

    def set_names(self, view: IslandState) -> Mapping[str, Sequence[int]]:
        return islands_by_kind(view)

    def one_set(self, view: IslandState, squares: Sequence[int]) -> Iterator[str]:
        for at in squares:
            yield f"{_summary(view, at)}, worth {wording.value_range(view.edition, at)}."

    def sets(self, view: IslandState) -> Iterator[str]:
        for kind in KINDS:
            markers = Counter(view.markers[at] for at in islands_by_kind(view).get(kind, ()))
            shares = [f"{view.players[s].name} {n}" for s, n in markers.items() if s is not None]
            shares += [f"{markers[None]} undiscovered"] * bool(markers[None])
            if shares:
                yield f"{kind.title()} islands: {', '.join(shares)}."

    def ahead(self, view: IslandState, seat: int) -> Iterator[str]:
        player = view.players[seat]
        stops = [
            f"{view.edition.steps(player.at, at)}, {_stop(view, seat, at)}."
            for at in queries.next_roll(view, seat)
        ]
        if player.jailed and not queries.on_last_try(player):
            yield "In jail: only a six gets out, and then a second roll moves."
        yield from stops or [f"{player.name} has finished."]

    def cash(self, view: IslandState, seat: int) -> int:
        return view.players[seat].bells

    def debt(self, view: IslandState, seat: int) -> int:
        return view.debt if referee.in_debt(view, seat) else 0

    def cash_after(self, view: IslandState, seat: int, moves: Sequence[Move]) -> int:
        chips = [chip for move in moves if isinstance(move, Sell) for chip in move.chips]
        return view.players[seat].bells + queries.takings(view, seat, chips)

    def holdings(self, view: IslandState, seat: int) -> str:
        player = view.players[seat]
        skill = f" The {view.edition.name_of(player.skill)}." if player.skill else ""
        return f"Chips: {wording.chips_list(view.edition, player.chips)}.{skill}"

    def square(self, view: IslandState, square: int, seat: int) -> Iterator[str]:
        name = view.players[seat].name
        yield f"{_summary(view, square)}."
        if square in view.edition.kinds:
            mine, _ = queries.haul(view, seat, square)
            worth = wording.value_range(view.edition, square)
            yield f"A chip there is worth {worth}. {name} would take {mine}."
        else:
            yield wording.square_effect(view, square)
        chance = queries.next_roll(view, seat).get(square, 0)
        yield f"{name}'s next roll goes there {chance:.0%} of the time."

    def player_summary(self, view: IslandState, seat: int) -> str:
        player = view.players[seat]
        return (
            f"{counted(queries.miles(player), 'Mile')}, {bells(player.bells)},"
            f" {len(player.decorations)} of {MOST_DECORATIONS} Decorations,"
            f" {'finished' if player.finished else place(view, seat)}"
        )

    def hand(self, view: IslandState, seat: int) -> Iterator[str]:
        player, edition = view.players[seat], view.edition
        if player.out:
            yield f"{player.name}: out."
            return
        yield f"{player.name}: {self.player_summary(view, seat)}."
        if player.skill:
            yield f"{edition.name_of(player.skill)}: {wording.skill_effect(edition, player.skill)}."
        for kind, chips in queries.by_kind(edition, player.chips).items():
            if chips:
                worth = f", worth {queries.total(chips)}" if queries.face_up(chips) else ""
                yield f"{kind.title()}: {' '.join(map(str, chips))}{worth}."
        yield from _cards(view, seat)
        if owned := [f"{wording.decoration_name(d)} {d.miles}" for d in player.decorations]:
            yield f"Decorations: {', '.join(owned)}."
        islands = ", ".join(square_label(view, at) for at in queries.islands_of(view, seat))
        markers = counted(queries.markers_left(view, seat), "marker")
        yield f"Islands: {islands or 'none'}. {markers} left."

    def offer_effects(self, view: IslandState, offer: Any) -> Iterator[str]:
        return _effects(view_for(view, ()), offer.maker, offer)

    def statistics(self, view: IslandState, log: Sequence[Event]) -> Iterator[str]:
        if view.over:
            yield from _score_sheet(view)
        taken = Counter(chip.pile for e in log if isinstance(e, Gathered) for chip in e.chips)
        yield ranking(view, "Most chips gathered", taken)
        yield most_landings(view, log)
        rolls = [event for event in log if isinstance(event, Rolled)]
        numbers = _tally("Number die", [roll.number for roll in rolls], NUMBER_DIE)
        crannies = [roll.cranny for roll in rolls if roll.cranny]
        yield f"{numbers} {_tally('Cranny die', crannies, view.edition.cranny_die)}"

    def as_seen_by(self, view: IslandState, seat: int) -> IslandState:
        return view_for(view, (seat,))

    def plan(self, view: IslandState, seat: int, moves: Sequence[Move]) -> Iterator[str]:
        move, *more = moves
        if more or not isinstance(move, Offer | Sell):
            raise Refused("Plan one sale or one offer.")
        if reason := referee.refusal(view, seat, move):
            raise Refused(reason)
        if isinstance(move, Offer):
            yield from _effects(view_for(view, [seat]), seat, move)
            return
        takings = bells(queries.takings(view, seat, move.chips))
        yield f"You would sell {wording.chips_list(view.edition, move.chips)} for {takings}."
        if len(queries.spare_chips(view, seat, move.chips)) < len(move.chips):
            yield "A task of yours needs some of them."


def _prompt(view: IslandState, seat: int) -> Prompt:
    player = view.players[seat]
    have = f"you have {bells(player.bells)}."
    match view.decision:
        case "roll" if player.jailed:
            bail = bells(view.edition.bail)
            return Prompt(f"{have} In jail: type roll for a six, or bail for {bail}.", Roll())
        case "roll":
            return Prompt(f"{have} Type roll.", Roll())
        case "fly":
            stops = (_stop(view, seat, at) for at in queries.destinations(view, player.at))
            return Prompt(f"type stay, or fly to: {'; '.join(stops) or 'nowhere'}.", no=Stay())
        case "debt" if player.bells >= view.debt:
            return Prompt(f"{have} You owe {view.debt}. Type pay.", Pay())
        case "debt":
            return Prompt(f"{have} You owe {view.debt}. Type raise, or sell chips and pay.")
        case "sell":
            kinds = queries.saleable(view, seat)
            held = wording.kinds_list({kind: len(chips) for kind, chips in kinds.items()})
            sale = next(iter(queries.sales(view, seat)), ())
            if sum(map(len, kinds.values())) == len(sale):
                return Prompt(f"{have} Sell {held}? Yes or no.", Sell(sale), Skip())
            terms = wording.sale_terms(view, seat)
            text = f"{have} You may sell {terms}, of {held}. Type sell and a kind, or skip."
            return Prompt(text, Sell(sale), Skip())
        case "skill":
            free = queries.free_skills(view)
            skills = (
                f"{view.edition.name_of(skill)} ({wording.skill_effect(view.edition, skill)})"
                for skill in free
            )
            return Prompt(f"type skill and one of: {', '.join(skills)}.")
        case "shop":
            if wares := _wares(view, seat, player.bells):
                return Prompt(f"{have} Type end, or buy: {wares}.", no=End())
            return Prompt(f"{have} You can afford nothing in the shop. Type end.", End())
        case "settle":
            return Prompt("last call: type hand for your cards, redeem any, then done.", Done())
    return Prompt("type end.", End())


def _wares(view: IslandState, seat: int, budget: int | None = None) -> str:
    return "; ".join(
        f"{slot}, {wording.decoration_name(card)}, {counted(card.miles, 'Mile')}"
        f" for {bells(queries.price(view, seat, card))}"
        for slot, card in enumerate(view.shop, 1)
        if card and (budget is None or queries.price(view, seat, card) <= budget)
    )


def _stop(view: IslandState, seat: int, at: int) -> str:
    """A square, and what landing there would give this player."""
    name = view.edition.squares[at].name
    if at not in view.edition.kinds:
        return name
    mine, _ = queries.haul(view, seat, at)
    new = ", new" if view.markers[at] is None else ""
    return f"{name}, {wording.kinds_list({view.edition.kinds[at]: mine})}{new}"


def _cards(view: IslandState, seat: int) -> Iterator[str]:
    for number, card in enumerate(view.players[seat].cards, 1):
        has, takes = queries.progress(view, seat, card)
        state = "; ready" if has == takes else f"; {has} of {takes} so far"
        terms = wording.card_terms(card) + ("" if isinstance(card, HiddenTask) else state)
        yield f"Card {number}, {wording.card_name(card)}: {terms}."


def _score_sheet(view: IslandState) -> Iterator[str]:
    for seat in view.seats_in():
        player = view.players[seat]
        decorations, cards, penalties = queries.score_parts(player)
        yield (
            f"{player.name}: {decorations} from Decorations, {cards} from cards, less {penalties}"
            f" in penalties: {counted(queries.miles(player), 'Mile')}, with {bells(player.bells)}."
        )
    if view.over and (tie := wording.tie_break(view)):
        yield tie


def _tally(die: str, thrown: Sequence[Face], faces: Sequence[Face]) -> str:
    counts = (f"{face} came {thrown.count(face)}" for face in dict.fromkeys(faces))
    return f"{die}: {', '.join(counts)}."


def _effects(view: IslandState, maker: int, offer: Offer | IslandOffer) -> Iterator[str]:
    for seat, gives, gets in (
        (maker, offer.give, offer.take),
        (offer.partner, offer.take, offer.give),
    ):
        if effects := [effect.text for effect in trade_effects(view, seat, gives, gets)]:
            yield f"{view.players[seat].name}: {'. '.join(effects)}."


def _summary(view: IslandState, at: int) -> str:
    if at not in view.edition.kinds:
        return square_label(view, at)
    discoverer = view.markers[at]
    owner = "undiscovered" if discoverer is None else f"{view.players[discoverer].name}'s"
    left = counted(len(view.piles[at]), f"{view.edition.kinds[at]} chip")
    return f"{square_label(view, at)}, {owner}, {left}"


PRESENTER = IslandText()
