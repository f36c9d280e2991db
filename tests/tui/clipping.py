"""Finds whatever a screen has cut off, drawn over, or put out of reach."""

from rich.cells import cell_len
from textual.widget import Widget
from textual.widgets import Static

from passgo.tui.board.board_view import BoardView
from passgo.tui.widgets.backdrop import Backdrop
from passgo.tui.widgets.canvas import Canvas, CanvasWidget
from passgo.tui.widgets.menu import Menu
from passgo.tui.widgets.pager import lines_in_sight
from passgo.tui.widgets.text import plain


def clipping(screen, monkeypatch) -> list[str]:
    """The faults of the screen as it is laid out now. What scrolling reveals is not one."""
    faults = []
    for widget in screen.walk_children(Widget):
        parents = [node for node in widget.ancestors_with_self if isinstance(node, Widget)]
        if all(node.display for node in parents) and not any(
            isinstance(node, BoardView) or type(node) is Backdrop for node in parents
        ):
            found = [*_out_of_reach(widget), *_cut_text(widget, monkeypatch)]
            faults += [f"{widget}: {fault}" for fault in found]
    return faults


def _out_of_reach(widget):
    parent, place = widget.parent, widget.virtual_region
    room = parent.scrollable_content_region.size
    if place.right > room.width:
        yield f"reaches column {place.right} of {room.width}"
    if place.bottom > room.height and not parent.allow_vertical_scroll:
        yield f"reaches line {place.bottom} of {room.height}, and nothing scrolls"
    if place.height and not place.width:
        yield "has no width"
    if widget.allow_vertical_scroll and lines_in_sight(widget) < 3:
        yield "scrolls in fewer than three lines"


def _cut_text(widget, monkeypatch):
    width, height = widget.size
    if isinstance(widget, CanvasWidget):
        yield from _cut_on_canvas(widget, monkeypatch)
    elif isinstance(widget, Static | Menu) and not widget.allow_vertical_scroll:
        needed = widget.get_content_height(widget.size, widget.size, max(1, width))
        if needed > height:
            yield f"needs {needed} lines, and has {height}"


def _cut_on_canvas(widget, monkeypatch):
    faults, write = [], Canvas.write

    def checked_write(canvas, x, y, line):
        text = plain(line).rstrip()
        start, end = x + cell_len(text) - cell_len(text.lstrip()), x + cell_len(text)
        if text.endswith("…") and not text.endswith("ing…"):
            faults.append(f"{text!r} is cut short")
        elif text and not (0 <= y < canvas.height and x >= 0 and end <= canvas.width):
            faults.append(f"{text!r} at {x},{y} is outside {canvas.width}x{canvas.height}")
        elif len(text) > 1 and any(
            len(under) == 1 and under.isalnum() for under, _ in canvas.rows[y][start:end]
        ):
            faults.append(f"{text!r} is written over other text")
        return write(canvas, x, y, line)

    if widget.size:
        with monkeypatch.context() as patch:
            patch.setattr(Canvas, "write", checked_write)
            widget.paint(Canvas(*widget.size, widget.paper))
    return faults
