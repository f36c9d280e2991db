"""The guided game on screen: the real table, with the guide's words in place of its questions."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

from textual.app import ComposeResult

from passgo.engine.moves import Accept, Move
from passgo.tui.base_app import app_of
from passgo.tui.board.presenter import Choice
from passgo.tui.dialogs.base import SeatDialog
from passgo.tui.dialogs.trade import TradeDialog
from passgo.tui.first_game.guide import GuidedClient
from passgo.tui.screens.table.screen import TableScreen
from passgo.tui.widgets.dialog import Dialog
from passgo.tui.widgets.keys import Key
from passgo.tui.widgets.panel import Panel, TextBlock
from passgo.tui.widgets.text import Line, Span, bold

T = TypeVar("T")


class FirstGameScreen(TableScreen):
    def __init__(self, guide: GuidedClient) -> None:
        super().__init__(guide)
        self.guide = guide
        self.commands.results_seen = True  # the last words take their place

    def on_mount(self) -> None:
        self.guide.watchers.add(self.redraw)
        self.guide.pauses = app_of(self).settings.pace != "instant"

    def on_unmount(self) -> None:
        self.guide.watchers.discard(self.redraw)

    def on_screen_resume(self) -> None:
        if self.is_active:
            self.guide.in_dialog = ""

    def open(self, dialog: Dialog[T], then: Callable[[T], object] | None = None) -> None:
        if isinstance(dialog, SeatDialog):
            step = self.guide.step
            is_wanted = isinstance(dialog, TradeDialog) == (step.move == Accept(0).word)
            self.guide.in_dialog = (is_wanted and step.in_dialog) or "Press [Esc] to go back."
            dialog.call_after_refresh(self._guide_in, dialog)
        super().open(dialog, then)

    def _update_prompt(self) -> None:
        super()._update_prompt()
        step, prompt = self.guide.step, self.state.prompt
        if self.playback.busy:
            return
        choices = [choice for choice in prompt.choices if not self._misleads(choice)]
        if self.guide.is_finished:
            choices = [Choice("space", "Go on", self._finish, safe=True)]
        self.state.prompt = replace(
            prompt,
            question=[bold(f"{step.say} "), *_marked(step.press)],
            choices=choices,
            squares={at: move for at, move in prompt.squares.items() if self.guide.allows(move)},
        )

    def _misleads(self, choice: Choice) -> bool:
        """A gold button must be the one to press. The others stay, and say "Not now"."""
        return choice.safe and isinstance(choice.do, Move) and not self.guide.allows(choice.do)

    def _guide_in(self, dialog: Dialog[Any]) -> None:
        """A dialog hides the board's centre, so it gets a line of its own."""
        for foot in dialog.query("#foot"):
            foot.mount(TextBlock(_marked(self.guide.in_dialog)), before=dialog.button_bar)

    def _finish(self) -> None:
        self.browse(LastWordsPanel(self.guide.script.last_words), self._leave_if)

    def _leave_if(self, done: bool | None) -> None:
        if done:
            app_of(self).action_leave()


class LastWordsPanel(Panel[bool]):
    def __init__(self, last_words: Iterable[str]) -> None:
        super().__init__("Well played!")
        self.last_words = last_words

    def body(self) -> ComposeResult:
        tips = [*self.last_words, "Stuck? Press [h] for a hint."]
        listed: list[Line] = [[bold("• ", "gold"), *_marked(tip)] for tip in tips]
        yield TextBlock(bold("You are ready for a real game."), *listed)

    def keys(self) -> Iterable[Key]:
        yield Key("enter", "Done", lambda: self.finish(True), primary=True)
        yield self.escape_key("See the board")


def _marked(instruction: str) -> list[Span]:
    """With the keys, which are in square brackets, picked out."""
    parts = enumerate(re.split(r"[][]", instruction))
    return [bold(part, "gold") if at % 2 else Span(part) for at, part in parts]
