"""Turns keys and clicks into moves, with type-ahead and guards against accidental moves."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from time import monotonic

from textual import events

from passgo.engine.moves import Move
from passgo.engine.state import State
from passgo.tui.board.presenter import Choice, TableActions
from passgo.tui.screens.table.state import TableState
from passgo.tui.widgets.dialog import Confirm
from passgo.tui.widgets.keys import find_key
from passgo.tui.widgets.text import Line, Span, bold

_REACTION_TIME = 0.35  # seconds that it takes to notice that a button has changed


class InputHandler:
    def __init__(
        self, state: TableState, actions: TableActions, retype: Callable[[events.Key], object]
    ) -> None:
        """`retype` is given the keys that were typed ahead, once their turn has come."""
        self._state, self._actions, self._retype = state, actions, retype
        self.sending: Choice | None = None  # chosen, and not yet answered by the table
        about = "The safe thing: roll, or end the turn. Any key skips an animation."
        self.default = Choice("space enter", "", self._choose_safe, about=about)
        self._typed_ahead: deque[events.Key] = deque(maxlen=4)
        self._last_clicked = ""
        self._rolled_by_enter = False
        self._offered: dict[str, Move] = {}
        self._blocked_until: dict[str, float] = {}

    def track_buttons(self, *, guard: bool) -> None:
        """Briefly block a button whose move has just changed, as a raise does when a rival bids."""
        offered = {c.key: c.do for c in self._state.prompt.choices if isinstance(c.do, Move)}
        if self.sending or self._state.selected is not None or not guard:
            self._offered = {}  # the player made the change, or wants no delays
        self._blocked_until = {
            key: until
            for key, until in self._blocked_until.items()
            if key in offered and key in self._offered
        }
        for key, move in offered.items():
            if type(move) is type(self._offered.get(key)) and move != self._offered[key]:
                self._blocked_until[key] = monotonic() + _REACTION_TIME
        self._offered = offered

    def press(self, event: events.Key, keys: Sequence[Choice]) -> bool:
        """Act on a key, and say whether it meant anything here."""
        if self.sending and event.key.lower() != "q":
            # It was meant for what comes next. But a key that bounced must not spend twice.
            if self.sending.safe or not self.sending.matches(event):
                self._typed_ahead.append(event)
            return True
        self._state.remark = ""
        if self._is_second_enter(event):
            self._state.remark = "Pick a square with the arrows, or press Enter again."
        elif choice := find_key(keys, event) or find_key([self.default], event):
            self._choose(choice, self._state.seat, self._state.view)
        else:
            return False
        return True

    def click(self, choice: Choice, *, double: bool = False) -> None:
        # The second half of a double click falls on a button that has only just appeared.
        costly = isinstance(choice.do, Move) and not choice.safe
        if not (self.sending or (double and costly and choice.label != self._last_clicked)):
            self._last_clicked = choice.label
            self._state.remark = ""
            self._choose(choice, self._state.seat, self._state.view)

    def click_square(self, square: int) -> None:
        state, prompt = self._state, self._state.prompt
        if square == state.selected and square in prompt.squares:
            self.click(prompt.choices[0])
        elif not prompt.squares or square in prompt.squares:
            state.inspect(square)

    def _choose_safe(self) -> None:
        state, choices = self._state, self._state.prompt.choices
        if safe := next((choice for choice in choices if choice.safe), None):
            self._choose(safe, state.seat, state.view)
        elif choices:
            state.remark = _press([c.caption for c in choices if not state.refusal(c, state.seat)])

    def _is_second_enter(self, event: events.Key) -> bool:
        """Enter also rolls, so one too many must not pick a square that might cost money."""
        costly = any(c.key == "enter" and not c.safe for c in self._state.prompt.choices)
        rolled, self._rolled_by_enter = self._rolled_by_enter, event.key == "enter" and not costly
        return rolled and costly and event.key == "enter"

    def _choose(self, choice: Choice, seat: int | None, seen: State) -> None:
        state = self._state
        if reason := state.refusal(choice, seat):
            state.remark = Span(reason, "loss")
        elif monotonic() < self._blocked_until.get(choice.key, 0):
            state.remark = Span(f"That has just become {choice.label}. Press again.", "gold")
        elif choice.confirm:
            agreed = replace(choice, confirm="")
            dialog = Confirm(choice.label, choice.confirm, choice.label)
            self._actions.open(dialog, lambda _: self._choose(agreed, seat, seen))
        elif not isinstance(choice.do, Move):
            choice.do()
        elif seat is not None:
            self.sending = choice
            state.cursor = state.other_hand = None
            self._actions.attempt(self._send(seat, choice.do, seen))

    async def _send(self, seat: int, move: Move, seen: State) -> None:
        try:
            await self._state.client.play(seat, move, seen=seen)
        finally:
            self.sending = None
            waiting = list(self._typed_ahead)
            self._typed_ahead.clear()
        for event in waiting:  # dropped after a refusal, since what they were meant for never came
            self._retype(event)


def _press(captions: Sequence[str]) -> Line:
    """What to say to someone who pressed Space where nothing is safe."""
    if not 0 < len(captions) <= 3:
        return "Press a button's key, or click it."
    line: list[str | Span] = ["Press "]
    for index, caption in enumerate(captions):
        joint = "" if not index else " or " if index == len(captions) - 1 else ", "
        line += [joint, bold(caption, "gold")]
    return [*line, ", or click."]
