"""The island's presenter for plain mode. Only `hand`, `plan` and `state` show secrets."""

from collections import Counter
from collections.abc import Iterator, Sequence

from passgo.engine.errors import Refused
from passgo.engine.events import Event
from passgo.engine.island import narration, queries, referee, wording
from passgo.engine.island.edition import MOST_DECORATIONS
from passgo.engine.island.events import Gathered, Rolled
from passgo.engine.island.moves import Offer, Sell
from passgo.engine.island.preview import trade_effects
from passgo.engine.island.secrets import view_for
from passgo.engine.island.state import HiddenTask, IslandOffer, IslandState
from passgo.engine.island.wording import bells
from passgo.engine.moves import Move
from passgo.engine.rng import NUMBER_DIE, Face
from passgo.engine.sentences import counted, say
from passgo.tui.plain.presenter import (
    TextPresenter,
    most_landings,
    occupants,
    ranking,
    square_label,
)


class IslandText(TextPresenter[IslandState]):
    def prompt(self, view: IslandState, seat: int) -> str:
        return f"you have {bells(view.players[seat].bells)}. {_question(view, seat)}"

    def board(self, view: IslandState) -> Iterator[str]:
        for at in range(len(view.edition.squares)):
            yield f"{_summary(view, at)}." + occupants(view, at)
        yield f"{_shop(view, view.turn)} {counted(view.stock, 'more Decoration')} to come."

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
        place = "in jail" if player.jailed else f"on {view.edition.squares[player.at].name}"
        return (
            f"{counted(queries.miles(player), 'Mile')}, {bells(player.bells)},"
            f" {len(player.decorations)} of {MOST_DECORATIONS} Decorations,"
            f" {'finished' if player.finished else place}"
        )

    def hand(self, view: IslandState, seat: int) -> Iterator[str]:
        player, edition = view.players[seat], view.edition
        if player.out:
            yield f"{player.name}: out."
            return
        yield f"{player.name}: {self.player_summary(view, seat)}."
        if player.skill:
            yield f"{player.skill.title()}: {wording.skill_effect(edition, player.skill)}."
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

    def offers(self, view: IslandState) -> Iterator[str]:
        for offer in view.offers:
            maker, partner = view.players[offer.maker].name, view.players[offer.partner].name
            terms = say(*narration.swap_parts(view, offer.give, offer.take)).text(view)
            yield f"{maker} offers {partner} {terms}."
            yield from _effects(view_for(view, ()), offer.maker, offer)

    def statistics(self, view: IslandState, log: Sequence[Event]) -> Iterator[str]:
        yield from _score_sheet(view)
        taken = Counter(chip.pile for e in log if isinstance(e, Gathered) for chip in e.chips)
        yield ranking(view, "Most chips gathered", taken)
        yield most_landings(view, log)
        rolls = [event for event in log if isinstance(event, Rolled)]
        yield _against_odds("Number die", [roll.number for roll in rolls], NUMBER_DIE)
        crannies = [roll.cranny for roll in rolls if roll.cranny]
        yield _against_odds("Cranny die", crannies, view.edition.cranny_die)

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


def _question(view: IslandState, seat: int) -> str:
    player = view.players[seat]
    match view.decision:
        case "roll" if player.jailed:
            return f"You are in jail. Type roll for a six, or bail for {bells(view.edition.bail)}."
        case "fly":
            squares = "; ".join(_summary(view, at) for at in queries.destinations(view, player.at))
            return f"Type stay, or fly and a square: {squares}." if squares else "Type stay."
        case "debt" if player.bells >= view.debt:
            return f"You owe {view.debt}. Type pay."
        case "debt":
            return f"You owe {view.debt}. Type hand for your chips, sell some, then pay."
        case "sell":
            kinds = queries.saleable(view, seat)
            held = wording.kinds_list({kind: len(chips) for kind, chips in kinds.items()})
            terms = wording.sale_terms(view, seat)
            return f"You may sell {terms}, of {held}. Type sell all, sell and chips, or skip."
        case "skill":
            free = queries.free_skills(view)
            skills = (f"{skill} ({wording.skill_effect(view.edition, skill)})" for skill in free)
            return f"Type skill and one of: {', '.join(skills)}."
        case "shop":
            return f"{_shop(view, seat)} Type buy and a slot, or end."
        case "settle":
            return "Last call: type hand for your Miles cards, redeem any, then done."
    return f"Type {view.decision}."


def _shop(view: IslandState, seat: int) -> str:
    slots = [
        f"{slot}, {wording.decoration_name(card)}, {counted(card.miles, 'Mile')}"
        f" for {bells(queries.price(view, seat, card))}"
        for slot, card in enumerate(view.shop, 1)
        if card
    ]
    return f"The shop has: {'; '.join(slots) or 'nothing'}."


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


def _against_odds(die: str, thrown: Sequence[Face], faces: Sequence[Face]) -> str:
    counts = (
        f"{face} came {thrown.count(face)} ({len(thrown) * sides / len(faces):.1f})"
        for face, sides in Counter(faces).items()
    )
    return f"{die}, against its odds: {', '.join(counts)}."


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
