"""The island ruleset's `RulesetAI`."""

from passgo.ai.bot import Bot
from passgo.ai.island import advice, quotes
from passgo.ai.island.forecast import Forecast
from passgo.ai.island.heuristic_bot import IslandBot
from passgo.ai.island.simple import Baseline, Beginner
from passgo.ai.island.style import IslandStyle, style_of
from passgo.ai.island.trades import ChipTrade
from passgo.ai.levels import Level, Weights
from passgo.ai.ruleset_ai import Hint, Quote, Rating, RulesetAI
from passgo.engine.island import referee
from passgo.engine.island.moves import Offer
from passgo.engine.island.secrets import view_for
from passgo.engine.island.state import IslandState
from passgo.engine.moves import Move, Proposal


class IslandAI(RulesetAI[IslandState]):
    """A shared keyboard's view holds several seats' secrets, so advice first narrows it."""

    def make(self, level: Level, seat: int, seed: int) -> Bot[IslandState]:
        if level.bot == "baseline":
            return Baseline(seat, seed)
        kind = {"beginner": Beginner, "heuristic": IslandBot}[level.bot]
        return kind(seat, seed, IslandStyle(**level.weights))

    def hint(self, view: IslandState, seat: int) -> Hint | None:
        return advice.hint(view_for(view, (seat,)), _coach(seat))

    def rate_offer(self, view: IslandState, seat: int, maker: int, offer: Proposal) -> Rating:
        assert isinstance(offer, Offer)
        if reason := referee.refusal(view, maker, offer):
            return Rating("poor", reason)
        deal = ChipTrade.of(maker, offer)
        forecast = Forecast(view_for(view, (seat,)), style_of("hard"))
        return advice.rate(forecast, deal if seat == maker else deal.reversed())

    def asking_price(self, view: IslandState, asker: int, offer: Proposal, level: str) -> Quote:
        assert isinstance(offer, Offer)
        deal = ChipTrade.of(asker, offer).at(0)
        if reason := referee.refusal(view, asker, deal.offer()):
            return Quote(None, reason)
        terms, reason = quotes.quote(view, style_of(level), deal.reversed())
        return Quote(terms.deal.reversed().offer() if terms else None, reason)

    def as_haggled(
        self, bot: Bot[IslandState], view: IslandState, asker: int, quote: Quote
    ) -> Quote:
        if not (isinstance(bot, IslandBot) and isinstance(quote.offer, Offer)):
            return quote
        deal = bot.negotiator.better_terms(view, ChipTrade.of(asker, quote.offer).reversed())
        return Quote(deal.reversed().offer(), quotes.in_words(deal)) if deal else quote

    def chances(self, view: IslandState, weights: Weights) -> list[float]:
        chances = Forecast(view_for(view, ()), IslandStyle(**weights)).chances()
        return [chances.get(seat, 0.0) for seat in range(len(view.players))]

    def raise_cash(self, view: IslandState, seat: int) -> list[Move]:
        if not referee.in_debt(view, seat) or view.players[seat].bells >= view.debt:
            return []
        ranked = _coach(seat).rank(Forecast(view_for(view, (seat,)), style_of("hard")))
        return [option.move for option in ranked[:1]]


def _coach(seat: int) -> IslandBot:
    return IslandBot(seat, 0, style_of("hard"))


AI = IslandAI()
