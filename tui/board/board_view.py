"""The board and its panes as one picture. It needs no connection, so a replay can use it too."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from textual import events

from passgo.engine.events import Event
from passgo.engine.rulesets import ruleset_of
from passgo.engine.state import State
from passgo.tui.board.centre import PLAIN_WORDMARK, WORDMARK, BoardCentre, Button, draw_felt
from passgo.tui.board.panes import Panes
from passgo.tui.board.players import PlayerRow
from passgo.tui.board.presenter import Card, Prompt, RulesetPresenter, Tile
from passgo.tui.board.ring import Ring, least_window, ring_for
from passgo.tui.board.scene import Scene, scene_of
from passgo.tui.board.squares import Piece, Square, draw_square
from passgo.tui.theme.app import is_ascii
from passgo.tui.widgets.canvas import Canvas, CanvasWidget
from passgo.tui.widgets.text import Line, bold, muted, sentence_line

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}  # for the cursor

_LOWEST = 18  # lines in which a board can still be drawn


@dataclass(frozen=True)
class Asking:
    """What a live table adds to the felt."""

    prompt: Prompt = field(default_factory=Prompt)
    buttons: Sequence[Button] = ()
    remark: Line = ""
    banners: Sequence[Button] = ()


class BoardView(CanvasWidget):
    DEFAULT_CSS = "BoardView { height: 1fr; }"

    def __init__(self, face: RulesetPresenter[Any], view: State, tokens: Sequence[str]) -> None:
        super().__init__()
        self.face, self.ruleset = face, ruleset_of(view.edition)
        self.scene = Scene(view)
        self.chairs = [PlayerRow(token) for token in tokens]
        self.panes = Panes(face, self.ruleset)
        self.asking: Asking | None = None  # without it, the felt is an onlooker's
        self.seat: int | None = None  # whose eyes this is seen through; else the mover's
        self.holder: int | None = None  # whose hand is on show, if another's was asked for
        self.cursor: int | None = None  # the square being inspected
        self.clicks = 0  # in the latest run of them
        self.pick_square: Callable[[int], object] = self.inspect
        self.pick_player: Callable[[int], object] = self.show_hand
        self.scroll_log: Callable[[int], object] = self.panes.log.scroll
        self._tiles: tuple[State | None, Sequence[Tile]] = (None, ())
        self._panes = Canvas(0, 0)  # as last drawn
        self._flourishing = False

    def show(self, view: State, log: Sequence[Event], before: State | None = None) -> None:
        """Show a position, given every event up to it. `before` is the view one move earlier."""
        self.load(view, log)
        if before:
            self.scene = replace(self.scene, view=before).settled(self.face, view)
        self.redraw()

    def flourish(self) -> None:
        """Redraw, knowing that only dice or a token have moved."""
        self._flourishing = True
        self.redraw()
        self._flourishing = False

    def load(self, view: State, log: Sequence[Event]) -> None:
        self.scene = scene_of(self.face, view, log)
        self.panes.log.clear()
        self.panes.log.add(log)

    @property
    def tiles(self) -> Sequence[Tile]:
        if self._tiles[0] is not self.scene.view:
            self._tiles = (self.scene.view, self.face.tiles(self.scene.view))
        return self._tiles[1]

    @property
    def too_small(self) -> bool:
        least = least_window(len(self.tiles))
        return self.app.size.width < least.width or self.app.size.height < least.height

    @property
    def ring(self) -> Ring:
        return ring_for(len(self.tiles), *self.size)

    @property
    def eyes(self) -> int:
        return self.scene.view.turn if self.seat is None else self.seat

    @property
    def shown_hand(self) -> int:
        return self.eyes if self.holder is None else self.holder

    def inspect(self, square: int | None) -> None:
        """Show the square's card; or, if it is on show already, put it away."""
        self.cursor = None if square == self.cursor else square
        self.redraw()

    def move_cursor(self, dx: int, dy: int) -> None:
        among = list(self._offered or range(len(self.tiles)))
        start = self.scene.at(self.eyes) if self.cursor is None else self.cursor
        if self.cursor is None and start in among:
            self.cursor = start
        else:
            self.cursor = self.ring.towards(start, dx, dy, among)

    def show_hand(self, seat: int) -> None:
        self.holder = None if seat == self.eyes else seat
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        # During a resize, the window and this picture learn their sizes at different moments.
        least = least_window(len(self.tiles))
        if self.too_small or canvas.width < least.width or canvas.height < _LOWEST:
            self._notice(canvas)
            return
        ring = self.ring
        self._board(canvas, ring)
        draw_felt(canvas, ring.felt, self._felt(ring))
        panes = self._panes
        size = (canvas.width - ring.width, canvas.height)
        if not (self._flourishing and panes.area.size == size):
            panes = self._panes = Canvas(*size)
            self.panes.draw(panes, self.scene, self.chairs, self.shown_hand, self.pick_player)
        canvas.paste(ring.width, 0, panes)
        for area, then in panes.hotspots:
            canvas.on_click(area.translate((ring.width, 0)), then)

    def on_click(self, event: events.Click) -> None:
        self.clicks = event.chain
        self.call_next(self.redraw)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -2)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, 2)

    @property
    def _offered(self) -> Mapping[int, object]:
        return self.asking.prompt.squares if self.asking else {}

    def _wheel(self, event: events.MouseEvent, lines: int) -> None:
        event.stop()
        if self.too_small:
            return
        if self.panes.hand_area.contains(event.x - self.ring.width, event.y):
            self.panes.scroll_hand(lines)
        else:
            self.scroll_log(lines)
        self.redraw()

    def _board(self, canvas: Canvas, ring: Ring) -> None:
        scene, view = self.scene, self.scene.view
        pieces: dict[int, tuple[Piece, ...]] = {}
        for seat in sorted(
            view.seats_in(), key=lambda seat: (seat != view.turn, seat != self.eyes)
        ):
            at, player = scene.at(seat), view.players[seat]
            piece = Piece(self.chairs[seat].token, seat, player.jailed and at == player.at)
            pieces[at] = (*pieces.get(at, ()), piece)
        if len(self._offered) < len(self.tiles):  # so that it is not told by colour alone
            pieces = {at: (Piece("?", self.eyes),) for at in self._offered} | pieces
        lit = self._offered or {scene.at(view.turn) if scene.walker else self._in_play()}
        for at, (tile, area) in enumerate(zip(self.tiles, ring.squares, strict=True)):
            fill = "lit" if at in lit else "tile-alt" if at % 2 else "tile"
            owner = "" if tile.owner is None else self.chairs[tile.owner].token
            here = pieces.get(at, ())
            square = Square(tile, ring.side(at), area.size, fill, owner, here, at == self.cursor)
            canvas.paste(area.x, area.y, draw_square(square))
            canvas.on_click(area, partial(self.pick_square, at))

    def _in_play(self) -> int | None:
        view = self.scene.view
        square = self.asking.prompt.square if self.asking else None
        return None if view.over else view.players[view.turn].at if square is None else square

    def _felt(self, ring: Ring) -> BoardCentre:
        scene = self.scene
        asking = self.asking or Asking(self.face.watch(scene.view))
        return BoardCentre(
            self.face.felt,
            (self.face.emblem, *([] if is_ascii(self) else [WORDMARK]), PLAIN_WORDMARK),
            scene.dice,
            self._cards(asking.prompt, wide=ring.felt.width >= 72),
            self._news(),
            asking.prompt.question,
            asking.buttons,
            asking.remark,
            asking.banners,
            asking.prompt.heading,
        )

    def _cards(self, prompt: Prompt, *, wide: bool) -> Sequence[Card]:
        scene, view = self.scene, self.scene.view
        if self.cursor is not None:
            return [self.face.inspect(view, self.eyes, self.cursor)]
        drawn = [scene.card] if scene.card else []
        if prompt.cards:
            return [*drawn, *prompt.cards] if wide and len(prompt.cards) == 1 else prompt.cards
        if drawn or scene.landed is None or view.over:
            return drawn
        return [self.face.inspect(view, view.turn, scene.landed)]

    def _news(self) -> Line:
        """The last thing in this turn that cost or earned money."""
        view = self.scene.view
        for event in reversed(self.scene.latest):
            if (sentence := self.ruleset.describe(view, event)) and sentence.change:
                return sentence_line(view, sentence, short=True)
        return ""

    def _notice(self, canvas: Canvas) -> None:
        least, size = least_window(len(self.tiles)), self.app.size
        lines: list[Line] = [
            bold("Window too small", "gold"),
            f"It is {size.width}x{size.height}.",
            f"This board needs {least.width}x{least.height}.",
            muted("Nothing is lost."),
        ]
        for y, line in enumerate(lines, max(0, (canvas.height - len(lines)) // 2)):
            canvas.centre(canvas.area, y, line)
