"""Animation: the scene at one moment, and the frames that lead from one view to the next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from passgo.engine.events import Event, Jailed, Moved, TurnBegan, Undone
from passgo.engine.sentences import counted, in_words
from passgo.engine.state import State
from passgo.tui.board.presenter import Card, Die, RulesetPresenter
from passgo.tui.theme.palette import seat_colour
from passgo.tui.widgets.text import Line, bold

# Seconds at normal pace.
_SPIN, _SHOW_DICE, _STEP, _LONGEST_WALK, _SHOW_CARD = 0.06, 0.1, 0.045, 0.36, 1.2
_SHOW_MOMENT, _CONFETTI_FALL = 2.0, 0.12
_SPINS, _MAX_STEPS, _CONFETTI_FRAMES = 3, 9, 14


@dataclass(frozen=True)
class Scene:
    view: State
    dice: Sequence[Die] = ()
    card: Card | None = None  # drawn in this turn
    moving: tuple[int, int] | None = None  # a seat and its square, where that is ahead of the view
    landed: int | None = None  # where the mover came to rest
    changes: tuple[int, ...] = ()  # each seat's money, since the last roll
    latest: tuple[Event, ...] = ()  # the last few events since the last roll
    confetti: int | None = None  # how far it has fallen

    def at(self, seat: int) -> int:
        if self.moving and self.moving[0] == seat:
            return self.moving[1]
        return self.view.players[seat].at

    def after(self, presenter: RulesetPresenter[Any], view: State, event: Event) -> "Scene":
        """The scene once the event has been shown. It keeps its own view until `settled`."""
        if dice := presenter.dice(view, event):
            return Scene(self.view, dice, moving=self.moving)
        if isinstance(event, TurnBegan):
            card = self.card if self.card and self.card.lasting else None
            return replace(self, card=card, moving=None, landed=None)
        if isinstance(event, Undone):  # what was shown of the turn may no longer be so
            return Scene(self.view, self.dice, changes=self.changes)
        scene = replace(self, latest=(*self.latest[-7:], event))
        if isinstance(event, Moved):
            return replace(scene, moving=(event.seat, event.to), landed=event.to)
        if isinstance(event, Jailed):
            return replace(scene, landed=view.players[event.seat].at)
        return replace(scene, card=presenter.event_card(view, event) or self.card)

    def settled(self, presenter: RulesetPresenter[Any], view: State) -> "Scene":
        """The scene with the view that its events led to, and what they did to everyone's money."""
        earlier = self.changes or (0,) * len(view.players)
        changes = tuple(
            change
            + presenter.player_summary(view, seat).money
            - presenter.player_summary(self.view, seat).money
            for seat, change in enumerate(earlier)
        )
        return replace(self, view=view, moving=None, changes=changes)


class Frame(NamedTuple):
    scene: Scene
    events: Sequence[Event] = ()  # for the log
    seconds: float = 0  # how long it stays
    cosmetic: bool = False  # it only moves dice, a token or confetti, and may be left out


def scene_of(presenter: RulesetPresenter[Any], view: State, log: Sequence[Event]) -> Scene:
    """The scene at the end of a log."""
    start = next((i for i in range(len(log) - 1, -1, -1) if presenter.dice(view, log[i])), 0)
    scene = Scene(view)
    for event in log[start:]:
        scene = scene.after(presenter, view, event)
    return replace(scene, moving=None)


def frames(
    presenter: RulesetPresenter[Any], scene: Scene, view: State, events: Sequence[Event]
) -> Iterator[Frame]:
    """From the scene to the view: dice spin, tokens move and cards stay to be read."""
    earlier = scene
    for event in events:
        before, scene = scene, scene.after(presenter, view, event)
        seconds = 0.0
        if presenter.dice(view, event):
            for turn in range(_SPINS, 0, -1):
                spun = replace(scene, dice=_spinning(scene.dice, turn))
                yield Frame(spun, (), _SPIN, cosmetic=True)
            seconds = _SHOW_DICE
        elif isinstance(event, Moved):
            yield from _walk(before, event, len(view.edition.squares))
        elif scene.card is not before.card and scene.card:
            seconds = _SHOW_CARD if scene.card.portrait is None else _SHOW_MOMENT
        yield Frame(scene, [event], seconds)
    scene = scene.settled(presenter, view)
    if view.over and not earlier.view.over:
        yield from _celebrate(replace(scene, card=winners_card(view)), _CONFETTI_FRAMES)
    elif card := presenter.milestone(earlier.view, view):
        yield from _celebrate(replace(scene, card=card), _CONFETTI_FRAMES // 2)
        if scene.card is earlier.card:  # else the move's own card, such as a deal's terms, stays
            scene = replace(scene, card=card)
    yield Frame(scene)


def winners_card(view: State) -> Card:
    names = in_words([view.players[seat].name for seat in view.winners])
    rows: list[Line] = [bold(names), f"after {counted(view.round, 'round')}"]
    if view.winners[1:]:
        return Card("★ THE WINNERS ★", "gold", rows)
    return Card("★ THE WINNER ★", seat_colour(view.winners[0]), rows, portrait=view.winners[0])


def _celebrate(scene: Scene, count: int) -> Iterator[Frame]:
    yield Frame(replace(scene, confetti=0), (), _CONFETTI_FALL)
    for fallen in range(1, count):
        yield Frame(replace(scene, confetti=fallen), (), _CONFETTI_FALL, cosmetic=True)
    yield Frame(replace(scene, confetti=count), (), _SHOW_CARD / 2)


def _spinning(dice: Sequence[Die], turn: int) -> list[Die]:
    """Other faces than those thrown, in a fixed order, so that drawing is repeatable."""
    return [
        die._replace(face=(die.face + turn * (2 + index * 3) - 1) % 6 + 1)
        if isinstance(die.face, int)
        else die._replace(face="?")
        for index, die in enumerate(dice)
    ]


def _walk(scene: Scene, moved: Moved, squares: int) -> Iterator[Frame]:
    stops = min(abs(moved.steps), _MAX_STEPS)
    for stop in range(1, stops):
        at = (moved.to - moved.steps + round(moved.steps * stop / stops)) % squares
        step = replace(scene, moving=(moved.seat, at), landed=None)
        yield Frame(step, (), min(_STEP, _LONGEST_WALK / stops), cosmetic=True)
