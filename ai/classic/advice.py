"""The classic coach: `hard`'s moves, with their reasons: plain words first, and then figures."""

from msgspec.structs import replace

from passgo.ai.classic import reasons, travel
from passgo.ai.classic.bills import bill, next_bills
from passgo.ai.classic.buying import building_limit, highest_rival_bid
from passgo.ai.classic.funds import raising_plan
from passgo.ai.classic.heuristic_bot import ClassicBot
from passgo.ai.classic.negotiator import standards
from passgo.ai.classic.quotes import terms_for
from passgo.ai.classic.style import Style
from passgo.ai.classic.trades import TradeValue, mirrored, offer_of, price_of
from passgo.ai.classic.valuation import Valuation
from passgo.ai.rejections import unwilling_partners
from passgo.ai.ruleset_ai import Hint, Quote, Rating, advice_on_offer
from passgo.engine.classic import moves
from passgo.engine.classic.moves import Offer
from passgo.engine.classic.preview import preview
from passgo.engine.classic.rent import rent
from passgo.engine.classic.state import State
from passgo.engine.classic.steps import FineOrChance
from passgo.engine.classic.taxes import tax_choices
from passgo.engine.classic.trades import offer_refusal, swap_refusal
from passgo.engine.classic.values import lift_cost, raisable
from passgo.engine.moves import Accept, Move, Pay, Reject, Roll
from passgo.engine.sentences import counted

_SLIGHT = 0.02  # a change in the odds of winning, as a share of them, too small to matter


