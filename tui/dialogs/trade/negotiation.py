"""The state of a trade between two seats, kept up to date with the game."""

from collections.abc import Sequence
from typing import Generic, Literal

from passgo.engine.events import Event, OfferClosed
from passgo.engine.moves import Accept, Proposal
from passgo.engine.rulesets import ruleset_of
from passgo.engine.sentences import describe_shared
from passgo.engine.state import OpenOffer
from passgo.tui.dialogs.base import S
from passgo.tui.dialogs.trade.draft import Draft
from passgo.tui.dialogs.trade.market import Basket, Market
from passgo.tui.widgets.text import Line, sentence_line


class Negotiation(Generic[S]):
    """It shows the open offer between the two, if there is one at first, or else a draft."""

    def __init__(self, market: Market[S], view: S, seat: int, partner: int, draft: Draft) -> None:
        self.market, self.seat, self.partner = market, seat, partner
        self.seats = (seat, partner)
        self.view = view  # the latest; but once a deal is done, the last in which it was an offer
        self.draft = draft
        self.offer = self.open_offer  # on show in place of the draft
        self.sent: Proposal | None = None
        self.done = False
        self.changed = False  # the offer on show replaced another while that was being read
        self.outcome: Line = ""  # what became of the last offer, or of part of the draft
        self.remark = ""  # the partner's: a bot's reason, or a person's note
        self.note = ""  # to go with the draft
        if not (draft.empty or self.offer):
            self.outcome = "This is the draft that you left."
        self.update_goods()

    @property
    def stage(self) -> Literal["drafting", "asked", "waiting", "done"]:
        if self.offer is None:
            return "drafting"
        if self.done:
            return "done"
        return "waiting" if self.offer.maker == self.seat else "asked"

    @property
    def open_offer(self) -> OpenOffer | None:
        return self.view.offer_between(self.seat, self.partner)

    @property
    def baskets(self) -> tuple[Basket, Basket]:
        """What the seat gives and gets in whatever is on show."""
        if self.offer is None:
            return self.draft.baskets
        give, take = self.market.baskets(self.offer)
        return (give, take) if self.offer.maker == self.seat else (take, give)

    @property
    def sides(self) -> list[tuple[int, int, Basket, Basket]]:
        """Each side's seat, the other's, and what it gives and gets."""
        give, take = self.baskets
        return [(self.seat, self.partner, give, take), (self.partner, self.seat, take, give)]

    @property
    def proposal(self) -> Proposal:
        return self.market.offer(self.partner, *self.baskets)

    @property
    def unsent(self) -> bool:
        return self.offer is None and not self.draft.empty and self.proposal != self.sent

    def objection(self) -> str | None:
        """Why the rules would not let the draft be sent, or the offer on show be accepted."""
        refusal = ruleset_of(self.view.edition).refusal
        if self.offer is None:
            return refusal(self.view, self.seat, self.proposal)
        return refusal(self.view, self.offer.partner, Accept(self.offer.maker))

    def read(self) -> None:
        """Show the open offer, if there is one."""
        self.offer, self.changed, self.outcome = self.open_offer, False, ""
        self.update_goods()

    def redraft(self) -> None:
        """Make the offer on show into the draft. It stays open until another is sent."""
        self.draft.load(self.baskets)
        self.offer, self.changed = None, False
        self.update_goods()

    def follow(self, view: S, events: Sequence[Event]) -> None:
        """Take in the next view. An offer from the partner never takes the place of a draft."""
        if self.done:
            return
        was, now = self.open_offer, view.offer_between(self.seat, self.partner)
        if self.offer and not now:
            closed = _closing(events, self.offer)
            if closed is None:
                self.done, self.remark = True, ""
                return
            sentence = describe_shared(closed)
            self.offer, self.changed, self.remark = None, False, ""
            self.outcome = [*sentence_line(view, sentence), "."] if sentence else ""
        elif now and now != was and (self.offer or now.maker == self.seat):
            self.changed = self.stage == "asked" and now.maker == self.partner
            self.offer, self.outcome, self.remark = now, "", ""
        self.view = view
        self.update_goods()

    def note_remark(self, speaker: int | None, remark: str) -> None:
        """A bot's remark follows the move that it explains, so only the first is about this."""
        if speaker == self.partner and (self.offer or self.outcome):
            self.remark = self.remark or remark

    def update_goods(self) -> None:
        """List the goods that go with the view and the baskets as they now are."""
        market, view = self.market, self.view
        own, theirs = (
            [*market.goods(view, giver, taker), *market.terms(view, giver, gives, gets)]
            for giver, taker, gives, gets in self.sides
        )
        dropped = self.draft.update_goods((own, theirs))
        if dropped and self.offer is None:
            self.outcome = f"No longer to be had: {', '.join(dropped)}."


def _closing(events: Sequence[Event], offer: OpenOffer) -> OfferClosed | None:
    """How the offer, or one that replaced it, ended with no trade."""
    pair = {offer.maker, offer.partner}
    for event in reversed(events):
        if isinstance(event, OfferClosed) and {event.maker, event.partner} == pair:
            return event if event.id >= offer.id else None
    return None
