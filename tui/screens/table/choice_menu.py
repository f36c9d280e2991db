"""A list of choices, for those that have no room on the key bar or the felt."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.widgets import OptionList

from passgo.tui.board.presenter import Choice
from passgo.tui.widgets.dialog import Dialog, is_key, key_name
from passgo.tui.widgets.text import Line, bold, cells, content, muted


class ChoiceMenu(Dialog[Choice]):
    DEFAULT_CSS = """
    ChoiceMenu > #dialog { width: 72; }
    ChoiceMenu OptionList, ChoiceMenu OptionList:focus {
        height: auto; max-height: 18; padding: 0; border: none; scrollbar-size-vertical: 1;
        background: $bar; background-tint: transparent; text-wrap: nowrap; text-overflow: ellipsis;
        & > .option-list--option-highlighted { background: $lit; color: $ink; text-style: bold; }
    }
    """

    def __init__(self, heading: str, choices: Sequence[Choice]) -> None:
        super().__init__(heading)
        self.choices = choices

    def body(self) -> ComposeResult:
        width = max(cells(choice.label) for choice in self.choices) + 2
        lines: list[Line] = [
            [
                bold(f"{key_name(each.key):>4}  ", "gold"),
                each.label + " " * (width - cells(each.label)),
                muted(each.about),
            ]
            for each in self.choices
        ]
        yield OptionList(*map(content, lines))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.finish(self.choices[event.option_index])

    async def on_key(self, event: events.Key) -> None:
        for choice in self.choices:
            if is_key(event, choice.key):
                event.stop()
                self.finish(choice)
