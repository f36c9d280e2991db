"""Building, selling, mortgaging and borrowing, planned together and confirmed as one."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from textual.geometry import Region, clamp

from passgo.ai import coach
from passgo.engine.classic.moves import Bankrupt
from passgo.engine.classic.state import State
from passgo.engine.classic.values import credit, raisable
from passgo.engine.errors import Refused
from passgo.engine.moves import Move, Pay
from passgo.net.client.client import Client
from passgo.net.client.events import ClientEvent
from passgo.tui.dialogs.base import SeatDialog
from passgo.tui.rulesets.classic.dialogs import outlook, prices
from passgo.tui.rulesets.classic.dialogs.ledger import draw_ledger, lines_of, paint_headings
from passgo.tui.rulesets.classic.dialogs.plan import LOAN, Plan
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.dialog import AskAmount, Confirm, KeyButton
from passgo.tui.widgets.sheet import Action, Window, key_hints, rule, write_wrapped
from passgo.tui.widgets.text import Line, Row, Span, cells, clip, muted, player_name

_HINTS = (("↑↓", "deed"), ("→", "build, unmortgage"), ("←", "sell, mortgage"))
_ABOVE, _BELOW = 2, 7  # lines round the ledger


class ManageDialog(SeatDialog[State]):
    """In debt it opens with the least harmful plan that pays. Only `y` or a click confirms."""

    def __init__(self, client: Client, seat: int, square: int | None = None) -> None:
        super().__init__([player_name(client.view, seat), "'s deeds"], client, seat)
        self.plan = Plan(self.view, seat)
        self.fault = ""  # why the plan cannot be carried out, now that the game has moved on
        self.window = Window(self.redraw)
        self.cursor = square
        if self.view.debt_of(seat):
            self.plan = self._advised()
            self._point_at_plan()

    def buttons(self) -> Iterable[KeyButton]:
        yield KeyButton("y", "Confirm", "confirm", primary=True)
        yield KeyButton("a", "Best plan", "advise")
        yield KeyButton("l", "Loan", "loan")
        yield KeyButton("k", "Go bankrupt", "bankrupt")
        yield KeyButton("x", "Clear", "clear")
        yield KeyButton("escape", "Back", "close")

    def offered(self) -> Mapping[str, tuple[str, bool]]:
        view, moves = self.view, self._moves()
        debt = view.debt_of(self.seat)
        label = f"Pay {view.edition.money(debt.amount)}" if debt and Pay() in moves else "Confirm"
        offered = {
            "confirm": (label, bool(moves) and self.plan.cash >= 0 and not self.fault),
            "clear": ("Clear", bool(self.plan.moves)),
            "close": ("Back", True),
        }
        if view.rules.bank_loans:
            offered["loan"] = ("Loan", True)
        if debt and raisable(view, self.seat) + credit(view, self.seat) >= debt.amount:
            offered["advise"] = ("Best plan", view.players[self.seat].cash < debt.amount)
        if not self.client.ruleset.refusal(view, self.seat, Bankrupt()):
            offered["bankrupt"] = ("Go bankrupt", True)
        return offered

    def old_keys(self) -> Mapping[str, Action]:
        rows = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8, "home": -999, "end": 999}
        ways = {"left": -1, "-": -1, "right": 1, "+": 1, "=": 1}
        return {
            **{key: partial(self._move, by) for key, by in rows.items()},
            **{key: partial(self._step, self._line, way) for key, way in ways.items()},
            **dict.fromkeys(("enter", "space"), self._explain),
        }

    def wheel(self, rows: int, x: int) -> None:
        self.window.scroll(rows)

    def rows(self) -> int:
        return _ABOVE + max(3, len(self._lines)) + _BELOW

    def hear(self, news: ClientEvent) -> None:
        self._rebase()

    def paint(self, canvas: Canvas) -> None:
        plan, area, y = self.plan, canvas.area, canvas.height - _BELOW
        if debt := plan.view.debt_of(self.seat):
            canvas.justify(area, 0, Row(outlook.debt_banner(plan, debt)))
        else:
            canvas.justify(area, 0, Row(key_hints(area.width, *_HINTS), outlook.stock(plan)))
        if (line := self._line) is None:
            canvas.centre(area, _ABOVE, muted("No deeds."))
        else:
            self._paint_ledger(canvas, Region(0, _ABOVE, area.width, max(0, y - _ABOVE)), line)
            rule(canvas, y)
            canvas.justify(area, y + 1, Row(prices.terms(plan, line, area.width)))
            canvas.justify(area, y + 2, prices.next_steps(plan, line))
        rule(canvas, y + 3)
        canvas.justify(area, y + 4, outlook.totals(plan, area.width))
        write_wrapped(canvas, Region(0, y + 5, area.width, 2), self._last_words(area.width))

    def action_confirm(self) -> None:
        self._play(*self._moves())

    def action_clear(self) -> None:
        self._replan(lambda: Plan(self.view, self.seat))

    def action_advise(self) -> None:
        self._replan(self._advised)
        self._point_at_plan()
        self.redraw()

    def action_loan(self) -> None:
        owed, money = self.view.players[self.seat].loan, self.view.edition.money
        most = owed + credit(self.view, self.seat)
        question = f"You owe the bank {money(owed)}. How much should it be, up to {money(most)}?"

        def owe(amount: int | None) -> None:
            if amount is not None:
                self._replan(lambda: self.plan.with_loan(amount - owed))

        start = owed + self.plan.loan
        asking = AskAmount("Bank loan", question, "Plan it", least=0, most=most, start=start)
        self.app.push_screen(asking, owe)

    def action_bankrupt(self) -> None:
        name = player_name(self.view, self.seat)
        question: Line = [name, " gives up everything and leaves the game."]
        confirm = Confirm("Go bankrupt?", question, "Go bankrupt")
        self.app.push_screen(confirm, lambda agreed: self._play(Bankrupt()) if agreed else None)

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
        planned = {*self.plan.rungs, *[LOAN] * bool(self.plan.loan)}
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

        self.ask(play)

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

    def _paint_ledger(self, canvas: Canvas, area: Region, line: int) -> None:
        width = area.width - (len(self._lines) > area.height)
        paint_headings(canvas, area.y - 1, width, self.plan.view)
        ledger = draw_ledger(self.plan, width, line, self._step)
        self.window.show(canvas, area, ledger, self._lines.index(line))

    def _last_words(self, width: int) -> list[Line]:
        """The plan in short, and what to know of it. The second may take the first one's line."""
        complaint = self.notice or self.fault
        verdict = Span(f"! {complaint}", "loss") if complaint else outlook.prospects(self.plan)
        summary = clip(outlook.summary(self.plan), width)
        return [summary, verdict] if self.plan.moves and cells(verdict) <= width else [verdict]
