"""The manage dialog: building, selling, mortgaging and borrowing, confirmed as one plan."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.app import ComposeResult
from textual.geometry import clamp

from passgo.ai import coach
from passgo.engine.classic.moves import Bankrupt
from passgo.engine.classic.state import State
from passgo.engine.classic.values import credit, raisable
from passgo.engine.errors import Refused
from passgo.engine.moves import Move, Pay
from passgo.net.client.client import Client
from passgo.net.client.events import ClientEvent
from passgo.tui.dialogs.base import ROW_STEPS, SeatDialog
from passgo.tui.rulesets.classic.dialogs import outlook, prices
from passgo.tui.rulesets.classic.dialogs.ledger import lines_of, paint_headings, paint_ledger
from passgo.tui.rulesets.classic.dialogs.plan import LOAN, Plan
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.dialog import AskAmount, Confirm
from passgo.tui.widgets.keys import Key, hint_line, key_group
from passgo.tui.widgets.sheet import (
    ScrollSheet,
    Sheet,
    justified,
    lines_sheet,
    paint_spaced,
    warning,
    wrapped,
)
from passgo.tui.widgets.text import Line, Row, Span, cells, muted, player_name

_ABOVE, _BELOW = 2, 7  # lines round the ledger


class ManageDialog(SeatDialog[State]):
    """In debt it opens with the least harmful plan that pays. Only `y` or a click confirms."""

    def __init__(self, client: Client, seat: int, square: int | None = None) -> None:
        super().__init__([player_name(client.view, seat), "'s deeds"], client, seat)
        self.plan = Plan(self.view, seat)
        self.fault = ""  # why the plan cannot be carried out, now that the game has moved on
        self.ledger = ScrollSheet(
            self._paint_ledger, lambda _: len(self._lines) * self.shape.pitch, classes="with-gutter"
        )
        self.cursor = square
        if self.view.debt_of(seat):
            self.plan = self._advised()
            self._point_at_plan()

    def body(self) -> ComposeResult:
        yield lines_sheet(self._head)
        yield Sheet(self._paint_headings, rows=1)
        yield self.ledger
        yield lines_sheet(self._foot)

    def keys(self) -> Iterable[Key]:
        view, moves = self.view, self._moves()
        debt = view.debt_of(self.seat)
        label = f"Pay {view.edition.money(debt.amount)}" if debt and Pay() in moves else "Confirm"
        ready = bool(moves) and self.plan.cash >= 0 and not self.fault
        yield Key("y", label, lambda: self._play(*self._moves()), enabled=ready, primary=True)
        if debt and raisable(view, self.seat) + credit(view, self.seat) >= debt.amount:
            short = view.players[self.seat].cash < debt.amount
            yield Key("a", "Best plan", self._advise, enabled=short)
        if view.rules.bank_loans:
            yield Key("l", "Loan", self._ask_loan)
        if not self.client.ruleset.refusal(view, self.seat, Bankrupt()):
            yield Key("k", "Go bankrupt", self._confirm_bankruptcy)
        clear = partial(self._replan, lambda: Plan(self.view, self.seat))
        yield Key("x", "Clear", clear, enabled=bool(self.plan.moves))
        yield Key("escape", "Back", self.finish)
        yield from key_group(ROW_STEPS, self._move, printed="↑↓", hint="deed")
        yield Key("right + =", "", partial(self._step, self._line, 1), hint="build, unmortgage")
        yield Key("left -", "", partial(self._step, self._line, -1), hint="sell, mortgage")
        yield Key("enter space", "", self._explain)

    def rows(self) -> int:
        return _ABOVE + max(3, len(self._lines)) + _BELOW

    def follow_game(self, event: ClientEvent) -> None:
        self._rebase()

    def redraw(self) -> None:
        super().redraw()
        if self._line is not None:
            self.ledger.show_cursor(self._lines.index(self._line) * self.shape.pitch)

    def _advise(self) -> None:
        self._replan(self._advised)
        self._point_at_plan()
        self.redraw()

    def _ask_loan(self) -> None:
        owed, money = self.view.players[self.seat].loan, self.view.edition.money
        most = owed + credit(self.view, self.seat)
        question = f"You owe the bank {money(owed)}. How much should it be, up to {money(most)}?"
        start = owed + self.plan.loan
        asking = AskAmount(
            "Bank loan",
            question,
            "Plan it",
            least=0,
            most=most,
            start=start,
            edition=self.view.edition,
        )
        self.ask(asking, lambda amount: self._replan(lambda: self.plan.with_loan(amount - owed)))

    def _confirm_bankruptcy(self) -> None:
        name = player_name(self.view, self.seat)
        question: Line = [name, " gives up everything and leaves the game."]
        self.ask(Confirm("Go bankrupt?", question, "Go bankrupt"), lambda _: self._play(Bankrupt()))

    @property
    def _lines(self) -> list[int]:
        return lines_of(self.plan.view, self.seat)

    @property
    def _line(self) -> int | None:
        """The line under the cursor, which falls back to the first if its deed has gone."""
        return self.cursor if self.cursor in self._lines else next(iter(self._lines), None)

    def _advised(self) -> Plan:
        return Plan.of(self.view, self.seat, coach.raise_cash(self.view, self.seat))

    def _point_at_plan(self) -> None:
        planned = {*self.plan.targets, *[LOAN] * bool(self.plan.loan)}
        self.cursor = next((line for line in self._lines if line in planned), self.cursor)

    def _moves(self) -> list[Move]:
        """The plan's moves, and then the payment of a debt that they cover."""
        view, debt = self.view, self.view.debt_of(self.seat)
        pays = debt and debt is view.pending and self.plan.cash >= debt.amount
        return [*self.plan.moves, Pay()] if pays else self.plan.moves

    def _play(self, *moves: Move) -> None:
        seen = self.view

        async def play() -> None:
            await self.client.play(self.seat, *moves, seen=seen)
            self.finish()

        self.request(play)

    def _replan(self, plan: Callable[[], Plan]) -> None:
        try:
            self.plan, self.notice = plan(), ""
        except Refused as refusal:
            self.notice = str(refusal)
        self._rebase()
        self.catch_up()

    def _rebase(self) -> None:
        """Move the plan to the latest position. If it cannot go there, keep it until it can."""
        try:
            if self.plan.view is not self.view:
                self.plan = self.plan.on(self.view)
            self.fault = ""
        except Refused as refusal:
            self.fault = f"{refusal} Wait, or clear the plan."

    def _step(self, line: int | None, way: int) -> None:
        if line is not None:
            self.cursor = line
            self._replan(lambda: self.plan.stepped(line, way) if way else self.plan)

    def _move(self, by: int) -> None:
        if (line := self._line) is not None:
            lines = self._lines
            self._step(lines[clamp(lines.index(line) + by, 0, len(lines) - 1)], 0)

    def _explain(self) -> None:
        self.notice = "Press y to confirm." if self._moves() else "Use ← and → to plan a change."
        self.redraw()

    def _head(self, width: int) -> list[Line]:
        if debt := self.plan.view.debt_of(self.seat):
            return [outlook.debt_banner(self.plan, debt)]
        stock = outlook.bank_stock(self.plan)
        if self.shape.short:
            return [stock] if stock else []
        room = width if self.shape.narrow else width - cells(stock) - 1
        return justified(Row(hint_line(self.keys(), room), stock), width)

    def _paint_headings(self, canvas: Canvas) -> None:
        if self._lines:
            scroll_bar = not self.shape.small
            paint_headings(canvas, 0, canvas.width - scroll_bar, self.plan.view)

    def _paint_ledger(self, canvas: Canvas) -> None:
        if (line := self._line) is None:
            canvas.centre(canvas.area, 0, muted("No deeds."))
        else:
            ledger = partial(paint_ledger, plan=self.plan, cursor=line, step=self._step)
            paint_spaced(canvas, 0, len(self._lines), self.shape.pitch, ledger)

    def _foot(self, width: int) -> list[Line]:
        """A short window leaves out the deed's rents, and the plan's summary."""
        plan, short, rule = self.plan, self.shape.short, Span("─" * width, "rule")
        lines: list[Line] = []
        if (line := self._line) is not None:
            steps = prices.next_steps(plan, line)
            lines += [rule] if short else [rule, prices.terms(plan, line, width)]
            lines += steps if self.shape.narrow else justified(steps, width)
        lines += [] if short and lines else [rule]
        lines += justified(outlook.totals(plan, width), width)
        complaint = self.notice or self.fault
        verdict = warning(complaint) if complaint else outlook.prospects(plan)
        summary = [outlook.summary(plan)] if plan.moves and not short else []
        notes = wrapped([*summary, verdict], width)
        least = 4 if self.shape.upright else 1 if short else 2  # so that the list holds still
        return [*lines, *notes, *[""] * (least - len(notes))]
