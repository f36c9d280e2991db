"""Move validation and dispatch. No refusal depends on another seat's secrets."""

from collections import Counter
from typing import assert_never, cast

from passgo.engine import offers, turns
from passgo.engine.errors import Refused
from passgo.engine.events import Event
from passgo.engine.island import chips, ending, queries, shop, turn
from passgo.engine.island.edition import MOST_DECORATIONS, SHOP_SLOTS, Task
from passgo.engine.island.game import IslandGame
from passgo.engine.island.moves import (
    Buy,
    Done,
    Fly,
    IslandMove,
    Learn,
    Offer,
    Redeem,
    Sell,
    Skip,
    Stay,
)
from passgo.engine.island.state import Chip, Goods, HiddenTask, IslandState
from passgo.engine.island.wording import bells, kinds_list, sale_terms
from passgo.engine.moves import Accept, Bail, End, Move, Pay, Reject, Resign, Roll, Withdraw
from passgo.engine.sentences import counted

# The decisions that each move answers. Any other move is free.
ANSWERS: dict[type[Move], tuple[str, ...]] = {
    Roll: ("roll",),
    Bail: ("roll",),
    Fly: ("fly",),
    Stay: ("fly",),
    Sell: ("sell", "debt"),
    Skip: ("sell",),
    Pay: ("debt",),
    Learn: ("skill",),
    Buy: ("shop",),
    End: ("shop", "end"),
    Done: ("settle",),
}
BATCH_MOVES = frozenset[type[Move]]({Sell, Buy, Redeem, Bail, Reject, Withdraw})
_TASKS = {
    "roll": "roll",
    "fly": "fly or stay",
    "debt": "sell chips and pay",
    "sell": "sell or skip",
    "skill": "choose a Skill",
    "shop": "shop or end the turn",
    "end": "end the turn",
    "settle": "settle up and say done",
}


class RefereedIslandGame(IslandGame, kw_only=True):
    def apply(self, seat: int, move: Move) -> list[Event]:
        if reason := refusal(self.state, seat, move):
            raise Refused(reason)
        self._make(seat, cast(IslandMove, move))  # any other move was refused
        return self.take_events()

    def _make(self, seat: int, move: IslandMove) -> None:
        match move:
            case Roll():
                turn.roll(self)
            case End():
                ending.end_turn(self)
            case Sell():
                turn.sell(self, move.chips)
            case Skip():
                turn.after_sale(self)
            case Fly():
                turn.fly(self, move.square)
            case Stay():
                turn.after_square(self)
            case Bail():
                turn.bail(self)
            case Pay():
                turn.pay(self, self.state.debt)
            case Learn():
                turn.learn(self, move.skill)
            case Buy():
                shop.buy(self, move.slot)
            case Redeem():
                chips.redeem(self, seat, move.card)
            case Offer():
                chips.offer(self, seat, move)
            case Accept():
                chips.trade(self, self.state.offer_from(move.partner, seat))
            case Reject() | Withdraw():
                offers.turn_down(self, seat, move)
            case Done():
                ending.done(self, seat)
            case Resign():
                ending.resign(self, seat)
            case _:
                assert_never(move)


def refusal(view: IslandState, seat: int, move: Move) -> str | None:
    if reason := turns.cannot_move_reason(view, seat):
        return reason
    answers = ANSWERS.get(type(move))
    if answers is None:
        return _free_move_refusal(view, seat, move)
    if seat not in view.owing or view.decision not in answers:
        return turns.not_now(view, _TASKS[view.decision])
    return _decision_refusal(view, seat, move)


def legal_moves(view: IslandState, seat: int) -> list[Move]:
    if turns.cannot_move_reason(view, seat):
        return []
    moves = _decision_moves(view, seat) if seat in view.owing else []
    moves += [Redeem(number + 1) for number in range(len(view.players[seat].cards))]
    moves += [*offers.answers(view, seat), Resign()]
    return [move for move in moves if refusal(view, seat, move) is None]


def in_debt(view: IslandState, seat: int) -> bool:
    return view.decision == "debt" and view.turn == seat


def _decision_moves(view: IslandState, seat: int) -> list[Move]:
    player = view.players[seat]
    match view.decision:
        case "roll":
            return [Roll(), Bail()]
        case "fly":
            return [*map(Fly, queries.destinations(view, player.at)), Stay()]
        case "debt":
            return [Pay(), *(Sell((chip,)) for chip in dict.fromkeys(player.chips))]
        case "sell":
            return [*map(Sell, queries.sales(view, seat)), Skip()]
        case "skill":
            return [*map(Learn, queries.free_skills(view))]
        case "shop":
            return [*(Buy(slot + 1) for slot in range(SHOP_SLOTS)), End()]
        case "settle":
            return [Done()]
    return [End()]