class Adviser:
    """Advises one seat on one position."""

    def __init__(self, view: State, seat: int, style: Style) -> None:
        self.view, self.seat, self.style = view, seat, style
        self.bot = ClassicBot(seat, 0, style)
        self.ownership = self.bot.ownership(view)
        self.valuation = Valuation(self.ownership, view, style)

    def hint(self) -> Hint | None:
        move = self._move()
        return None if move is None else Hint(move, self._reason(move))

    def rate(self, maker: int, offer: Offer) -> Rating:
        if why := offer_refusal(self.view, maker, offer):
            return Rating("poor", why)
        mine = offer if maker == self.seat else mirrored(maker, offer)
        deal, price = TradeValue.of(self.valuation, self.seat, mine), price_of(mine)
        gain, rival_gain = deal.gains(price)
        slight = _SLIGHT * deal.my_chance * (1 - deal.my_chance)
        words = self._changes(deal, price)
        if gain > slight and gain >= rival_gain:
            return Rating("good", words)
        fair = gain >= self.style.least_share * max(rival_gain, 0) - slight
        return Rating("fair" if fair else "poor", words)

    def quote(self, asker: int, offer: Offer) -> Quote:
        """This seat's terms for the asker's draft."""
        offer = Offer(offer.partner, replace(offer.give, cash=0), replace(offer.take, cash=0))
        if why := offer_refusal(self.view, asker, offer):
            return Quote(None, why)
        draft = mirrored(asker, offer)
        trade = TradeValue.of(self.valuation, self.seat, draft)
        terms = terms_for(trade, standards(self.style, self.view)[1])
        if terms is None:
            return Quote(None, reasons.for_refusing(trade))
        quoted = mirrored(self.seat, offer_of(terms.trade.swap, terms.price, draft))
        if why := swap_refusal(self.view, asker, quoted):
            return Quote(None, why)
        return Quote(quoted, reasons.for_terms(trade, terms))

    def _move(self) -> Move | None:
        view, seat = self.view, self.seat
        owes = seat in view.owing
        for offer in view.offers if not view.auction else ():
            if offer.partner == seat:
                return self.bot.answer(view, offer.maker)
        if owes and view.decision != "end":
            return self.bot.decide(view)
        # An offer of the player's own is theirs to leave open.
        self.bot.negotiator(view).leave_alone(unwilling_partners(view, seat))
        idea = None if view.agenda else self.bot.volunteer(_without_offers(view))
        if isinstance(idea, Offer) and view.offer_between(seat, idea.partner):
            idea = None
        return idea or (self.bot.decide(view) if owes else None)

    def _reason(self, move: Move) -> str:
        view, seat = self.view, self.seat
        if isinstance(move, Offer):
            return f"This deal is worth asking for. {self.rate(seat, move).reason}"
        if isinstance(move, Accept | Reject) and (open_ := view.offer_between(seat, move.partner)):
            rating = self.rate(move.partner, Offer(seat, open_.give, open_.take))
            return f"{advice_on_offer(move)} {rating.reason}"
        match view.decision if seat in view.owing else "end":
            case "buy":
                return self._buying(move)
            case "bid":
                return self._bidding(move)
            case "debt":
                return self._debt(move)
            case "roll":
                return self._rolling(move)
            case "tax":
                flat, share = map(self._money, tax_choices(view))
                return f"The flat tax is {flat}, and the share of your worth comes to {share}."
            case "end":
                return self._spending(move)
        return self._travelling(move)

    def _changes(self, deal: TradeValue, price: int) -> str:
        mine, theirs = deal.gains(price)
        name = self.view.players[deal.partner].name
        my_sets, their_sets = reasons.sets_finished(deal)
        words = f"You finish {my_sets}. " if my_sets else ""
        if their_sets:
            ahead = ", and is ahead already" if deal.their_chance > 0.5 else ""
            words += f"{name} finishes {their_sets}{ahead}. "
        return (
            f"{words}Your chance of winning {_change(deal.my_chance, deal.my_chance + mine)},"
            f" and {name}'s {_change(deal.their_chance, deal.their_chance + theirs)}."
        )

    def _buying(self, move: Move) -> str:
        square = self.view.players[self.seat].at
        name, price = self._name(square), self.ownership.board.prices[square]
        cash = self.view.players[self.seat].cash
        if isinstance(move, moves.Decline) and price > cash:
            return f"You cannot afford {name}: it is {self._money(price - cash)} too dear."
        if self.bot.is_cheaper_at_auction(self.view, square):
            most = self._money(highest_rival_bid(self.ownership, self.view, self.seat))
            return f"{name} will be cheaper at auction: no rival can easily raise over {most}."
        sale = self.bot.sale(self.view, square)
        change = _change(sale.chance(sale.rival, price), sale.chance(self.seat, price))
        first = "Raise the cash first. " if isinstance(move, moves.Mortgage) else ""
        why = self._use_of(square)
        if isinstance(move, moves.Decline):
            why = "The cash is worth more to you just now."
        return f"{first}{why} If you pay {self._money(price)}, your chance of winning {change}."

    def _use_of(self, square: int) -> str:
        """What a deed that is for sale would do for this seat."""
        view, edition = self.view, self.view.edition
        group = edition.name_of(edition.set_name(square))
        owners = [view.owners[other] for other in edition.set_of[square] if other != square]
        holder = owners[0] if len(set(owners)) == 1 else None
        if holder == self.seat:
            return f"It finishes your {group} set."
        if holder is not None:
            return f"It keeps {view.players[holder].name} from finishing the {group} set."
        if self.seat in owners:
            return f"It adds to your {group} set."
        return "It earns rent, and you can trade it later."

    def _bidding(self, move: Move) -> str:
        auction = self.view.auction
        assert auction, "only asked while the decision is a bid"
        if self.view.debt_of(self.seat):
            return "You cannot bid with a debt open."
        if auction.piece:
            limit, _ = building_limit(self.ownership, self.view, self.seat, self.style, auction)
            lot = f"The {auction.piece}"
        else:
            limit, lot = self.bot.deed_limit(self.view, auction.square), self._name(auction.square)
        if isinstance(move, moves.Pass):
            if limit <= 0:
                return "You have no money to spare."
            return f"More than {self._money(limit)} is too much for you to pay."
        first = "Raise cash to bid: " if isinstance(move, moves.Mortgage) else ""
        return f"{first}{lot} is worth up to {self._money(limit)} to you."

    def _debt(self, move: Move) -> str:
        view, debt = self.view, self.view.debts[0]
        owed, cash = self._money(debt.amount), view.players[self.seat].cash
        if isinstance(move, Pay):
            return f"You have the {owed}."
        if isinstance(move, moves.Bankrupt):
            return f"You owe {owed} and can raise only {self._money(raisable(view, self.seat))}."
        plan = raising_plan(self.ownership.board, view, self.seat, debt.amount)
        return (
            f"You are {self._money(debt.amount - cash)} short. This gives up the least rent,"
            f" and the debt takes {counted(len(plan), 'move')} to raise."
        )

    def _rolling(self, move: Move) -> str:
        if not self.view.players[self.seat].jailed:
            return self._danger()
        gain, cost = travel.turn_out_of_jail(self.ownership, self.view, self.seat)
        if isinstance(move, moves.UseCard) and gain < cost:
            return (
                f"This is your last try, and the card saves {self._money(self.view.edition.bail)}."
            )
        advice = "Try for doubles" if isinstance(move, Roll) else "Get out"
        return (
            f"{advice}: a turn on the board brings about {self._money(gain)} in pay and deeds,"
            f" and costs about {self._money(cost)} in rent."
        )

    def _spending(self, move: Move) -> str:
        view, board = self.view, self.ownership.board
        match move:
            case moves.Build(square):
                after = preview(view, self.seat, [move])
                if after.auction:
                    return f"Buildings are scarce: ask for one for {self._name(square)} now."
                return (
                    "Building raises the rent. For"
                    f" {self._money(view.edition.building_cost[square])}, rent on"
                    f" {self._name(square)} goes from {self._money(rent(view, square))} to"
                    f" {self._money(rent(after, square))}. A rival lands there on"
                    f" {board.traffic[square]:.1%} of turns."
                )
            case moves.Lift(square):
                cost = self._money(lift_cost(view, square))
                return f"You can spare {cost}, and {self._name(square)} earns nothing as it is."
            case moves.Mortgage(square):
                proceeds = self._money(board.mortgage_values[square])
                return f"The {proceeds} earns more on your sets than in {self._name(square)}."
            case moves.Borrow(amount):
                return f"On your sets, {self._money(amount)} earns more than its 10% interest."
            case moves.Repay(amount):
                return f"You can spare {self._money(amount)}, which costs 10% at each GO."
        return f"Nothing is worth spending on now. {self._danger()}"

    def _travelling(self, move: Move) -> str:
        view, seat = self.view, self.seat
        if isinstance(view.pending, FineOrChance):
            card = self._money(travel.chance_card_worth(self.ownership, view, seat))
            fine, deck = self._money(view.pending.amount), view.edition.name_of("chance")
            return f"The fine is {fine}, and a {deck} card is worth {card} to you on average."
        at = view.players[seat].at
        square = (at + move.steps) % len(view.owners) if isinstance(move, moves.Ride) else at
        square = move.square if isinstance(move, moves.Advance) else square
        return (
            f"{self._name(square)} is the best stop, counting the roll after it:"
            f" landing there costs you {self._money(bill(view, seat, square))}."
        )

    def _danger(self) -> str:
        bills = next_bills(self.ownership.board, self.view, self.seat)
        worst = max((amount for amount, _, _ in bills), default=0)
        if not worst:
            return "No rent or tax lies within your next roll."
        usual = self._money(sum(amount * chance for amount, chance, _ in bills))
        cash = self.view.players[self.seat].cash
        advice = "You can afford any roll." if worst <= cash else "Careful: a bad roll means debt."
        return f"{advice} Expect to pay {usual}, and {self._money(worst)} at worst."

    def _name(self, square: int) -> str:
        return self.view.edition.squares[square].name

    def _money(self, amount: float) -> str:
        return self.view.edition.money(round(amount))


def _without_offers(view: State) -> State:
    return replace(view, offers=[])


def _change(before: float, after: float) -> str:
    """In whole percentages, unless that would hide it."""
    for places in (0, 1):
        old, new = f"{before:.{places}%}", f"{after:.{places}%}"
        if old != new:
            return f"goes from {old} to {new}"
    level = "under 1%" if before < 0.01 else "over 99%" if before > 0.99 else f"about {before:.0%}"
    drift = (after - before) / max(before * (1 - before), 1e-12)
    if abs(drift) < _SLIGHT:
        return f"stays {level}"
    return f"{'rises' if drift > 0 else 'falls'} but stays {level}"
