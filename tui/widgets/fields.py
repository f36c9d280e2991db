"""Form fields: pickers and text inputs. Each takes one line, and has help text in `about`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.message import Message
from textual.widgets import Input

from passgo.engine.text import printable
from passgo.tui.widgets.canvas import Canvas, CanvasWidget
from passgo.tui.widgets.keys import Key, KeyHandler, key_group
from passgo.tui.widgets.styles import read_styles
from passgo.tui.widgets.text import Span, bold, cells, clip

V = TypeVar("V")


class PickerOption(NamedTuple, Generic[V]):
    value: V
    label: str
    about: str = ""
    swatch: str = ""  # a fill for the label


def on_or_off(about: str) -> list[PickerOption[bool]]:
    return [PickerOption(False, "off", about), PickerOption(True, "on", about)]


class Picker(KeyHandler, CanvasWidget, Generic[V], can_focus=True):
    """A label and one of several options, changed by the left and right arrows or by clicks."""

    paper = "bar"

    @dataclass
    class Changed(Message):
        picker: "Picker[Any]"

    def __init__(
        self,
        label: str,
        options: Sequence[PickerOption[V]],
        value: V,
        *,
        value_width: int = 30,
        id: str | None = None,
    ) -> None:
        """`value_width` includes the arrows."""
        super().__init__(id=id)
        self.label, self.value_width = label, value_width
        self.default: V | None = None  # any other value is marked
        self.offer(options, value)

    @property
    def option(self) -> PickerOption[V]:
        return next(option for option in self.options if option.value == self.value)

    @property
    def about(self) -> str:
        return self.option.about

    def offer(self, options: Sequence[PickerOption[V]], value: V) -> None:
        """Take these options, on this value if it is among them and otherwise on the first."""
        self.options = options
        self.value = value if any(each.value == value for each in options) else options[0].value
        self.redraw()

    def choose(self, value: V) -> None:
        self.value = value
        self.redraw()
        # Straight to the parent, so that it arrives before the next key of a burst.
        (self.parent or self).post_message(self.Changed(self))

    def step(self, step: int) -> None:
        place = self.options.index(self.option) + step
        self.choose(self.options[place % len(self.options)].value)

    def keys(self) -> Iterator[Key]:
        yield from key_group({"left": -1, "right space": 1}, self.step, printed="←→", hint="change")

    def watch_has_focus(self, _has_focus: bool) -> None:
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        width = min(self.value_width, canvas.width)
        if self.label:  # the same share of a narrow row for each, so that they line up
            width = min(width, max(canvas.width * 3 // 5, cells(self.option.label) + 4))
        box = Region(canvas.width - width, 0, width, 1)
        label = (
            self.label if self.default in (None, self.value) else bold(f"{self.label} •", "gold")
        )
        canvas.write(0, 0, clip(label, box.x))
        fill = "gold" if self.has_focus else "tile"
        ink, arrows = ("", "") if self.has_focus else ("ink", "muted")
        canvas.fill(box, fill)
        canvas.write(box.x, 0, Span("◂", arrows, fill))
        canvas.write(box.right - 1, 0, Span("▸", arrows, fill))
        shown = [Span(self.option.label, ink, fill, bold=self.has_focus)]
        if self.option.swatch:
            shown = [Span(self.option.label, fill=self.option.swatch)]
        if self.has_focus:  # as on a button, the brackets show only where the fill cannot
            shown = [Span("[", fill, fill), *shown, Span("]", fill, fill)]
        canvas.centre(box.shrink((0, 1, 0, 1)), 0, shown)
        area = Region(box.x, 0, width, canvas.height)
        canvas.on_click(area, lambda: self.step(1))
        canvas.on_click(area.split_vertical(max(2, width // 3))[0], lambda: self.step(-1))


class NumberPicker(Picker[int]):
    """The arrows go through likely numbers, and any other within bounds can be typed."""

    def __init__(
        self,
        label: str,
        about: str,
        likely: Sequence[int],
        value: int,
        *,
        bounds: tuple[int, int],
        value_width: int = 30,
        zero: str = "0",
        id: str | None = None,
    ) -> None:
        self._about, self._bounds, self._zero = about, bounds, zero
        self.suggest(likely)
        self._typed = ""
        super().__init__(label, (), value, value_width=value_width, id=id)

    def suggest(self, likely: Sequence[int]) -> None:
        least, most = self._bounds
        self._likely = {number for number in likely if least <= number <= most}

    def offer(self, options: Sequence[PickerOption[int]], value: int) -> None:
        super().offer(self._options_with(value), value)

    def step(self, step: int) -> None:
        self._typed = ""
        place = self.options.index(self.option) + step
        self.choose(self.options[max(0, min(place, len(self.options) - 1))].value)

    def on_blur(self) -> None:
        self._typed = ""

    def keys(self) -> Iterator[Key]:
        yield from super().keys()
        yield from key_group({digit: self._typed + digit for digit in "0123456789"}, self._type)
        yield Key("backspace", "", lambda: self._type(str(self.value)[:-1]))

    def _type(self, typed: str) -> None:
        least, most = self._bounds
        if int(typed or 0) > most:
            self.app.bell()
            return
        self._typed = typed
        self.offer((), max(least, int(typed or 0)))
        self.choose(self.value)

    def _label(self, number: int) -> str:
        return f"{number:,}" if number >= 100_000 else str(number or self._zero)

    def _options_with(self, value: int) -> list[PickerOption[int]]:
        return [
            PickerOption(number, self._label(number), self._about)
            for number in sorted({*self._likely, value})
        ]


class TextField(Input):
    """A line of text, with no control characters; or with `digits`, a whole number."""

    # With priority, or a Backspace in a burst of typing would come after the letters behind it.
    BINDINGS: ClassVar[list[BindingType]] = [
        replace(binding, priority=True)
        for binding in Binding.make_bindings(Input.BINDINGS)
        if binding.key != "enter"
    ]
    DEFAULT_CSS = read_styles(__file__)

    def __init__(
        self,
        value: str = "",
        *,
        about: str = "",
        placeholder: str = "",
        longest: int = 64,
        digits: bool = False,
        password: bool = False,
        id: str | None = None,
    ) -> None:
        allowed = "[0-9]*" if digits else r"[^\x00-\x1f\x7f-\x9f]*"
        super().__init__(
            value, placeholder, password=password, restrict=allowed, max_length=longest, id=id
        )
        self.about = about
        self.cursor_blink = False  # so that an idle guest is sent nothing


class ChatField(TextField):
    """A chat message. A paste is joined into one line and cut to fit, and a draft is kept."""

    def __init__(self, longest: int, placeholder: str = "") -> None:
        super().__init__(placeholder=placeholder, longest=longest)
        self.select_on_focus = False  # or the next letter would replace the draft

    def take(self) -> str:
        """Empty the field, and return what it held."""
        text, self.value = self.value.strip(), ""
        return text

    def on_paste(self, event: events.Paste) -> None:
        event.stop().prevent_default()
        start, end = sorted(self.selection)
        room = (self.max_length or 0) - len(self.value) + end - start
        line = " ".join(event.text[: 2 * room].splitlines())
        self.replace(printable(line)[:room], start, end)
