"""The `hard` level as a class, for someone's own bot to extend."""

from collections.abc import Sequence
from typing import Any

from passgo.ai.bot import Bot
from passgo.ai.registry import make_bot
from passgo.engine.events import Event
from passgo.engine.moves import Move
from passgo.engine.state import State


class HardBot(Bot[State]):
    """Plays as `hard` in any ruleset. Override a method, and call `super()` for `hard`'s move."""

    def __init__(self, seat: int, seed: int) -> None:
        super().__init__(seat, seed)
        self.__hard: Bot[Any] | None = None  # made at the first view, which tells the ruleset
        self.__unseen: list[Event] = []

    def decide(self, view: State) -> Move:
        return self.__ready(view).decide(view)

    def volunteer(self, view: State) -> Move | None:
        hard = self.__ready(view)
        move, self.remark = hard.volunteer(view), hard.remark
        return move

    def answer(self, view: State, maker: int) -> Move:
        hard = self.__ready(view)
        move, self.remark = hard.answer(view, maker), hard.remark
        return move

    def observe(self, events: Sequence[Event]) -> None:
        self.__unseen += events

    def __ready(self, view: State) -> Bot[Any]:
        if self.__hard is None:
            self.__hard = make_bot("hard", view.edition.ruleset, self.seat, self.seed)
        self.__hard.observe(self.__unseen)
        self.__hard.remark, self.__unseen = "", []
        return self.__hard
