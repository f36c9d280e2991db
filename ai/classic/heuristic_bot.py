"""The bot that plays every level. Its style is all that sets one apart from another."""

from collections.abc import Sequence
from functools import partial

from passgo.ai.bot import Bot
from passgo.ai.classic import buying, travel
from passgo.ai.classic.building import spending_plan
from passgo.ai.classic.funds import can_raise, mortgageable, next_cash_move
from passgo.ai.classic.holdings import Ownership, ownership_of
from passgo.ai.classic.negotiator import ClassicNegotiator
from passgo.ai.classic.playouts import Playouts
from passgo.ai.classic.style import Style, style_of
from passgo.engine.classic import moves, speed_die
from passgo.engine.classic.auctions import least_bid
from passgo.engine.classic.referee import refusal
from passgo.engine.classic.state import State
from passgo.engine.classic.steps import Auction, Bus, Debt, FineOrChance, ForSale, TaxChoice
from passgo.engine.classic.taxes import tax_choices
from passgo.engine.events import Event
from passgo.engine.moves import Bail, End, Move, Pay, Reject, Roll, Withdraw

ROLL, END = Roll(), End()
_EASILY_AFFORDED = 150  # with this much left over, a fairly priced deed needs no thought


class ClassicBot(Bot[State]):
    def __init__(self, seat: int, seed: int, style: Style) -> None:
        super().__init__(seat, seed)
        self.style = style
        self._negotiator: ClassicNegotiator | None = None
        self._ownership: Ownership | None = None
        self._plan: list[Move] = []
        self._planned_in = self._offered_in = -1  # the ids of turns
        self._payable = -1  # the id of a debt that it has found it can raise
        self._limit: tuple[int, int] = (0, 0)  # an auction's id, and the most to bid in it

    def decide(self, view: State) -> Move:
        if not view.agenda:
            if not view.must_roll:
                return END
            return self._leave_jail(view) if view.players[self.seat].jailed else ROLL
        match view.agenda[-1]:
            case ForSale(_, square):
                return self._buy(view, square)
            case Debt() as debt:
                return self._settle(view, debt)
            case Auction() as auction:
                return self._bid(view, auction)
            case FineOrChance(_, fine):
                gamble = travel.chance_card_worth(self.ownership(view), view, self.seat)
                return moves.TakeChance() if gamble > -fine else Pay()
            case TaxChoice():
                flat, share = tax_choices(view)
                return Pay() if flat <= share else moves.PayPercent()
            case Bus():
                return moves.Ride(self._best_trip(view, speed_die.rides(view)))
        size = len(view.owners)
        steps = self._best_trip(view, list(range(1, size + 1)))
        return moves.Advance((view.players[self.seat].at + steps) % size)

    def volunteer(self, view: State) -> Move | None:
        """A trade if there is one, and then the turn's spending."""
        if self._planned_in != view.turn_id:
            ownership = self.ownership(view)
            if self.style.effort and (move := self._trade_move(ownership, view)):
                return move
            self._planned_in = view.turn_id
            self._plan = spending_plan(ownership, view, self.seat, self.style)
        if self._plan and not refusal(view, self.seat, self._plan[0]):
            return self._plan.pop(0)
        return None

    def answer(self, view: State, maker: int) -> Move:
        if not self.style.effort:
            self.remark = "I am only standing in, so I do not trade."
            return Reject(maker)
        move, self.remark = self.negotiator(view).answer(self.ownership(view), view, maker)
        self._offered_in = view.turn_id
        return move

    @property
    def observes(self) -> bool:
        return bool(self.style.learns) or type(self).observe is not ClassicBot.observe

    def observe(self, events: Sequence[Event]) -> None:
        if self._negotiator and self.style.learns:
            self._negotiator.observe(events)

    def negotiator(self, view: State) -> ClassicNegotiator:
        if self._negotiator is None:
            playouts = partial(Playouts, self.seed, _playout_bot)
            self._negotiator = ClassicNegotiator(self.seat, self.style, len(view.players), playouts)
        return self._negotiator

    def ownership(self, view: State) -> Ownership:
        ownership = self._ownership
        if ownership is None or ownership.revision != view.revision:
            ownership = self._ownership = ownership_of(view, ownership)
        return ownership

    def sale(self, view: State, square: int) -> buying.Sale:
        valuation = self.negotiator(view).valuation(self.ownership(view), view)
        return buying.Sale(valuation, self.seat, square)

    def deed_limit(self, view: State, square: int) -> int:
        """The most that it would pay the bank for this deed."""
        ownership, style = self.ownership(view), self.style
        price = ownership.board.prices[square]
        most = min(buying.means(ownership, view, self.seat, style), price * style.bid_cap)
        if style.appraises:
            worth = self.sale(view, square).worth(most / style.bid_share)
        else:
            worth = buying.usual_worth(ownership, self.seat, square)
        # Mortgaging it returns half its price, so no less than that is ever too much.
        return int(min(max(worth * style.bid_share, price // 2), most))

    def is_cheaper_at_auction(self, view: State, square: int) -> bool:
        """Whether it has the cash, and no rival could bid near the printed price."""
        ownership, player = self.ownership(view), view.players[self.seat]
        price = ownership.board.prices[square]
        if not view.rules.auctions or player.cash < price:
            return False
        return buying.highest_rival_bid(ownership, view, self.seat) < price * 0.85

    def _trade_move(self, ownership: Ownership, view: State) -> Move | None:
        for offer in view.offers:
            if offer.maker == self.seat:
                # One from an earlier turn was priced for a position that has gone.
                return None if self._offered_in == view.turn_id else Withdraw(offer.partner)
        proposal = self.negotiator(view).propose(ownership, view)
        if proposal is None:
            return None
        self._offered_in = view.turn_id
        move, self.remark = proposal
        return move

    def _leave_jail(self, view: State) -> Move:
        player = view.players[self.seat]
        forced = player.tries + 1 >= view.rules.jail_tries
        eager = not forced and travel.wants_out(self.ownership(view), view, self.seat, self.style)
        if player.jail_cards and (eager or forced):
            return moves.UseCard()
        return Bail() if eager and player.cash >= view.edition.bail else ROLL

    def _buy(self, view: State, square: int) -> Move:
        ownership, cash = self._ownership or self.ownership(view), view.players[self.seat].cash
        board = ownership.board
        price = board.prices[square]
        if self.style.appraises and self.is_cheaper_at_auction(view, square):
            return moves.Decline()
        if board.pays_its_way[square] and cash - price >= _EASILY_AFFORDED * board.unit:
            return moves.Buy()
        if price > buying.means(self.ownership(view), view, self.seat, self.style):
            return moves.Decline()
        appraises = self.style.appraises or not board.pays_its_way[square]
        if appraises and self.sale(view, square).gain(price) <= 0:
            return moves.Decline()
        return moves.Buy() if cash >= price else self._mortgage_for(view, square) or moves.Decline()

    def _bid(self, view: State, auction: Auction) -> Move:
        if view.debt_of(self.seat):
            return moves.Pass()
        ownership, site = self.ownership(view), None
        if auction.piece:
            self._plan = []  # the price of buildings is no longer what it counted on
            limit, site = buying.building_limit(ownership, view, self.seat, self.style, auction)
            if site is None:
                return moves.Pass()
            price = view.edition.building_cost[site]
        else:
            if self._limit[0] != auction.id:
                if buying.means(ownership, view, self.seat, self.style) <= auction.high_bid:
                    return moves.Pass()
                self._limit = (auction.id, self.deed_limit(view, auction.square))
            limit, price = self._limit[1], ownership.board.prices[auction.square]
        least, cash = least_bid(view, site), view.players[self.seat].cash
        if self.style.appraises and not auction.piece:
            limit = min(limit, max(buying.highest_rival_bid(ownership, view, self.seat), least))
        if least > limit:
            return moves.Pass()
        if least > cash:
            return self._mortgage_for(view, auction.square) or moves.Pass()
        return moves.Bid(
            buying.next_bid(ownership.board.step, least, min(limit, cash), price), site
        )

    def _mortgage_for(self, view: State, wanted: int) -> Move | None:
        """A mortgage towards the price of a deed: last of all, in that deed's own group."""
        ownership = self.ownership(view)
        deeds = [
            deed for _, deed in mortgageable(ownership.board, view, ownership.owned[self.seat])
        ]
        deeds.sort(key=view.edition.set_of[wanted].__contains__)
        return moves.Mortgage(deeds[0]) if deeds else None

    def _settle(self, view: State, debt: Debt) -> Move:
        need = debt.amount - view.players[self.seat].cash
        if need <= 0:
            return Pay()
        if self._payable != debt.id and not can_raise(view, self.seat, debt.amount):
            return moves.Bankrupt()
        self._payable = debt.id
        board = (self._ownership or self.ownership(view)).board
        return next_cash_move(board, view, self.seat, need) or moves.Bankrupt()

    def _best_trip(self, view: State, distances: list[int]) -> int:
        ownership = self.ownership(view)
        return max(
            distances, key=lambda steps: travel.trip_worth(ownership, view, self.seat, steps)
        )


def _playout_bot(seat: int) -> ClassicBot:
    return ClassicBot(seat, 0, style_of("playout"))
