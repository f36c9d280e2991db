"""Making and answering offers: whom to trade with, and what the buttons ask of the table."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import cast

from passgo.engine.errors import Refused
from passgo.engine.moves import Accept, Move, Reject, Withdraw
from passgo.engine.state import OpenOffer
from passgo.net.client.client import Client
from passgo.net.client.events import ClientEvent, Entered, Played
from passgo.net.protocol import messages as wire
from passgo.tui.dialogs.base import S, SeatDialog
from passgo.tui.dialogs.trade.draft import Draft, Drafts
from passgo.tui.dialogs.trade.editor import TradeEditor
from passgo.tui.dialogs.trade.market import Market
from passgo.tui.dialogs.trade.negotiation import Negotiation
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.dialog import AskAmount, Confirm, KeyButton
from passgo.tui.widgets.sheet import Action, paint_tabs
from passgo.tui.widgets.text import Line, bold, cells, clip, muted, player_name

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
        self._left = drafts  # they outlive the dialog, so that the board can be consulted
        self._stalls: dict[tuple[int, int], TradeEditor] = {}  # kept, so that no draft is lost
        self._rated: object = None
        self._rated_in: S | None = None
        self._tallest = _LEAST_ROWS
        self._turn_to(self._likeliest() if partner is None else partner)

    @property
    def talks(self) -> Negotiation[S]:
        return self.stall.talks

    def coached(self) -> bool:
        """Whether the coach's rating may be shown."""
        return self.client.table.hints

    def buttons(self) -> Iterable[KeyButton]:
        yield KeyButton("s", "Send", "send", primary=True)
        yield KeyButton("w", "What would you take?", "ask_price")
        yield KeyButton("r", "Read", "read")
        yield KeyButton("y", "Accept", "accept", primary=True)
        yield KeyButton("n", "Turn down", "reject")
        yield KeyButton("c", "Counter", "counter")
        yield KeyButton("x", "Clear", "clear")
        yield KeyButton("x", "Withdraw", "withdraw")
        yield KeyButton("escape", "Close", "close")

    def offered(self) -> Mapping[str, tuple[str, bool]]:
        talks, legal = self.talks, not self.talks.objection()
        offered = {"close": ("Later" if talks.stage == "asked" else "Close", True)}
        if talks.stage == "asked":
            offered["accept"] = ("Accept", legal)
            offered |= {"reject": ("Turn down", True), "counter": ("Counter", True)}
        elif talks.stage == "waiting":
            offered |= {"counter": ("Change", True), "withdraw": ("Withdraw", True)}
        elif talks.stage == "drafting":
            offered |= {"send": ("Send", legal), "clear": ("Clear", not talks.draft.empty)}
            if self.client.table.seats[talks.partner].kind == "bot":
                offered["ask_price"] = ("What would you take?", bool(talks.draft.baskets[1]))
            if talks.open_offer:
                offered["read"] = ("Read offer", True)
        return offered

    def old_keys(self) -> Mapping[str, Action]:
        keys = {"tab": partial(self._next_partner, 1), "shift+tab": partial(self._next_partner, -1)}
        closers = ("enter", "space") if self.talks.done else ()
        return {**self.stall.old_keys(), **keys, **dict.fromkeys(closers, self.finish)}

    def wheel(self, rows: int, x: int) -> None:
        self.stall.windows[x > self.sheet.size.width // 2].scroll(rows)

    def rows(self) -> int:
        # It never shrinks while open, so that the tabs stay under the pointer.
        self._tallest = max(self._tallest, self.stall.rows + _ROWS_ROUND_GOODS)
        return self._tallest

    def paint(self, canvas: Canvas) -> None:
        partners = self._partners()
        x = canvas.write(0, 0, muted("With "))
        for room in range(17, 2, -1):  # the longest names give way first
            labels = [self._tab(partner, room) for partner in partners]
            if x + sum(cells(label) + 2 for label in labels) <= canvas.width - 4:
                break
        chosen = partners.index(self.talks.partner)
        hint = "Tab" if len(partners) > 1 else ""
        paint_tabs(canvas, x, labels, chosen, lambda tab: self._choose(partners[tab]), hint)
        self.stall.paint(canvas, canvas.area.shrink((2, 0, 0, 0)), self.notice)

    def redraw(self) -> None:
        if self.view.players[self.talks.partner].out:
            self.notice = f"{self.view.players[self.talks.partner].name} has left the game."
            self._turn_to(self._likeliest())
        self._consult_coach()
        super().redraw()

    def hear(self, news: ClientEvent) -> None:
        for stall in self._stalls.values():
            talks = stall.talks
            if isinstance(news, Played | Entered):
                events = news.events if isinstance(news, Played) else news.log
                talks.follow(cast(S, news.view), events)
            elif isinstance(news, wire.Line) and news.kind == "remark":
                talks.overhear(news.seat, news.text)

    def finish(self, result: None = None) -> None:
        for pair, stall in self._stalls.items():
            if stall.talks.unsent:
                stall.draft.typing = False
                self._left[pair] = stall.draft
        super().finish()

    def action_send(self) -> None:
        talks, proposal = self.talks, self.talks.proposal

        async def send() -> None:
            await self.client.play(talks.seat, proposal)
            talks.sent = proposal
            if talks.partner in self.client.seats and not self._automatic(talks.partner):
                self.seat = talks.partner  # at this keyboard, so the answer can be given here
                self._turn_to(talks.seat)
                self.talks.read()

        self.ask(send)

    def action_ask_price(self) -> None:
        talks, proposal = self.talks, self.talks.proposal

        async def ask() -> None:
            advice = await self.client.asking_price(talks.seat, proposal)
            if talks.proposal == proposal:
                talks.remark, talks.outcome = advice.text, ""
                if advice.move:
                    talks.draft.baskets = self.market.baskets(advice.move)
                    talks.restock()

        self.ask(ask)

    def action_read(self) -> None:
        self.talks.read()
        self._edited()

    def action_counter(self) -> None:
        self.talks.redraft()
        self._edited()

    def action_clear(self) -> None:
        self.stall.edit(self.talks.draft.clear)

    def action_accept(self) -> None:
        talks = self.talks
        accept = partial(self._answer, Accept(talks.partner), talks.offer)
        if talks.changed:
            talks.changed = False
            question = "This offer has replaced the one that you opened. Accept the new one?"
            confirm = Confirm("The offer has changed", question, "Accept", "Read it first")
            self.app.push_screen(confirm, lambda agreed: accept() if agreed else None)
        else:
            accept()

    def action_reject(self) -> None:
        self._answer(Reject(self.talks.partner), self.talks.offer)

    def action_withdraw(self) -> None:
        self._answer(Withdraw(self.talks.partner), self.talks.offer)

    def _answer(self, move: Move, offer: OpenOffer | None) -> None:
        talks = self.talks

        async def answer() -> None:
            if talks.offer != offer:
                raise Refused("That offer is no longer open.")
            await self.client.play(talks.seat, move, seen=talks.view)
            if not isinstance(move, Withdraw):
                self.finish()

        self.ask(answer)

    def _partners(self) -> list[int]:
        on_show = self.talks.partner
        return sorted({*self.view.seats_in(), on_show} - {self.seat})

    def _likeliest(self) -> int:
        players = self.view.players
        return max(
            (seat for seat in range(len(players)) if seat != self.seat),
            key=lambda other: (
                not players[other].out,
                self._asks(other),
                (self.seat, other) in self._left,
                self._holds_wanted(other),
            ),
        )

    def _asks(self, other: int) -> bool:
        offer = self.view.offer_between(self.seat, other)
        return offer is not None and offer.maker == other

    def _holds_wanted(self, other: int) -> bool:
        return any(good.wanted for good in self.market.goods(self.view, other, self.seat))

    def _automatic(self, seat: int) -> bool:
        return self.client.table.seats[seat].auto

    def _tab(self, partner: int, room: int) -> Line:
        mark = "!" if self._asks(partner) else "★" if self._holds_wanted(partner) else ""
        return [*clip(player_name(self.view, partner), room - len(mark)), bold(mark, "gold")]

    def _turn_to(self, partner: int) -> None:
        stall = self._stalls.get((self.seat, partner))
        if stall is None or stall.talks.done:
            draft = self._left.pop((self.seat, partner), Draft())
            talks = Negotiation(self.market, self.view, self.seat, partner, draft)
            stall = self._stalls[self.seat, partner] = TradeEditor(
                talks, self._edited, self._ask_amount
            )
            talks.remark = self.client.remark(partner) if talks.stage == "asked" else ""
        elif stall.talks.draft.empty:
            stall.talks.read()
        self.stall = stall

    def _choose(self, partner: int) -> None:
        self._turn_to(partner)
        self._edited()

    def _next_partner(self, by: int) -> None:
        partners = self._partners()
        self._choose(partners[(partners.index(self.talks.partner) + by) % len(partners)])

    def _edited(self) -> None:
        self.notice = ""
        self.catch_up()

    def _ask_amount(self) -> None:
        stall, draft = self.stall, self.talks.draft
        good = draft.good

        def put(amount: int | None) -> None:
            if amount is not None and draft.good.key == good.key:
                stall.edit(partial(draft.put, amount))

        question = f"From 0 to {good.most:,}."
        asking = AskAmount(good.label, question, "Set", least=0, most=good.most, start=draft.amount)
        self.app.push_screen(asking, put)

    def _consult_coach(self) -> None:
        """Ask for a rating of what is on show, unless it has been asked for already."""
        stall, talks = self.stall, self.talks
        subject = (stall, talks.offer, talks.proposal, self.coached())
        if subject != self._rated:
            stall.rating = None
        elif talks.view is self._rated_in:
            return
        self._rated, self._rated_in = subject, talks.view

        async def rate() -> None:
            with suppress(Refused):  # then the offer simply goes unrated
                offer = talks.partner if talks.offer else talks.proposal
                stall.rating = await self.client.rate_offer(talks.seat, offer)
                self.sheet.redraw()

        self.workers.cancel_group(self, "coach")
        if self.coached() and not talks.done and not talks.objection():
            self.spawn(rate, "coach")
