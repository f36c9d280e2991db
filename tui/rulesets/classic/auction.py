"""The auction prompt: the lot, the high bid, and quick ways to raise or leave it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from passgo.engine.classic.auctions import least_bid
from passgo.engine.classic.buildings import sites, stock
from passgo.engine.classic.moves import Bid, Pass
from passgo.engine.classic.state import State
from passgo.engine.classic.steps import Auction
from passgo.engine.sentences import counted, in_words
from passgo.tui.board.presenter import Card, Choice, Prompt, TableActions
from passgo.tui.rulesets.classic.cards import deed_card, footnote, set_progress
from passgo.tui.widgets.choose import Choose
from passgo.tui.widgets.dialog import AskAmount
from passgo.tui.widgets.menu import MenuItem
from passgo.tui.widgets.text import Line, Span, bold, muted, player_name, spans

_MOST_NAMED = 4


def auction_for_onlooker(view: State, auction: Auction) -> Prompt:
    lot = _lot(view, auction, auction.square, footnote(view, auction.square))
    names = [view.players[seat].name for seat in view.owing]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [counted(len(names) - _MOST_NAMED + 1, "other")]
    question = [*_high_bid(view, auction), muted(f" Waiting for {in_words(names)}.")]
    return Prompt(question, cards=[lot], square=auction.square, heading=_heading(auction))


@dataclass(frozen=True)
class BidPrompts:
    """One seat's side of an auction."""

    table: TableActions
    view: State
    seat: int
    auction: Auction
    chosen_sites: dict[int, int]  # by seat: where each would put a building that is at auction

    def prompt(self) -> Prompt:
        view, auction, site = self.view, self.auction, self._site()
        square = auction.square if site is None else site
        lot = _lot(view, auction, square, set_progress(view, self.seat, square))
        cash = view.edition.money(view.players[self.seat].cash)
        holding = spans([" ", player_name(view, self.seat), f" has {cash}."])
        question, choices = _high_bid(view, auction) + holding, [*self._bids(), *self._passes()]
        return Prompt(question, choices, [lot], square=square, heading=_heading(auction))

    def limit(self) -> Choice:
        """A limit is private, so its figure is never shown at a shared keyboard."""
        client = self.table.client
        limit = dict(client.table.bid_limits).get(self.seat)
        alone = len(client.seats) == 1
        label = f"Up to {self.view.edition.money(limit)}" if limit and alone else "Up to…"
        return Choice("u", label, self._ask_limit, about="Have the table bid for you, in private")

    def _bids(self) -> Iterator[Choice]:
        view, site, high = self.view, self._site(), self.auction.high_bid
        least, cash = least_bid(view, site), view.players[self.seat].cash
        step, price = view.edition.step, self._price()
        unit = step(1)
        raises = [self._least_round_bid() - unit + step(usual) for usual in (1, 10, 50, 100)]
        if price > raises[2]:
            raises[3] = price
        for key, amount in zip("1234", sorted(set(raises)), strict=False):
            if amount <= cash:
                about = f"Raise by {view.edition.money(amount - high)}"
                yield Choice(key, view.edition.money(amount), Bid(amount, site), about=about)
        if least <= cash:
            yield Choice("n", "Bid…", self._ask_bid, about="Bid any amount")
            yield replace(self.limit(), primary=True)
        if len(self._sites()) > 1:
            yield Choice("c", "Street…", self._ask_site, about="Choose where to build")

    def _passes(self) -> Iterator[Choice]:
        yield Choice("p", "Pass", Pass(), about="Leave this auction for good")
        if len(self._here()) > 1:
            yield Choice(
                "x", "All pass", self._all_pass, about="Pass for everyone at this keyboard"
            )
        if self.auction.estate is not None:
            about = "Pass on the rest of the bankrupt's deeds"
            yield Choice("e", "Pass estate", self._pass_estate, about=about)

    def _least_round_bid(self) -> int:
        unit = self.view.edition.step(1)
        return -(-least_bid(self.view, self._site()) // unit) * unit

    def _price(self) -> int:
        """The lot's printed price. A building has none."""
        return 0 if self.auction.piece else self.view.edition.squares[self.auction.square].price

    def _sites(self) -> list[int]:
        return sites(self.view, self.seat, self.auction.piece) if self.auction.piece else []

    def _site(self) -> int | None:
        possible, chosen = self._sites(), self.chosen_sites.get(self.seat)
        return chosen if chosen in possible else max(possible, default=None)

    def _here(self) -> list[int]:
        return [seat for seat in self.table.client.seats if seat in self.view.owing]

    def _all_pass(self) -> None:
        for seat in self._here():
            self.table.play(seat, Pass())

    def _pass_estate(self) -> None:
        self.table.attempt(self.table.client.pass_estate(self.seat, seen=self.view))

    def _ask_bid(self) -> None:
        def bid(amount: int) -> None:
            move = Bid(amount, self._site())
            self.table.attempt(self.table.client.play(self.seat, move, seen=self.view))

        least, start = least_bid(self.view, self._site()), self._least_round_bid()
        self.table.open(self._amount("Bid", "How much do you bid?", least, start), bid)

    def _ask_limit(self) -> None:
        def set_limit(limit: int) -> None:
            client = self.table.client
            self.table.attempt(client.bid_up_to(self.seat, limit, self._site(), seen=self.view))

        question = (
            "The table bids as little as it must for you, and passes beyond this. "
            "Nobody else is told the figure. 0 takes a limit back."
        )
        cash = self.view.players[self.seat].cash
        start = min(cash, max(self._price(), self._least_round_bid()))
        shared = len(self.table.client.seats) > 1
        if shared:
            question += f" The figure is covered, and starts at {self.view.edition.money(start)}."
        self.table.open(self._amount("Bid up to", question, 0, start, covered=shared), set_limit)

    def _amount(
        self, verb: str, question: str, least: int, start: int, *, covered: bool = False
    ) -> AskAmount:
        player = self.view.players[self.seat]
        heading = f"{player.name} has {self.view.edition.money(player.cash)}"
        return AskAmount(
            heading,
            question,
            verb,
            least=least,
            most=player.cash,
            start=start,
            covered=covered,
            edition=self.view.edition,
        )

    def _ask_site(self) -> None:
        def site(at: int) -> MenuItem:
            cost = self.view.edition.money(self.view.edition.building_cost[at])
            name = self.view.edition.squares[at].name
            return MenuItem(name, lambda: self.chosen_sites.update({self.seat: at}), cost)

        heading = f"Where would the {self.auction.piece} go?"
        self.table.open(Choose(heading, [site(at) for at in self._sites()]))


def _heading(auction: Auction) -> Line:
    return [bold("A U C T I O N", "gold"), muted(f"   {len(auction.bidders)} still in")]


def _high_bid(view: State, auction: Auction) -> list[Span]:
    if auction.high_bidder is None:
        return spans("No bid yet.")
    bid = bold(view.edition.money(auction.high_bid), "gold")
    return spans([player_name(view, auction.high_bidder), " bids ", bid, "."])


def _lot(view: State, auction: Auction, square: int, note: Line) -> Card:
    if auction.piece is None:
        return deed_card(view, square, note)
    left = counted(stock(view, auction.piece), auction.piece)
    card = deed_card(view, square, bold(f"The bank has only {left}", "card-loss"))
    return replace(card, title=f"A {auction.piece} on {view.edition.squares[square].short}".upper())
