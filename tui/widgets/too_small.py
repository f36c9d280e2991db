"""The notice that covers a window too small to play in, and offers plain mode."""

from collections.abc import Callable, Iterable
from functools import partial

from textual import events
from textual.geometry import Region

from passgo.tui.widgets.buttons import button_line
from passgo.tui.widgets.canvas import Canvas, CanvasWidget
from passgo.tui.widgets.keys import Key
from passgo.tui.widgets.sheet import wrapped
from passgo.tui.widgets.styles import read_styles
from passgo.tui.widgets.text import Line, bold, muted
from passgo.tui.widgets.window import MIN_WINDOW


class TooSmall(CanvasWidget):
    """It lies over a screen, which stays as it was until the window grows again."""

    DEFAULT_CSS = read_styles(__file__)

    def __init__(self, choices: Callable[[], Iterable[Key]]) -> None:
        super().__init__()
        self.choices = choices

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()

    def paint(self, canvas: Canvas) -> None:
        keys = [key for key in self.choices() if key.label]
        sizes = f"It is {canvas.width}x{canvas.height}, and the full screen needs "
        sizes += f"{MIN_WINDOW.width}x{MIN_WINDOW.height}."
        words: list[Line] = [bold("Window too small", "gold"), sizes, muted("Nothing is lost.")]
        pitch = 2 if canvas.height >= 6 * len(keys) else 1
        lines = wrapped(words, canvas.width)[: max(0, canvas.height - pitch * len(keys))]
        top = max(0, canvas.height - len(lines) - pitch * len(keys)) // 2
        for y, line in enumerate(lines, top):
            canvas.centre(canvas.area, y, line)
        for place, key in enumerate(keys):
            area = Region(0, top + len(lines) + place * pitch, canvas.width, pitch)
            button = button_line(key.caption, key.label, primary=key.primary)
            canvas.centre(area, area.bottom - 1, button)
            canvas.on_click(area, partial(self.app.call_later, key.do))
