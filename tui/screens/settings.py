"""The settings screen. Each change shows at once."""

from collections.abc import Callable, Iterable

from textual.app import ComposeResult

from passgo.tui.settings import Settings, describe_settings
from passgo.tui.widgets.fields import Picker, PickerOption
from passgo.tui.widgets.keys import Key
from passgo.tui.widgets.panel import Form, TextBlock

_LABELS = {"plain": "Plain mode", "ascii": "ASCII only"}
_WORDS: dict[object, str] = {False: "off", True: "on", "truecolor": "millions"}


class SettingsPanel(Form[None]):
    def __init__(self, settings: Settings, change: Callable[..., None], *, page: bool) -> None:
        super().__init__("Settings", page=page)
        self.change = change
        self.fields = [
            Picker(
                _LABELS.get(key, key.capitalize()),
                [PickerOption(value, _WORDS.get(value, str(value)), about) for value in values],
                getattr(settings, key),
                id=key,
            )
            for key, (about, values) in describe_settings().items()
        ]

    def body(self) -> ComposeResult:
        yield TextBlock("")
        yield from self.fields
        yield TextBlock(id="about")

    def keys(self) -> Iterable[Key]:
        yield from super().keys()
        yield Key("enter escape", "Done", self.finish, primary=True)

    def on_picker_changed(self, event: Picker.Changed) -> None:
        self.change(**{str(event.picker.id): event.picker.value})
