"""Choosing chips to sell, on the Cranny die or for a debt."""

from collections.abc import Iterable, Mapping
from functools import partial

from textual.geometry import Region, clamp

from passgo.engine.island import queries, wording
from passgo.engine.island.edition import KINDS, Kind
from passgo.engine.island.moves import Sell
from passgo.engine.sentences import counted
from passgo.net.client.client import Client
from passgo.net.client.events import ClientEvent
from passgo.tui.rulesets.island import pieces
from passgo.tui.rulesets.island.dialogs.peeking import PeekingDialog
from passgo.tui.rulesets.island.secret_mask import SecretMask
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.dialog import KeyButton
from passgo.tui.widgets.sheet import Action, Window, key_hints, link, rule, write_wrapped
from passgo.tui.widgets.text import Line, Row, Span, bold, muted, player_name

_LABEL, _ABREAST = 13, 9  # columns for a kind's name; chips in a row
_FOOT = 5
_HINTS = (("↑↓←→", "move"), ("Space", "pick"), ("1-4", "a whole kind"))


class SaleDialog(PeekingDialog):
    """Chips are told apart by their place in the hand, which is the same covered or not."""

    DEFAULT_CSS = "SaleDialog > #dialog { width: 80; height: 20; min-height: 20; }"

    def __init__(self, client: Client, seat: int, cover: SecretMask) -> None:
        super().__init__("Sell chips", client, seat)
        self.cover = cover
        self.picked: set[int] = set()
        self.window = Window(self.redraw)
        self._asked = self.view
        self._hand = (self.view.decision_id, self.view.players[seat].chips)
        self.row = self.column = 0

    def buttons(self) -> Iterable[KeyButton]:
        yield KeyButton("enter", "Sell", "sell", primary=True)
        yield from self.peek_buttons()
        yield KeyButton("escape", "Go back", "close")

    def offered(self) -> Mapping[str, tuple[str, bool]]:
        sell = ("Sell", not self._objection())
        return {"sell": sell, "close": ("Go back", True), **self.peek_offered()}

    def old_keys(self) -> Mapping[str, Action]:
        arrows = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
        return {
            **{key: partial(self._move, *step) for key, step in arrows.items()},
            **{str(key): partial(self._pick_kind, kind) for key, kind in enumerate(KINDS, 1)},
            "space": lambda: self._pick(self.row, self.column),
        }

    def wheel(self, rows: int, x: int) -> None:
        self._move(rows, 0)

    def hear(self, news: ClientEvent) -> None:
        """A trade may change the hand, or the turn timer the decision: then start afresh."""
        hand = (self.view.decision_id, self.view.players[self.seat].chips)
        if hand != self._hand:
            self._hand, self.picked, self.row, self.column = hand, set(), 0, 0

    def catch_up(self) -> None:
        if self.view.decision_id != self._asked.decision_id or not self._rows():
            self.finish()
        else:
            super().catch_up()

    def action_sell(self) -> None:
        async def sell() -> None:
            await self.client.play(self.seat, self._sale(), seen=self._asked)
            self.finish()

        self.ask(sell)

    def paint(self, canvas: Canvas) -> None:
        rows = self._rows()
        if not rows:
            return
        canvas.justify(canvas.area, 0, Row(self._terms(), muted(f"has {self._purse()}")))
        rule(canvas, 1)
        grid = Canvas(canvas.width - 2, 2 * len(rows) - 1, "bar")
        for row in range(len(rows)):
            self._paint_row(grid, row, rows)
        foot = canvas.height - _FOOT
        self.window.show(canvas, Region(0, 2, canvas.width, foot - 2), grid, 2 * self.row)
        rule(canvas, foot)
        write_wrapped(canvas, Region(0, foot + 1, canvas.width, _FOOT - 2), self._notes())
        canvas.centre(canvas.area, canvas.height - 1, key_hints(canvas.width, *_HINTS))

    def _rows(self) -> list[tuple[Kind, list[int]]]:
        """The chips that may be sold, by their place in the hand, a kind at a time."""
        kinds, chips = self.view.edition.kinds, self.view.players[self.seat].chips
        rows = []
        for kind in queries.saleable(self.view, self.seat):
            places = [place for place, chip in enumerate(chips) if kinds[chip.pile] == kind]
            rows += [(kind, places[at : at + _ABREAST]) for at in range(0, len(places), _ABREAST)]
        return rows

    def _paint_row(self, grid: Canvas, row: int, rows: list[tuple[Kind, list[int]]]) -> None:
        (kind, places), y = rows[row], 2 * row
        if not row or rows[row - 1][0] != kind:
            label = [bold(f"{KINDS.index(kind) + 1} ", "gold"), Span(pieces.kind_label(kind))]
            link(grid, 0, y, label, partial(self._pick_kind, kind))
        x, chips = _LABEL, self.seen.players[self.seat].chips
        for column, place in enumerate(places):
            here = (row, column) == (self.row, self.column)
            shape = "✓{} " if place in self.picked else " {} "
            chip = pieces.chip_span(self.view.edition, chips[place], shape)
            chip = chip._replace(fill="gold") if place in self.picked else chip
            line = [bold("▶" if here else " ", "gold"), chip, bold("◀" if here else " ", "gold")]
            x = link(grid, x, y, line, partial(self._pick, row, column))

    def _terms(self) -> Line:
        view = self.view
        if view.decision == "debt":
            terms = f" owes {wording.bells(view.debt)}, and may sell any chips"
        else:
            terms = f" may sell {wording.sale_terms(view, self.seat)}"
        return [player_name(view, self.seat), terms]

    def _purse(self) -> str:
        return wording.bells(self.view.players[self.seat].bells)

    def _notes(self) -> list[Line]:
        seen = self.seen
        held = seen.players[self.seat].chips
        under_cursor = held[self._rows()[self.row][1][self.column]]
        notes: list[Line] = [
            muted(f"This chip is from {seen.edition.squares[under_cursor.pile].name}.")
        ]
        if chips := [held[place] for place in self.picked]:
            known = queries.face_up(chips)
            takings = f" for {wording.bells(queries.takings(seen, self.seat, chips))}" * known
            notes.append(bold(f"Sell {counted(len(chips), 'chip')}{takings}."))
            if fault := self.notice or self._objection():
                notes.append(Span(f"! {fault}", "loss"))
            elif known and len(queries.spare_chips(seen, self.seat, chips)) < len(chips):
                notes.append(Span("A task of yours needs some of these.", "gold"))
        return notes

    def _sale(self) -> Sell:
        chips = self.view.players[self.seat].chips
        return Sell(tuple(chips[place] for place in sorted(self.picked)))

    def _objection(self) -> str | None:
        return self.client.ruleset.refusal(self.view, self.seat, self._sale())

    def _move(self, down: int, right: int) -> None:
        if rows := self._rows():
            self.row = clamp(self.row + down, 0, len(rows) - 1)
            self.column = clamp(self.column + right, 0, len(rows[self.row][1]) - 1)
            self.redraw()

    def _pick(self, row: int, column: int) -> None:
        self.row, self.column = row, column
        self._toggle(
            {
                place
                for _, places in self._rows()[row : row + 1]
                for place in places[column : column + 1]
            }
        )

    def _pick_kind(self, kind: Kind) -> None:
        self._toggle({place for each, places in self._rows() if each == kind for place in places})

    def _toggle(self, places: set[int]) -> None:
        self.picked = self.picked - places if places <= self.picked else self.picked | places
        self.notice = ""
        self._move(0, 0)
