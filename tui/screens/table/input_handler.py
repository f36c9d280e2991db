"""Keys and clicks become choices here, and choices become moves."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from time import monotonic
from typing import TYPE_CHECKING

from textual import events

from passgo.engine.moves import Move
from passgo.engine.state import State
from passgo.tui.board.board_view import ARROWS
from passgo.tui.board.presenter import Choice
from passgo.tui.screens.table.prompts import offer_choices, prompt_for
from passgo.tui.widgets.dialog import Confirm, is_key, key_name
from passgo.tui.widgets.text import Line, Span, bold

if TYPE_CHECKING:
    from passgo.tui.screens.table.screen import TableScreen

_WHOLE_LOG = 10**6  # lines
_REACTION = 0.35  # seconds that it takes to notice that a button has changed


class Controls:
    def __init__(self, screen: TableScreen) -> None:
        self.screen, self.top = screen, screen.top
        self._sending: Choice | None = None  # chosen, and not yet answered by the table
        self._typed_ahead: deque[events.Key] = deque(maxlen=4)
        self._clicked = ""
        self._rolled_by_enter = False
        self._offered: dict[str, Move] = {}
        self._changed_at: dict[str, float] = {}

    @property
    def busy(self) -> bool:
        return self._sending is not None

    def note(self, choices: Sequence[Choice]) -> None:
        """Keep track of buttons that change under a finger, as a raise does when a rival bids."""
        offered = {c.key: c.do for c in choices if isinstance(c.do, Move)}
        for key, move in offered.items():
            if key not in self._offered or self._sending or self.top.cursor is not None:
                self._changed_at.pop(key, None)
            elif type(move) is type(self._offered[key]) and move != self._offered[key]:
                self._changed_at[key] = monotonic()
        self._offered = offered

    def press(self, event: events.Key) -> bool:
        """Act on a key, and say whether it meant anything here."""
        screen = self.screen
        if self.top.too_small and event.key.lower() != "q":
            return False  # nobody can see what it would do
        if screen.keys.chatting and screen.keys.press(event):
            return True
        screen.playback.skip()
        if self._sending and event.key.lower() != "q":
            # It was meant for what comes next. But a key that bounced must not spend twice.
            if self._sending.safe or not is_key(event, self._sending.key):
                self._typed_ahead.append(event)
            return True
        screen.remark = ""
        used = self._look(event.key) or self._answer(event)
        if not self._sending:  # else the table's answer is about to redraw it
            screen.redraw()
        return used

    def click(self, choice: Choice) -> None:
        # The second half of a double click falls on a button that has only just appeared.
        costly = isinstance(choice.do, Move) and not choice.safe
        repeated = self.top.clicks > 1 and costly and choice.label != self._clicked
        if not (self._sending or repeated):
            self._clicked = choice.label
            self.screen.playback.skip()
            self.screen.remark = ""
            self.choose(choice)
            self.screen.redraw()

    def choose(self, choice: Choice) -> None:
        self._choose(choice, self.screen.keyboard.seat, self.screen.view)

    def refusal(self, choice: Choice, seat: int | None = None) -> str | None:
        seat = self.screen.keyboard.seat if seat is None else seat
        if seat is None or not isinstance(choice.do, Move):
            return None
        return self.top.ruleset.refusal(self.screen.view, seat, choice.do)

    def pick_square(self, square: int) -> None:
        prompt = prompt_for(self.screen)
        if square == self.top.cursor and square in prompt.squares:
            self._clicked = prompt.choices[0].label
            self.click(prompt.choices[0])
        elif not prompt.squares or square in prompt.squares:
            self.top.inspect(square)
        self.screen.redraw()

    def pick_player(self, seat: int) -> None:
        if seat in self.screen.keyboard.here:
            self.screen.keyboard.seat, self.top.holder = seat, None
        else:
            self.top.holder = None if seat == self.top.holder else seat
        self.screen.redraw()

    def _look(self, key: str) -> bool:
        """The keys that only change what is on show."""
        top, panes = self.top, self.top.panes
        page = max(1, self.top.size.height // 5)
        lines = {"pageup": -page, "pagedown": page, "home": -_WHOLE_LOG, "end": _WHOLE_LOG}
        if key in ARROWS:
            self._rolled_by_enter = False
            top.move_cursor(*ARROWS[key])
        elif key in lines and panes.enlarged == "hand":
            panes.scroll_hand(lines[key])
        elif key in lines:
            self.screen.scroll_log(lines[key] * (3 if panes.enlarged else 1))
        elif key == "escape":
            top.cursor = top.holder = panes.enlarged = None
            panes.log.scroll(_WHOLE_LOG)
        elif key == "shift+tab":
            self.screen.keyboard.pass_on(-1)
        else:
            return False
        return True

    def _answer(self, event: events.Key) -> bool:
        screen, commands = self.screen, self.screen.commands
        asked = prompt_for(screen).choices
        choices = [*asked, *offer_choices(screen), *commands.on_bar(), *commands.others()]
        obvious = event.key in ("space", "enter")
        if self._is_second_enter(event, asked):
            screen.remark = "Pick a square with the arrows, or press Enter again."
            return True
        for choice in [*choices, commands.more()]:
            if is_key(event, choice.key) or (obvious and choice.safe):
                self.choose(choice)
                return True
        if obvious and asked:
            screen.remark = _press([each.key for each in asked if not self.refusal(each)])
        return obvious

    def _is_second_enter(self, event: events.Key, asked: Sequence[Choice]) -> bool:
        """Enter also rolls, so one too many must not pick a square that might cost money."""
        costly = any(choice.key == "enter" and not choice.safe for choice in asked)
        rolled, self._rolled_by_enter = self._rolled_by_enter, event.key == "enter" and not costly
        return rolled and costly and event.key == "enter"

    def _choose(self, choice: Choice, seat: int | None, seen: State) -> None:
        screen = self.screen
        if reason := self.refusal(choice, seat):
            screen.remark = Span(reason, "loss")
        elif self._has_just_changed(choice):
            screen.remark = Span(f"That has just become {choice.label}. Press again.", "gold")
        elif choice.confirm:
            agreed = replace(choice, confirm="")
            dialog = Confirm(choice.label, choice.confirm, choice.label)
            screen.open(dialog, lambda _: self._choose(agreed, seat, seen))
        elif not isinstance(choice.do, Move):
            choice.do()
        elif seat is not None:
            self._sending = choice
            self.top.cursor = self.top.holder = None
            screen.attempt(self._send(seat, choice.do, seen))

    def _has_just_changed(self, choice: Choice) -> bool:
        if self.screen.passgo.settings.pace == "instant" or choice.key not in self._offered:
            return False
        return monotonic() - self._changed_at.get(choice.key, 0) < _REACTION

    async def _send(self, seat: int, move: Move, seen: State) -> None:
        try:
            await self.screen.client.play(seat, move, seen=seen)
        finally:
            self._sending = None
            waiting = list(self._typed_ahead)
            self._typed_ahead.clear()
        for event in waiting:  # dropped after a refusal, since what they were meant for never came
            self.screen.take_key(event)


def _press(keys: Sequence[str]) -> Line:
    """What to say to someone who pressed Space where nothing is safe."""
    if not 0 < len(keys) <= 3:
        return "Press a button's key, or click it."
    line: list[str | Span] = ["Press "]
    for index, key in enumerate(keys):
        joint = "" if not index else " or " if index == len(keys) - 1 else ", "
        line += [joint, bold(key_name(key), "gold")]
    return [*line, ", or click."]
