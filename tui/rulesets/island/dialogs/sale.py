"""Choosing chips to sell, on the Cranny die or for a debt."""

from collections.abc import Iterable
from functools import partial

from textual.app import ComposeResult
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
from passgo.tui.widgets.keys import Key, hint_line, key_group
from passgo.tui.widgets.sheet import ScrollSheet, justified, lines_sheet, warning, wrapped
from passgo.tui.widgets.text import Line, Row, Span, bold, cells, muted, player_name

_LABEL = 13  # columns for a kind's name
_LEAST_NOTES = 3


class SaleDialog(PeekingDialog):
    """Chips are told apart by their place in the hand, which is the same covered or not."""

    def __init__(self, client: Client, seat: int, mask: SecretMask) -> None:
        super().__init__("Sell chips", client, seat)
        self.mask = mask
        self.picked: set[int] = set()
        self.grid = ScrollSheet(self._paint_grid, lambda _: 2 * len(self._rows()))
        self._opened_on = self.view
        self._hand = (self.view.decision_id, self.view.players[seat].chips)
        self.row = self.column = 0

    def body(self) -> ComposeResult:
        yield lines_sheet(self._head)
        yield self.grid
        yield lines_sheet(self._foot)

    def keys(self) -> Iterable[Key]:
        yield Key("enter", "Sell", self._sell, enabled=not self._objection(), primary=True)
        yield from self.peek_keys()
        yield Key("escape", "Go back", self.finish)
        arrows = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
        yield from key_group(arrows, lambda by: self._move(*by), printed="↑↓←→", hint="move")
        yield Key("space", "", partial(self._pick, self.row, self.column), hint="pick")
        kinds = {str(key): kind for key, kind in enumerate(KINDS, 1)}
        yield from key_group(kinds, self._pick_kind, printed="1-4", hint="a whole kind")

    def redraw(self) -> None:
        super().redraw()
        self.grid.show_cursor(2 * self.row)

    def follow_game(self, event: ClientEvent) -> None:
        """A trade may change the hand, or the turn timer the decision: then start afresh."""
        hand = (self.view.decision_id, self.view.players[self.seat].chips)
        if hand != self._hand:
            self._hand, self.picked, self.row, self.column = hand, set(), 0, 0

    def catch_up(self) -> None:
        if self.view.decision_id != self._opened_on.decision_id or not self._rows():
            self.finish()
        else:
            super().catch_up()

    def _sell(self) -> None:
        async def sell() -> None:
            await self.client.play(self.seat, self._sale(), seen=self._opened_on)
            self.finish()

        self.request(sell)

    def reshape(self) -> None:
        self.row = self.column = 0  # the chips fall into other rows
        super().reshape()

    def _head(self, width: int) -> list[Line]:
        if not self._rows():  # the dialog is about to close
            return []
        bells = wording.bells(self.view.players[self.seat].bells)
        terms = justified(Row(self._terms(), muted(f"has {bells}")), width)
        return [*terms, Span("─" * width, "rule")]

    def _foot(self, width: int) -> list[Line]:
        if not self._rows():
            return []
        notes = wrapped(self._notes(), width)
        hints = hint_line(self.keys(), width)
        centred = [Span(" " * ((width - cells(hints)) // 2)), *hints]
        return [Span("─" * width, "rule"), *notes, *[""] * (_LEAST_NOTES - len(notes)), centred]

    def _rows(self) -> list[tuple[Kind, list[int]]]:
        """The chips that may be sold, by their place in the hand, a kind at a time."""
        kinds, chips = self.view.edition.kinds, self.view.players[self.seat].chips
        rows, abreast = [], 4 if self.shape.narrow else 9
        for kind in queries.saleable(self.view, self.seat):
            places = [place for place, chip in enumerate(chips) if kinds[chip.pile] == kind]
            rows += [(kind, places[at : at + abreast]) for at in range(0, len(places), abreast)]
        return rows

    def _paint_grid(self, grid: Canvas) -> None:
        rows, chips = self._rows(), self.seen.players[self.seat].chips
        for row, (kind, places) in enumerate(rows):
            if not row or rows[row - 1][0] != kind:
                label = [bold(f"{KINDS.index(kind) + 1} ", "gold"), Span(pieces.kind_label(kind))]
                grid.write(0, 2 * row, label)
                grid.on_click(Region(0, 2 * row, _LABEL, 2), partial(self._pick_kind, kind))
            x = _LABEL
            for column, place in enumerate(places):
                here = (row, column) == (self.row, self.column)
                shape = "✓{} " if place in self.picked else " {} "
                chip = pieces.chip_span(self.view.edition, chips[place], shape)
                chip = chip._replace(fill="gold") if place in self.picked else chip
                before, after = (bold(mark if here else " ", "gold") for mark in "▶◀")
                end = grid.write(x, 2 * row, [before, chip, after])
                grid.on_click(Region(x, 2 * row, end - x, 2), partial(self._pick, row, column))
                x = end

    def _terms(self) -> Line:
        view = self.view
        if view.decision == "debt":
            terms = f" owes {wording.bells(view.debt)}, and may sell any chips"
        else:
            terms = f" may sell {wording.sale_terms(view, self.seat)}"
        return [player_name(view, self.seat), terms]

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
                notes.append(warning(fault))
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
        for _, places in self._rows()[row : row + 1]:  # the hand may just have changed
            self._toggle(set(places[column : column + 1]))

    def _pick_kind(self, kind: Kind) -> None:
        self._toggle({place for each, places in self._rows() if each == kind for place in places})

    def _toggle(self, places: set[int]) -> None:
        self.picked = self.picked - places if places <= self.picked else self.picked | places
        self.notice = ""
        self._move(0, 0)
