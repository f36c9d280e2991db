"""The bot that plays by the forecast: `normal`, `hard` and the stand-in differ only in weights."""

from math import log

from passgo.ai.bot import Bot
from passgo.ai.island import cards
from passgo.ai.island.board_stats import lap_stats
from passgo.ai.island.candidates import Candidate, lots, options, redemptions
from passgo.ai.island.forecast import Forecast
from passgo.ai.island.negotiator import IslandNegotiator
from passgo.ai.island.playouts import Playouts
from passgo.ai.island.position import Position
from passgo.ai.island.style import IslandStyle
from passgo.engine.island import queries
from passgo.engine.island.edition import JAIL_TRIES, Task
from passgo.engine.island.moves import Buy, Done, Redeem, Sell, Skip
from passgo.engine.island.state import IslandState
from passgo.engine.moves import End, Move, Pay, Roll, Withdraw

_LONG_GAME = 6  # laps


class IslandBot(Bot[IslandState]):
    def __init__(self, seat: int, seed: int, style: IslandStyle) -> None:
        super().__init__(seat, seed)
        self.style = style
        self.negotiator = IslandNegotiator(seat, style)
        self._to_buy: list[int] = []  # the slots that it still means to buy
        self._chosen_at: tuple[int, int] | None = None  # in which decision, and with what Bells

    def decide(self, view: IslandState) -> Move:
        # An offer stands until its maker's next move, since its price would then be out of date.
        for offer in view.offers:
            if offer.maker == self.seat and view.decision != "end":
                return Withdraw(offer.partner)
        return self.choose(view)

    def volunteer(self, view: IslandState) -> Move | None:
        if redemption := self.redemption(view):
            return redemption
        offer, self.remark = self.negotiator.propose(view)
        return offer

    def answer(self, view: IslandState, maker: int) -> Move:
        move, self.remark = self.negotiator.answer(view, maker)
        return move

    def choose(self, view: IslandState) -> Move:
        """The answer to the decision that is owed."""
        if move := self.obvious(view):
            return move
        if view.decision == "shop":
            return self._shop(view)
        return self.rank(Forecast(view, self.style))[0].move

    def obvious(self, view: IslandState) -> Move | None:
        """The move, if there is nothing to weigh."""
        me = view.players[self.seat]
        match view.decision:
            case "end":
                return End()
            case "roll":
                may_bail = me.jailed and me.bells >= view.edition.bail and me.tries < JAIL_TRIES - 1
                return None if may_bail else Roll()
            case "debt" if me.bells >= view.debt:
                return Pay()
            case "sell":
                return self._obvious_sale(view)
            case "settle":
                _, plan = cards.settlement(lap_stats(view.edition), Position.of(view, self.seat))
                return Redeem(plan[0] + 1) if plan else Done()
        return None

    def rank(self, forecast: Forecast) -> list[Candidate]:
        """The options for the decision that is owed, best first."""
        found, merit = options(forecast, self.seat), self._merit
        if forecast.view.decision == "shop":
            found, merit = self._baskets_to_weigh(forecast, found), self._basket_merit
            if self.style.trials and len(found) > 1 and not self._is_last_visit(forecast):
                return Playouts(forecast, self.seat).judge(found)
        if len(found) > 1:
            found.sort(key=lambda option: -merit(forecast, option.position))
        return found

    def redemption(self, view: IslandState) -> Move | None:
        """A task whose Miles beat what its chips would buy.

        Cards that take Bells can wait for the end, when it is known what the shop left over.
        """
        if not self._has_task(view):
            return None
        position = Position.of(view, self.seat)
        if ready := list(redemptions(view, position)):
            forecast = Forecast(view, self.style)
            best = max(ready, key=lambda option: forecast.miles(option.position))
            if forecast.miles(best.position) >= forecast.miles(position):
                return best.move
        return None

    def _obvious_sale(self, view: IslandState) -> Move | None:
        sales = queries.sales(view, self.seat)
        if not sales:
            return Skip()
        choices = lots(view, self.seat, sales, self.style)
        plain = len(choices) == 1 and not self._has_task(view)
        return Sell(sales[0]) if plain or _overdue(view) else None

    def _has_task(self, view: IslandState) -> bool:
        return any(isinstance(card, Task) for card in view.players[self.seat].cards)

    def _shop(self, view: IslandState) -> Move:
        """Choose a basket once, and think again only if a trade has changed the Bells."""
        me = view.players[self.seat]
        if self._chosen_at != (view.decision_id, me.bells):
            self._to_buy = list(self.rank(Forecast(view, self.style))[0].slots)
        if not self._to_buy:
            return End()
        slot = self._to_buy.pop(0)
        card = view.shop[slot - 1]
        assert card is not None
        self._chosen_at = view.decision_id, me.bells - queries.price(view, self.seat, card)
        return Buy(slot)

    def _baskets_to_weigh(self, forecast: Forecast, found: list[Candidate]) -> list[Candidate]:
        view = forecast.view
        found = [each for each in found if not any(_beats(other, each) for other in found)]
        if _overdue(view) and not view.bought:
            return found[1:] or found
        if self.style.most_risk < 1 and not view.last_lap:
            least = log((1 - self.style.most_risk) / self.style.most_risk)
            return [
                each
                for each in found
                if each.position.room or forecast.odds(each.position) >= least
            ]
        return found

    def _is_last_visit(self, forecast: Forecast) -> bool:
        allowed = forecast.economy.turns_allowed(forecast.positions[self.seat])
        return forecast.view.last_lap or (allowed is not None and allowed < forecast.stats.lap / 2)

    def _basket_merit(self, forecast: Forecast, position: Position) -> float:
        """Its lead in Miles, with a taste for buying now that keeps the game moving."""
        if self._is_last_visit(forecast):
            return forecast.miles(position)
        style, laps = self.style, forecast.view.round / forecast.stats.lap
        lead = forecast.odds(position) * forecast.spread(forecast.outlooks.values())
        return lead + (style.buy_now + style.buy_now_growth * laps**2) * position.miles

    def _merit(self, forecast: Forecast, position: Position) -> float:
        """The Miles to expect, less a charge for each turn still to go to the shop."""
        stats, last_lap = forecast.stats, forecast.view.last_lap
        turns = stats.turns[position.at] + position.wait
        pace = self.style.last_lap_pace if last_lap else self.style.pace
        if position.shopping:
            turns = 0 if last_lap else turns - stats.lap
        elif self.style.shop_appeal:
            best = max((card.miles for card in forecast.view.shop if card), default=0)
            pace += self.style.shop_appeal * (best / stats.miles - 1)
        return forecast.miles(position) - pace * stats.miles * turns


def _overdue(view: IslandState) -> bool:
    """Whether it is time to stop holding out for better, so that every game ends."""
    return view.round > _LONG_GAME * lap_stats(view.edition).lap


def _beats(one: Candidate, other: Candidate) -> bool:
    """Whether a basket is as large as another, and plainly the better buy."""
    first, second = one.position, other.position
    no_worse = first.miles >= second.miles and first.bells >= second.bells
    differs = (first.miles, first.bells) != (second.miles, second.bells) or one.slots < other.slots
    return first.room == second.room and no_worse and differs
