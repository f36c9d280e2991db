"""What classic players can trade, and what a trade does for each of them."""

from collections.abc import Iterator, Sequence

from passgo.engine.classic.moves import FreeLandings, Goods, Offer, Promise
from passgo.engine.classic.state import OpenOffer, State
from passgo.engine.classic.trades import MOST_LANDINGS, MOST_PROMISED, MOST_TURNS
from passgo.engine.classic.values import interest
from passgo.engine.sentences import counted
from passgo.net.client.client import Client
from passgo.tui.dialogs.trade import Basket, Drafts, Good, Market, TradeDialog
from passgo.tui.rulesets.classic.colours import set_colour
from passgo.tui.rulesets.classic.dialogs.figures import changed
from passgo.tui.rulesets.classic.dialogs.plan import deeds_by_set
from passgo.tui.widgets.sheet import warning
from passgo.tui.widgets.text import Line, Span, bold, muted

# A deed's key is its square, and the key of rent-free landings on it is (FREE, square).
CASH, CARDS, PROMISE, TURNS, FREE = "cash", "cards", "promise", "turns", "free"


class ClassicMarket(Market[State]):
    def goods(self, view: State, giver: int, taker: int) -> Sequence[Good]:
        player, step = view.players[giver], view.edition.step(10)
        goods = [Good(CASH, "Cash", most=player.cash, money=True, step=step)]
        goods += [_deed(view, square, taker) for square in deeds_by_set(view, giver)]
        goods.sort(key=lambda good: bool(good.barred))
        if player.jail_cards:
            goods.append(Good(CARDS, "Jail-free card", most=len(player.jail_cards)))
        if view.rules.player_loans:
            goods.append(Good(PROMISE, "Cash later", most=MOST_PROMISED, money=True, step=5 * step))
        return goods

    def terms(self, view: State, giver: int, gives: Basket, gets: Basket) -> Iterator[Good]:
        if PROMISE in gives:
            yield Good(
                TURNS, "Turns until it is due", least=1, most=MOST_TURNS, short="Turns to pay"
            )
        for square in deeds_by_set(view) if view.rules.immunity else ():
            if square in gets or (view.owners[square] == giver and square not in gives):
                yield _free_landings(view, square)

    def offer(self, partner: int, give: Basket, take: Basket) -> Offer:
        return Offer(partner, _goods(give), _goods(take))

    def baskets(self, offer: Offer | OpenOffer) -> tuple[Basket, Basket]:
        return _basket(offer.give), _basket(offer.take)

    def effects(self, view: State, seat: int, gives: Basket, gets: Basket) -> Sequence[Line]:
        given, got = _goods(gives), _goods(gets)
        return [
            *_sets(view, seat, given, got),
            *_money(view, seat, given, got),
            *_favours(view, given, got),
        ]


class ClassicTrade(TradeDialog[State]):
    def __init__(
        self, client: Client, seat: int, drafts: Drafts, partner: int | None = None
    ) -> None:
        super().__init__(client, seat, ClassicMarket(), drafts, partner)


def _deed(view: State, square: int, taker: int) -> Good:
    edition, deed = view.edition, view.edition.squares[square]
    others = [other for other in edition.set_of[square] if other != square]
    built = view.set_is_built_on(square)
    price = "mortgaged" if view.mortgaged[square] else edition.money(deed.price)
    return Good(
        square,
        deed.name,
        set_colour(edition, square),
        Span("built on" if built else price, "loss" if view.mortgaged[square] else "muted"),
        barred=f"{deed.name}'s set has buildings; sell them first." if built else "",
        wanted=bool(others) and all(view.owners[other] == taker for other in others),
        short=deed.short,
        group=edition.name_of(deed.color) if deed.color and not built else "",
    )


def _free_landings(view: State, square: int) -> Good:
    deed, colour = view.edition.squares[square], set_colour(view.edition, square)
    label, short = f"No rent: {deed.short}", f"Free: {deed.label}"
    return Good((FREE, square), label, colour, most=MOST_LANDINGS, short=short)


def _goods(basket: Basket) -> Goods:
    free = sorted((key[1], landings) for key, landings in basket.items() if isinstance(key, tuple))
    return Goods(
        cash=basket.get(CASH, 0),
        deeds=tuple(sorted(key for key in basket if isinstance(key, int))),
        cards=basket.get(CARDS, 0),
        immunity=tuple(FreeLandings(square, landings) for square, landings in free),
        promise=Promise(basket[PROMISE], basket.get(TURNS, 1)) if PROMISE in basket else None,
    )


def _basket(goods: Goods) -> Basket:
    basket: Basket = {CASH: goods.cash, CARDS: goods.cards}
    basket.update((square, 1) for square in goods.deeds)
    basket.update(((FREE, grant.square), grant.landings) for grant in goods.immunity)
    if goods.promise:
        basket.update({PROMISE: goods.promise.amount, TURNS: goods.promise.turns})
    return {key: amount for key, amount in basket.items() if amount}


def _sets(view: State, seat: int, given: Goods, got: Goods) -> Iterator[Line]:
    held = set(view.deeds_of(seat))
    kept = held.union(got.deeds).difference(given.deeds)
    completed, broken, grown = [], [], []
    for name, deeds in view.edition.sets.items():
        before, after = len(held.intersection(deeds)), len(kept.intersection(deeds))
        title = view.edition.name_of(name)
        if before < after == len(deeds):
            completed.append(title)
        elif after < before == len(deeds):
            broken.append(title)
        elif after > before:
            grown.append(f"{title} {after}/{len(deeds)}")
    if completed:
        yield bold(f"★ Completes {', '.join(completed)}", "gold")
    if broken:
        yield bold(f"! Breaks up {', '.join(broken)}", "loss")
    if grown:
        yield [muted("Then holds "), ", ".join(grown)]


def _money(view: State, seat: int, given: Goods, got: Goods) -> Iterator[Line]:
    money, cash = view.edition.money, view.players[seat].cash
    due = interest(view, got.deeds)
    if due:
        yield warning(f"Mortgage interest due now: {money(due)}")
    if (left := cash + got.cash - given.cash - due) != cash:
        yield [muted("Cash "), *changed(money(cash), money(left), left > cash)]


def _favours(view: State, given: Goods, got: Goods) -> Iterator[Line]:
    if promise := given.promise:
        yield f"Repays {view.edition.money(promise.amount)} after {counted(promise.turns, 'turn')}"
    for grant in got.immunity:
        place = view.edition.squares[grant.square].short
        yield f"{counted(grant.landings, 'free landing')} on {place}"
