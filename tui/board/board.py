"""The board widget: the squares with their tokens, and the centre."""

from collections.abc import Callable, Mapping
from functools import partial

from textual import events
from textual.geometry import Region

from passgo.tui.board.centre import draw_centre
from passgo.tui.board.pieces import Piece
from passgo.tui.board.ring import Side
from passgo.tui.board.squares import Square, draw_square, ends_in_a_figure
from passgo.tui.board.strip import columns, strip
from passgo.tui.board.view_state import ViewState
from passgo.tui.theme.app import is_ascii
from passgo.tui.theme.palette import owner_fill
from passgo.tui.theme.tokens import short_names
from passgo.tui.widgets.canvas import Canvas, CanvasWidget
from passgo.tui.widgets.text import Line, bold, muted
from passgo.tui.widgets.window import MIN_WINDOW

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Board(CanvasWidget):
    def __init__(self, state: ViewState, pick_square: Callable[[int], object]) -> None:
        super().__init__()
        self.state, self._pick_square = state, pick_square
        self.click_chain = 0  # 2 during the second half of a double click
        # The squares alone, as last painted. Few of them change from one frame to the next.
        self._layer = Canvas(0, 0)
        self._layer_inputs: object = None
        self._square_inputs: dict[int, object] = {}

    @property
    def too_small(self) -> bool:
        return self.state.layout.too_small

    def move_cursor(self, dx: int, dy: int) -> None:
        state, ring = self.state, self.state.layout.ring
        among = list(state.prompt.squares or range(len(state.tiles)))
        if state.selected is None:
            state.cursor = state.scene.at(state.viewer)
        elif ring:
            state.cursor = ring.towards(state.selected, dx, dy, among)
        else:
            across = len(among) // 4 if state.enlarged == "board" else 1
            step = dx * max(1, across) + dy
            state.cursor = among[(among.index(state.selected) + step) % len(among)]

    def on_click(self, event: events.Click) -> None:
        self.click_chain = event.chain
        self.call_next(setattr, self, "click_chain", 0)  # once the click has been acted on

    def paint(self, canvas: Canvas) -> None:
        state, ring, size = self.state, self.state.layout.ring, canvas.area.size
        if self.too_small:
            self._paint_too_small(canvas)
            return
        if ring:
            self._paint_squares(canvas, dict(enumerate(ring.squares)), ring.side)
            draw_centre(canvas, ring.centre, state, ascii_only=is_ascii(self))
            return
        places: Mapping[int, Region] = {}
        if state.enlarged == "board":
            places = columns(len(state.tiles), size)
            self._paint_squares(canvas, places, lambda _: "right")
        elif state.layout.panes or not state.enlarged:
            places = strip(len(state.tiles), size, state.scene.at(state.view.turn), state.selected)
            self._paint_squares(canvas, places, lambda _: "bottom")
        top = max((area.bottom for area in places.values()), default=0)
        if centre := canvas.area.shrink((top, 0, 0, 0)):
            draw_centre(canvas, centre, state, ascii_only=is_ascii(self))

    def _paint_squares(
        self, canvas: Canvas, places: Mapping[int, Region], side: Callable[[int], Side]
    ) -> None:
        state, scene, view = self.state, self.state.scene, self.state.view
        pieces, landings, selected = self._pieces(), state.landings(), state.selected
        names = short_names(tuple(player.name for player in view.players))
        lit = state.prompt.squares or {scene.at(view.turn) if scene.moving else self._in_play()}
        tiles, pictures = state.tiles, not is_ascii(self)
        if (shared := (canvas.area, places, names, pictures)) != self._layer_inputs:
            self._layer_inputs, self._square_inputs = shared, {}
            self._figure_ends: set[tuple[int, int]] = set()
            self._layer = self._blank_layer(canvas, places)
        for at, area in sorted(places.items(), key=lambda place: place[1].x):
            tile, here, landing = tiles[at], pieces.get(at, ()), landings.get(at)
            staggered = (area.x, area.y) in self._figure_ends
            inputs = tile, here, landing, at in lit, at == selected, staggered
            if inputs == self._square_inputs.get(at):
                continue
            self._square_inputs[at] = inputs
            if tile.owner is None:
                fill = "lit" if at in lit else "tile-alt" if at % 2 else "tile"
            else:
                fill = owner_fill(tile.owner, strong=tile.dangerous, darker=bool(at % 2))
            square = Square(
                tile,
                side(at),
                area.size,
                fill,
                owner=() if tile.owner is None else names[tile.owner],
                pieces=here,
                landing=landing,
                selected=at == selected,
                pictures=pictures,
                staggered=staggered,
            )
            self._figure_ends.discard((area.right, area.y))
            if ends_in_a_figure(square):
                self._figure_ends.add((area.right, area.y))
            self._layer.paste(area.x, area.y, draw_square(square))
        canvas.copy_from(self._layer)

    def _blank_layer(self, canvas: Canvas, places: Mapping[int, Region]) -> Canvas:
        layer = Canvas(canvas.width, canvas.height, self.paper)
        for at, area in places.items():
            layer.on_click(area, partial(self._click_square, at))
        return layer

    def _click_square(self, at: int) -> None:
        if self.state.enlarged == "board":  # its card needs the room
            self.state.enlarged = None
        self._pick_square(at)

    def _pieces(self) -> dict[int, tuple[Piece, ...]]:
        state, view = self.state, self.state.view
        pieces: dict[int, tuple[Piece, ...]] = {}
        for seat in sorted(view.seats_in(), key=lambda s: (s != state.viewer, s != view.turn)):
            at, player, label = state.scene.at(seat), view.players[seat], state.labels[seat]
            jailed = player.jailed and at == player.at
            piece = Piece(label.token, seat, jailed, seat == state.seat, label.picture)
            pieces[at] = (*pieces.get(at, ()), piece)
        return pieces

    def _in_play(self) -> int | None:
        view, square = self.state.view, self.state.prompt.square
        return None if view.over else view.players[view.turn].at if square is None else square

    def _paint_too_small(self, canvas: Canvas) -> None:
        size = self.app.size
        lines: list[Line] = [
            bold("Window too small", "gold"),
            f"It is {size.width}x{size.height}.",
            f"The table needs {MIN_WINDOW.width}x{MIN_WINDOW.height}.",
            muted("Nothing is lost."),
        ]
        for y, line in enumerate(lines, max(0, (canvas.height - len(lines)) // 2)):
            canvas.centre(canvas.area, y, line)
