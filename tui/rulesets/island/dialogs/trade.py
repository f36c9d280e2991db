"""Trading chips and Bells."""

from collections import Counter
from collections.abc import Iterable, Sequence

from passgo.engine.island import queries
from passgo.engine.island.moves import Offer
from passgo.engine.island.preview import trade_effects
from passgo.engine.island.state import Goods, IslandOffer, IslandState
from passgo.net.client.client import Client
from passgo.tui.dialogs.trade import Basket, Drafts, Good, Market, TradeDialog
from passgo.tui.rulesets.island import pieces
from passgo.tui.rulesets.island.dialogs.peeking import PeekingDialog
from passgo.tui.rulesets.island.secret_mask import SecretMask
from passgo.tui.widgets.keys import Key
from passgo.tui.widgets.text import Line, Span, muted

_BELLS = "bells"  # every other key of a basket is a pile


class ChipMarket(Market[IslandState]):
    def __init__(self, mask: SecretMask) -> None:
        self.mask = mask

    def goods(self, view: IslandState, giver: int, taker: int) -> Sequence[Good]:
        edition, player = view.edition, view.players[giver]
        goods = [Good(_BELLS, "Bells", most=player.bells, money=True)]
        for kind, chips in queries.by_kind(edition, player.chips).items():
            for pile, held in Counter(chip.pile for chip in chips).items():
                island, count = edition.squares[pile].short, muted(f"×{held}" * (held > 1))
                label = f"{kind.capitalize()} from {island}"
                short = f"{pieces.GLYPHS[kind]} {island}"
                colour = pieces.side_colour(edition, pile)
                goods.append(Good(pile, label, colour, count, most=held, short=short))
        return goods

    def offer(self, partner: int, give: Basket, take: Basket) -> Offer:
        return Offer(partner, _goods(give), _goods(take))

    def baskets(self, offer: Offer | IslandOffer) -> tuple[Basket, Basket]:
        return _basket(offer.give), _basket(offer.take)

    def effects(self, view: IslandState, seat: int, gives: Basket, gets: Basket) -> Sequence[Line]:
        effects = trade_effects(self.mask.seen(view), seat, _goods(gives), _goods(gets))
        return [Span(text, {True: "gain", False: "loss", None: ""}[good]) for text, good in effects]


class IslandTrade(PeekingDialog, TradeDialog[IslandState]):
    def __init__(
        self,
        client: Client,
        seat: int,
        mask: SecretMask,
        drafts: Drafts,
        partner: int | None = None,
    ) -> None:
        self.mask = mask
        mask.set_seats(client.seats, seat)
        super().__init__(client, seat, ChipMarket(mask), drafts, partner)

    def keys(self) -> Iterable[Key]:
        yield from super().keys()
        yield from self.peek_keys()

    def shows_rating(self) -> bool:
        """The coach knows this seat's secrets, so it rates only while they are shown."""
        return super().shows_rating() and not self.mask.hides(self.view)


def _goods(basket: Basket) -> Goods:
    piles = sorted(key for key, n in basket.items() if isinstance(key, int) for _ in range(n))
    return Goods(tuple(piles), basket.get(_BELLS, 0))


def _basket(goods: Goods) -> Basket:
    return {**Counter(goods.piles), **({_BELLS: goods.bells} if goods.bells else {})}
