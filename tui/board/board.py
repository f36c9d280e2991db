"""The board widget: the ring of squares with their tokens, and its centre."""

from collections.abc import Callable
from functools import partial

from textual import events
from textual.geometry import Size

from passgo.tui.board.centre import draw_centre
from passgo.tui.board.ring import Ring, min_window, ring_for
from passgo.tui.board.squares import Piece, Square, draw_square
from passgo.tui.board.view_state import ViewState
from passgo.tui.theme.app import is_ascii
from passgo.tui.widgets.canvas import Canvas, CanvasWidget
from passgo.tui.widgets.text import Line, bold, muted

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}

_MIN_HEIGHT = 18  # lines in which a board can still be drawn


class Board(CanvasWidget):
    def __init__(self, state: ViewState, pick_square: Callable[[int], object]) -> None:
        super().__init__()
        self.state, self._pick_square = state, pick_square
        self.click_chain = 0  # 2 during the second half of a double click

    @property
    def too_small(self) -> bool:
        least = min_window(len(self.state.tiles))
        return self.app.size.width < least.width or self.app.size.height < least.height

    def move_cursor(self, dx: int, dy: int) -> None:
        state = self.state
        among = list(state.prompt.squares or range(len(state.tiles)))
        if state.selected is None:
            state.cursor = state.scene.at(state.viewer)
        else:
            state.cursor = self._ring(self.size.height).towards(state.selected, dx, dy, among)

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return container.width if self.too_small else self._ring(container.height).width

    def on_click(self, event: events.Click) -> None:
        self.click_chain = event.chain
        self.call_next(setattr, self, "click_chain", 0)  # once the click has been acted on

    def paint(self, canvas: Canvas) -> None:
        # During a resize, the window and this widget learn their sizes at different moments.
        if self.too_small or canvas.height < _MIN_HEIGHT:
            self._paint_too_small(canvas)
            return
        ring = self._ring(canvas.height)
        self._paint_squares(canvas, ring)
        draw_centre(canvas, ring.centre, self.state, ascii_only=is_ascii(self))

    def _ring(self, height: int) -> Ring:
        return ring_for(len(self.state.tiles), self.app.size.width, height)

    def _paint_squares(self, canvas: Canvas, ring: Ring) -> None:
        state, scene, view = self.state, self.state.scene, self.state.view
        offered, selected = state.prompt.squares, state.selected
        pieces: dict[int, tuple[Piece, ...]] = {}
        for seat in sorted(view.seats_in(), key=lambda s: (s != view.turn, s != state.viewer)):
            at, player = scene.at(seat), view.players[seat]
            piece = Piece(state.labels[seat].token, seat, player.jailed and at == player.at)
            pieces[at] = (*pieces.get(at, ()), piece)
        if len(offered) < len(state.tiles):  # so that it is not told by colour alone
            pieces = {at: (Piece("?", state.viewer),) for at in offered} | pieces
        lit = offered or {scene.at(view.turn) if scene.moving else self._square_in_play()}
        for at, (tile, area) in enumerate(zip(state.tiles, ring.squares, strict=True)):
            fill = "lit" if at in lit else "tile-alt" if at % 2 else "tile"
            owner = "" if tile.owner is None else state.labels[tile.owner].token
            here = pieces.get(at, ())
            square = Square(tile, ring.side(at), area.size, fill, owner, here, at == selected)
            canvas.paste(area.x, area.y, draw_square(square))
            canvas.on_click(area, partial(self._pick_square, at))

    def _square_in_play(self) -> int | None:
        view, square = self.state.view, self.state.prompt.square
        return None if view.over else view.players[view.turn].at if square is None else square

    def _paint_too_small(self, canvas: Canvas) -> None:
        least, size = min_window(len(self.state.tiles)), self.app.size
        lines: list[Line] = [
            bold("Window too small", "gold"),
            f"It is {size.width}x{size.height}.",
            f"This board needs {least.width}x{least.height}.",
            muted("Nothing is lost."),
        ]
        for y, line in enumerate(lines, max(0, (canvas.height - len(lines)) // 2)):
            canvas.centre(canvas.area, y, line)
