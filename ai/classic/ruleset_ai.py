"""The classic ruleset's `RulesetAI`."""

from passgo.ai.bot import Bot
from passgo.ai.classic.advice import Adviser
from passgo.ai.classic.baseline import Baseline
from passgo.ai.classic.board_stats import board_stats
from passgo.ai.classic.funds import raising_plan
from passgo.ai.classic.heuristic_bot import ClassicBot
from passgo.ai.classic.holdings import Ownership
from passgo.ai.classic.style import style_from, style_of
from passgo.ai.classic.trades import mirrored
from passgo.ai.classic.valuation import Valuation
from passgo.ai.levels import Level, Weights, level_of
from passgo.ai.ruleset_ai import Hint, Quote, Rating, RulesetAI
from passgo.engine.classic.moves import Offer
from passgo.engine.classic.state import State
from passgo.engine.moves import Move, Proposal
from passgo.engine.turns import cannot_move_reason


class ClassicAI(RulesetAI[State]):
    def make(self, level: Level, seat: int, seed: int) -> Bot[State]:
        if level.bot == "baseline":
            return Baseline(seat, seed)
        return ClassicBot(seat, seed, style_from(level.weights))

    def hint(self, view: State, seat: int) -> Hint | None:
        return Adviser(view, seat, style_of("hard")).hint()

    def rate_offer(self, view: State, seat: int, maker: int, offer: Proposal) -> Rating:
        assert isinstance(offer, Offer)
        if why := cannot_move_reason(view, maker):
            return Rating("poor", why)
        return Adviser(view, seat, style_of("hard")).rate(maker, offer)

    def asking_price(self, view: State, asker: int, offer: Proposal, level: str) -> Quote:
        assert isinstance(offer, Offer)
        if why := cannot_move_reason(view, asker) or cannot_move_reason(view, offer.partner):
            return Quote(None, why)
        if level_of("classic", level).bot == "baseline" or not style_of(level).effort:
            return Quote(None, "This bot names no prices: make it an offer.")
        return Adviser(view, offer.partner, style_of(level)).quote(asker, offer)

    def as_haggled(self, bot: Bot[State], view: State, asker: int, quote: Quote) -> Quote:
        if not (isinstance(bot, ClassicBot) and isinstance(quote.offer, Offer)):
            return quote
        found = bot.negotiator(view).better_terms(view, mirrored(asker, quote.offer))
        return Quote(mirrored(bot.seat, found[0]), found[1]) if found else quote

    def chances(self, view: State, weights: Weights) -> list[float]:
        ownership = Ownership(board_stats(view.edition, view.rules), view)
        return Valuation(ownership, view, style_from(weights)).chances

    def raise_cash(self, view: State, seat: int) -> list[Move]:
        debt = view.debt_of(seat)
        board = board_stats(view.edition, view.rules)
        return raising_plan(board, view, seat, debt.amount) if debt else []


AI = ClassicAI()