def _decision_refusal(view: IslandState, seat: int, move: Move) -> str | None:
    player = view.players[seat]
    match move:
        case Bail() if not player.jailed:
            return f"{player.name} is not in jail."
        case Bail():
            return _shortfall_refusal(view, seat, "Bail is", view.edition.bail)
        case Pay():
            return _shortfall_refusal(view, seat, "The debt is", view.debt)
        case Fly(square):
            return _flight_refusal(view, player.at, square)
        case Sell(chips):
            return _sale_refusal(view, seat, chips)
        case Learn(skill) if skill not in queries.free_skills(view):
            return f"That Skill is taken. Choose from: {', '.join(queries.free_skills(view))}."
        case Buy(slot):
            return _purchase_refusal(view, seat, slot)
    return None


def _free_move_refusal(view: IslandState, seat: int, move: Move) -> str | None:
    match move:
        case Redeem(number):
            return _redeem_refusal(view, seat, number)
        case Offer():
            return _offer_refusal(view, seat, move)
        case Accept() | Reject() | Withdraw():
            return _reply_refusal(view, seat, move)
        case Resign():
            return None
    return f"The island game has no move called {move.word}."


def _shortfall_refusal(view: IslandState, seat: int, lead: str, amount: int) -> str | None:
    player = view.players[seat]
    if player.bells < amount:
        return f"{lead} {bells(amount)}, and {player.name} has {player.bells}."
    return None


def _flight_refusal(view: IslandState, at: int, square: int) -> str | None:
    squares = queries.destinations(view, at)
    if square in squares:
        return None
    if not squares:
        return "No flight leaves from here, so the only move is to stay."
    return f"Flights from here go only to these squares: {', '.join(map(str, squares))}."


def _sale_refusal(view: IslandState, seat: int, chips: tuple[Chip, ...]) -> str | None:
    if not chips:
        return "Name at least one chip to sell."
    held = Counter(view.players[seat].chips)
    for chip in Counter(chips) - held:
        few = f"only {held[chip]} of" if held[chip] else "no"
        return f"{view.players[seat].name} holds {few} chip {chip}."
    kinds = {view.edition.kinds[chip.pile] for chip in chips}
    if view.decision == "debt" or queries.may_sell_kinds(view, seat, kinds):
        return None
    return f"This sale may hold {sale_terms(view, seat)}, and no more."


def _purchase_refusal(view: IslandState, seat: int, slot: int) -> str | None:
    if not 1 <= slot <= SHOP_SLOTS:
        return f"The shop's slots are 1 to {SHOP_SLOTS}."
    decoration = view.shop[slot - 1]
    if decoration is None:
        return f"Slot {slot} is empty."
    if len(view.players[seat].decorations) >= MOST_DECORATIONS:
        return f"Nobody may hold more than {MOST_DECORATIONS} Decorations."
    return _shortfall_refusal(view, seat, "That costs", queries.price(view, seat, decoration))


def _redeem_refusal(view: IslandState, seat: int, number: int) -> str | None:
    player = view.players[seat]
    if in_debt(view, seat):
        return f"{player.name} cannot redeem a card until the debt is paid."
    if not 1 <= number <= len(player.cards):
        held = counted(len(player.cards), "unfinished Miles card")
        return f"There is no card {number}: {player.name} holds {held}."
    card = player.cards[number - 1]
    if isinstance(card, HiddenTask):
        return "Only its holder can see that task."
    if not isinstance(card, Task):
        return _shortfall_refusal(view, seat, "That card takes", card.bells)
    lacks = queries.task_lacks(view.edition, player.chips, card)
    return f"That task still needs {kinds_list(lacks)}." if lacks else None


def _offer_refusal(view: IslandState, seat: int, offer: Offer) -> str | None:
    if reason := offers.partner_refusal(view, seat, offer.partner):
        return reason
    if not offer.give.piles and not offer.take.piles:
        return "An offer must move at least one chip."
    return _goods_refusal(view, seat, offer.give) or _goods_refusal(view, offer.partner, offer.take)


def _reply_refusal(view: IslandState, seat: int, move: Accept | Reject | Withdraw) -> str | None:
    reason = offers.answer_refusal(view, seat, move)
    if reason or not isinstance(move, Accept):
        return reason
    offer = view.offer_from(move.partner, seat)
    if in_debt(view, seat) or in_debt(view, offer.maker):
        return f"{view.players[view.turn].name} cannot trade until the debt is paid."
    return _goods_refusal(view, offer.maker, offer.give) or _goods_refusal(view, seat, offer.take)


def _goods_refusal(view: IslandState, seat: int, goods: Goods) -> str | None:
    player = view.players[seat]
    if goods.bells < 0:
        return "An offer cannot hold a negative number of Bells."
    if goods.bells > player.bells:
        return f"{player.name} has only {bells(player.bells)}."
    held = Counter(chip.pile for chip in player.chips)
    for pile in Counter(goods.piles) - held:
        if pile not in view.edition.kinds:
            return f"Square {pile} is not an island."
        chips = f"only {counted(held[pile], 'chip')}" if held[pile] else "no chip"
        return f"{player.name} holds {chips} from {view.edition.squares[pile].name}."
    return None
