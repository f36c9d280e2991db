"""The baseline and beginner bots, which follow fixed rules."""

from random import Random

from passgo.ai.bot import Bot
from passgo.ai.island.heuristic_bot import IslandBot
from passgo.engine.island import queries, referee
from passgo.engine.island.edition import SHOP_SLOTS, Decoration, Skill
from passgo.engine.island.moves import Buy, Done, Fly, Learn, Redeem, Sell, Skip, Stay
from passgo.engine.island.state import IslandState
from passgo.engine.moves import Bail, End, Move, Pay, Roll

_BEGINNERS_SKILLS: tuple[Skill, ...] = ("haggler", "forager", "peddler", "merchant")


class Baseline(Bot[IslandState]):
    """The greedy yardstick. Do not improve it: other bots are measured against it."""

    def decide(self, view: IslandState) -> Move:
        seat, me = self.seat, view.players[self.seat]
        match view.decision:
            case "roll":
                return Roll()
            case "sell":
                return _dearest_sale(view, seat)
            case "fly":
                squares = queries.destinations(view, me.at)
                return (
                    Fly(max(squares, key=lambda at: _riches(view, seat, at))) if squares else Stay()
                )
            case "debt":
                return Pay() if me.bells >= view.debt else Sell(tuple(me.chips))
            case "skill":
                return Learn(Random(self.seed).choice(queries.free_skills(view)))
            case "shop" if wares := _affordable(view, seat):
                return max(
                    wares, key=lambda buy: wares[buy].miles / queries.price(view, seat, wares[buy])
                )
            case "settle":
                return _any_redemption(view, seat) or Done()
        return End()


class Beginner(IslandBot):
    """Sells all it can, buys the grandest thing in reach, hates jail and redeems at once.

    It bargains by the forecast, so that it is generous but no fool.
    """

    def choose(self, view: IslandState) -> Move:
        seat, me = self.seat, view.players[self.seat]
        match view.decision:
            case "roll":
                return Bail() if me.jailed and me.bells >= 2 * view.edition.bail else Roll()
            case "sell":
                return _dearest_sale(view, seat)
            case "fly":
                islands = [at for at in queries.destinations(view, me.at) if view.piles[at]]
                unclaimed = [at for at in islands if view.markers[at] in (None, seat)]
                return Fly((unclaimed or islands)[-1]) if islands else Stay()
            case "debt" if me.bells < view.debt:
                return Sell((min(me.chips, key=lambda chip: chip.value),))
            case "skill":
                return Learn(min(queries.free_skills(view), key=_BEGINNERS_SKILLS.index))
            case "shop":
                wares = _affordable(view, seat)
                return max(wares, key=lambda buy: wares[buy].miles) if wares else End()
        return super().choose(view)

    def redemption(self, view: IslandState) -> Move | None:
        return _any_redemption(view, self.seat) if view.decision == "end" else None


def _dearest_sale(view: IslandState, seat: int) -> Move:
    sales = queries.sales(view, seat)
    return Sell(sales[0]) if sales else Skip()


def _riches(view: IslandState, seat: int, at: int) -> float:
    if at not in view.edition.kinds:
        return -(view.edition.squares[at].kind == "go_to_jail")
    return queries.haul(view, seat, at)[0] * view.edition.usual_value(at)


def _affordable(view: IslandState, seat: int) -> dict[Buy, Decoration]:
    buys = {Buy(slot + 1): view.shop[slot] for slot in range(SHOP_SLOTS)}
    return {
        buy: card for buy, card in buys.items() if card and not referee.refusal(view, seat, buy)
    }


def _any_redemption(view: IslandState, seat: int) -> Move | None:
    moves = (Redeem(index + 1) for index in range(len(view.players[seat].cards)))
    return next((move for move in moves if not referee.refusal(view, seat, move)), None)
