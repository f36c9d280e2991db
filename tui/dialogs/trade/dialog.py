"""The trade dialog: choosing a partner, and sending and answering offers."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import cast

from textual.app import ComposeResult

from passgo.engine.errors import Refused
from passgo.engine.moves import Accept, Reject, Withdraw
from passgo.engine.state import OpenOffer
from passgo.net.client.client import Client
from passgo.net.client.events import ClientEvent, Entered, Played
from passgo.net.protocol import messages as wire
from passgo.tui.dialogs.base import ROW_STEPS, S, SeatDialog
from passgo.tui.dialogs.trade.body import TradeBody
from passgo.tui.dialogs.trade.draft import Draft, Drafts
from passgo.tui.dialogs.trade.editor import TradeEditor
from passgo.tui.dialogs.trade.market import Market
from passgo.tui.dialogs.trade.negotiation import Negotiation
from passgo.tui.dialogs.trade.note import NotePanel
from passgo.tui.widgets.dialog import AskAmount, Confirm
from passgo.tui.widgets.keys import Action, Key, key_group
from passgo.tui.widgets.tab_bar import TabBar
from passgo.tui.widgets.text import Line, bold, muted, player_name

_LEAST_ROWS, _ROWS_ROUND_GOODS = 15, 13


class TradeDialog(SeatDialog[S]):
    """Opens on an offer that waits for the seat, if there is one, and otherwise on a draft.

    Sending and accepting have different keys, so that pressing one twice cannot accept a counter.
    """

    def __init__(
        self,
        client: Client,
        seat: int,
        market: Market[S],
        drafts: Drafts,
        partner: int | None = None,
    ) -> None:
        super().__init__("Trade", client, seat)
        self.market = market
        self._unsent_drafts = drafts  # kept after closing, so that the board can be consulted
        self._editors: dict[tuple[int, int], TradeEditor] = {}  # kept, so that no draft is lost
        self._rated: object = None
        self._rated_in: S | None = None
        self._tallest = _LEAST_ROWS
        self._tabs = TabBar(self._choose, muted("With "))
        self._body = TradeBody(lambda: self.editor, lambda: list(self.editor.notes(self.notice)))
        self._turn_to(self._likeliest_partner() if partner is None else partner)

    @property
    def negotiation(self) -> Negotiation[S]:
        return self.editor.negotiation

    def shows_rating(self) -> bool:
        """Whether the coach's rating may be shown."""
        return self.client.table.hints

    def body(self) -> ComposeResult:
        yield self._tabs
        yield self._body

    def keys(self) -> Iterable[Key]:
        negotiation, legal = self.negotiation, not self.negotiation.objection()
        if negotiation.stage == "drafting":
            yield Key("s", "Send", self._send, enabled=legal, primary=True)
            if self.client.table.seats[negotiation.partner].kind == "bot":
                wanted = bool(negotiation.draft.baskets[1])
                yield Key("w", "What would you take?", self._ask_price, enabled=wanted)
            elif negotiation.partner not in self.client.seats:
                yield Key("o", "Note", self._ask_note)
            if negotiation.open_offer:
                yield Key("r", "Read offer", partial(self._edited, negotiation.read))
            clear = partial(self.editor.edit, negotiation.draft.clear)
            yield Key("x", "Clear", clear, enabled=not negotiation.draft.empty)
            yield from self.editor.keys()
        else:
            yield from key_group(ROW_STEPS, self._body.scroll_rows)
        if negotiation.stage == "asked":
            yield Key("y", "Accept", self._accept, enabled=legal, primary=True)
            yield Key("n", "Turn down", partial(self._answer, Reject, negotiation.offer))
            yield Key("c", "Counter", partial(self._edited, negotiation.redraft))
        elif negotiation.stage == "waiting":
            yield Key("c", "Change", partial(self._edited, negotiation.redraft))
            yield Key("x", "Withdraw", partial(self._answer, Withdraw, negotiation.offer))
        closers = "escape enter space" if negotiation.done else "escape"
        yield Key(closers, "Later" if negotiation.stage == "asked" else "Close", self.finish)
        yield from key_group({"tab": 1, "shift+tab": -1}, self._next_partner)

    def rows(self) -> int:
        # It never shrinks while open, so that the tabs stay under the pointer.
        goods = max(self.editor.rows(0), self.editor.rows(1))
        self._tallest = max(self._tallest, goods + _ROWS_ROUND_GOODS)
        return self._tallest

    def redraw(self) -> None:
        if self.view.players[self.negotiation.partner].out:
            self.notice = f"{self.view.players[self.negotiation.partner].name} has left the game."
            self._turn_to(self._likeliest_partner())
        self._request_rating()
        self._show_tabs()
        super().redraw()
        self._body.show_cursor()

    def follow_game(self, event: ClientEvent) -> None:
        for negotiation in (editor.negotiation for editor in self._editors.values()):
            if isinstance(event, Played | Entered):
                events = event.events if isinstance(event, Played) else event.log
                negotiation.follow(cast(S, event.view), events)
            elif isinstance(event, wire.Line) and _is_about(event, negotiation):
                negotiation.note_remark(event.seat, event.text)

    def finish(self, result: None = None) -> None:
        for pair, editor in self._editors.items():
            if editor.negotiation.unsent:
                self._unsent_drafts[pair] = editor.draft
        super().finish()

    def _send(self) -> None:
        negotiation = self.negotiation
        partner, proposal = negotiation.partner, negotiation.proposal

        async def send() -> None:
            await self.client.play(negotiation.seat, proposal, note=negotiation.note)
            negotiation.sent, negotiation.note = proposal, ""
            if partner in self.client.seats and not self.client.table.seats[partner].auto:
                self.seat = partner  # at this keyboard, so the answer can be given here
                self._turn_to(negotiation.seat)
                self.negotiation.read()

        self.request(send)

    def _ask_note(self) -> None:
        negotiation = self.negotiation

        def keep(note: str) -> None:
            negotiation.note = note
            self._edited()

        self.ask(NotePanel(self.view.players[negotiation.partner].name, negotiation.note), keep)

    def _ask_price(self) -> None:
        negotiation, proposal = self.negotiation, self.negotiation.proposal

        async def ask() -> None:
            advice = await self.client.asking_price(negotiation.seat, proposal)
            if negotiation.proposal == proposal:
                negotiation.remark, negotiation.outcome = advice.text, ""
                if advice.move:
                    negotiation.draft.load(self.market.baskets(advice.move))
                    negotiation.update_goods()

        self.request(ask)

    def _accept(self) -> None:
        negotiation = self.negotiation
        accept = partial(self._answer, Accept, negotiation.offer)
        if negotiation.changed:
            negotiation.changed = False
            question = "This offer has replaced the one that you opened. Accept the new one?"
            confirm = Confirm("The offer has changed", question, "Accept", "Read it first")
            self.ask(confirm, lambda _: accept())
        else:
            accept()

    def _answer(self, kind: type[Accept | Reject | Withdraw], offer: OpenOffer | None) -> None:
        negotiation = self.negotiation

        async def answer() -> None:
            if negotiation.offer != offer:
                raise Refused("That offer is no longer open.")
            await self.client.play(
                negotiation.seat, kind(negotiation.partner), seen=negotiation.view
            )
            if kind is not Withdraw:
                self.finish()

        self.request(answer)

    def _partners(self) -> list[int]:
        return sorted({*self.view.seats_in(), self.negotiation.partner} - {self.seat})

    def _likeliest_partner(self) -> int:
        players = self.view.players
        return max(
            (seat for seat in range(len(players)) if seat != self.seat),
            key=lambda other: (
                not players[other].out,
                self._has_offered(other),
                (self.seat, other) in self._unsent_drafts,
                self._holds_wanted(other),
            ),
        )

    def _has_offered(self, other: int) -> bool:
        offer = self.view.offer_between(self.seat, other)
        return offer is not None and offer.maker == other

    def _holds_wanted(self, other: int) -> bool:
        return any(good.wanted for good in self.market.goods(self.view, other, self.seat))

    def _show_tabs(self) -> None:
        labels = {partner: self._tab(partner) for partner in self._partners()}
        self._tabs.hint = "Tab" if len(labels) > 1 else ""
        self._tabs.show_labels(labels, self.negotiation.partner)

    def _tab(self, partner: int) -> Line:
        mark = "!" if self._has_offered(partner) else "★" if self._holds_wanted(partner) else ""
        return [player_name(self.view, partner), bold(mark, "gold")]

    def _turn_to(self, partner: int) -> None:
        editor = self._editors.get((self.seat, partner))
        if editor is None or editor.negotiation.done:
            draft = self._unsent_drafts.pop((self.seat, partner), Draft())
            negotiation = Negotiation(self.market, self.view, self.seat, partner, draft)
            editor = self._editors[self.seat, partner] = TradeEditor(
                negotiation, self._edited, self._ask_amount
            )
            if negotiation.offer and negotiation.stage == "asked":
                note = self.client.note(negotiation.offer.id)
                negotiation.remark = note or self.client.remark(partner)
        elif editor.negotiation.draft.empty:
            editor.negotiation.read()
        editor.draft.typing = False
        self.editor = editor

    def _choose(self, partner: int) -> None:
        self._edited(partial(self._turn_to, partner))

    def _next_partner(self, by: int) -> None:
        partners = self._partners()
        self._choose(partners[(partners.index(self.negotiation.partner) + by) % len(partners)])

    def _edited(self, change: Action = lambda: None) -> None:
        change()
        self.notice = ""
        self.catch_up()

    def _ask_amount(self) -> None:
        editor, draft = self.editor, self.negotiation.draft
        good = draft.good

        def put(amount: int) -> None:
            if draft.good.key == good.key:
                editor.edit(partial(draft.put, amount))

        edition = self.view.edition
        asking = AskAmount(
            good.label,
            f"From 0 to {edition.numbers.write(good.most)}.",
            "Set",
            least=0,
            most=good.most,
            start=draft.amount,
            edition=edition if good.money else None,
        )
        self.ask(asking, put)

    def _request_rating(self) -> None:
        """Ask for a rating of what is on show, unless it has been asked for already."""
        editor, negotiation = self.editor, self.negotiation
        subject = (editor, negotiation.offer, negotiation.proposal, self.shows_rating())
        if subject != self._rated:
            editor.rating = None
        elif negotiation.view is self._rated_in:
            return
        self._rated, self._rated_in = subject, negotiation.view

        async def rate() -> None:
            with suppress(Refused):  # then the offer simply goes unrated
                offer = negotiation.partner if negotiation.offer else negotiation.proposal
                editor.rating = await self.client.rate_offer(negotiation.seat, offer)
                self.redraw()

        self.workers.cancel_group(self, "coach")
        if self.shows_rating() and not negotiation.done and not negotiation.objection():
            self.spawn(rate, group="coach")


def _is_about(line: wire.Line, negotiation: Negotiation[S]) -> bool:
    offer = negotiation.open_offer
    return line.kind == "remark" or (offer is not None and line.offer == offer.id)
