"""The list of a game's turning points, from which each can be watched."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial

from textual.app import ComposeResult

from passgo.engine.errors import PassgoError
from passgo.engine.state import State
from passgo.net.saves.turning_points import Review, TurningPoint
from passgo.tui.dialogs.statistics.history import percent
from passgo.tui.widgets.keys import Key
from passgo.tui.widgets.menu import Menu, MenuItem
from passgo.tui.widgets.panel import Panel, TextBlock
from passgo.tui.widgets.text import Line, Span, bold, muted, player_name, sentence_line


class TurningPointsPanel(Panel[None]):
    """`watch` is given the frame to go to."""

    def __init__(
        self, find: Callable[[], Awaitable[Review]], watch: Callable[[Review, int], object]
    ) -> None:
        super().__init__("Where was it lost?")
        self._find, self._watch = find, watch
        self.status, self.menu = TextBlock(muted("Going over the game…")), Menu()

    def body(self) -> ComposeResult:
        yield self.status
        yield self.menu

    def keys(self) -> Iterable[Key]:
        yield Key("enter", "Watch", self.menu.choose, primary=True, enabled=bool(self.menu.items))
        yield self.escape_key()

    def on_mount(self) -> None:
        self.run_worker(self._fill())

    async def _fill(self) -> None:
        try:
            review = await self._find()
        except PassgoError as error:
            self.status.say(Span(str(error), "loss"))
            return
        view = review.replay.frames[-1].view
        items = [
            MenuItem(
                [muted(f"Round {point.round} · "), _kind(point), " ", *_sentence(view, point)],
                partial(self._watch, review, point.frame),
                _swings(view, point),
                key=str(number),
            )
            for number, point in enumerate(review.points, 1)
        ]
        whole = MenuItem("The whole game, from the start", partial(self._watch, review, 0), key="0")
        lead = "These moments moved the chances of winning most."
        self.status.say(lead if items else "No one moment moved the chances much.", "")
        self.menu.show([*items, whole])
        self.refresh_keys()


def caption(view: State, point: TurningPoint) -> Line:
    """For the centre of the board."""
    return [_kind(point), " ", *_sentence(view, point), " ", *_swings(view, point)]


def _kind(point: TurningPoint) -> Span:
    return bold(f"{point.kind.capitalize()}:", "gold" if point.kind == "luck" else "gain")


def _sentence(view: State, point: TurningPoint) -> list[Span]:
    return [*sentence_line(view, point.sentence), Span(".")]


def _swings(view: State, point: TurningPoint) -> list[Span]:
    gainer, loser = (
        [player_name(view, seat), Span(f" {percent(before)}→{percent(after)}")]
        for seat, before, after in point.swings
    )
    return [*gainer, Span(", "), *loser]
