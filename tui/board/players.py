"""The list of players: who is to decide, their money and how it just changed, and who is here."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from passgo.engine.state import State
from passgo.tui.board.presenter import RulesetPresenter
from passgo.tui.board.scene import Scene
from passgo.tui.theme.palette import seat_colour
from passgo.tui.widgets.text import Row, Span, badge, bold, cells, clip, muted, player_name


class PlayerRow(NamedTuple):
    """What the table knows of a seat, beyond the game itself."""

    token: str
    kind: str = ""  # "you", "bot"
    absence: str = ""  # "away", "auto"


def player_rows(
    face: RulesetPresenter[Any],
    scene: Scene,
    chairs: Sequence[PlayerRow],
    scores: Sequence[int],
    width: int,
) -> tuple[list[Row], int]:
    """A row for each seat, and how far from the right the scores end: 0 if left out."""
    view, seats = scene.view, range(len(chairs))
    money = ["" if view.players[s].out else _money(face, view, s) for s in seats]
    notes = [_note(face, scene, chairs[seat], seat) for seat in seats]
    totals = ["" if view.players[seat].out else f"{scores[seat]:,}" for seat in seats]
    roomy = width >= 30
    money_width = max(map(cells, money))
    note_width = max(5 if roomy else 4, *map(cells, notes))
    score_width = max(6 if roomy else 3, *map(len, totals)) + 1
    scored = face.always_scored or width - 6 - money_width - note_width - score_width - 1 >= 7
    rows = []
    for seat in seats:
        right = [
            bold(_right(money[seat], money_width)),
            muted(_right(totals[seat], score_width) if scored else ""),
            notes[seat]._replace(text=_right(notes[seat].text, note_width + 1)),
        ]
        rows.append(Row(clip(_who(view, chairs[seat], seat, roomy), width), right))
    return rows, note_width + 1 if scored else 0


def _money(face: RulesetPresenter[Any], view: State, seat: int) -> str:
    return face.money(view, face.standing(view, seat).money)


def _who(view: State, chair: PlayerRow, seat: int, roomy: bool) -> list[Span]:
    marker = "★" if seat in view.winners else "▶" if seat in view.owing else " "
    if view.players[seat].out:
        token = muted(f" {chair.token} " if roomy else chair.token)
        return [Span(" "), token, muted(" " + view.players[seat].name)]
    token = badge(chair.token, seat) if roomy else Span(chair.token, "", seat_colour(seat), True)
    return [bold(marker, "gold"), token, Span(" "), player_name(view, seat)]


def _note(face: RulesetPresenter[Any], scene: Scene, chair: PlayerRow, seat: int) -> Span:
    player = scene.view.players[seat]
    if player.out:
        return muted("out")
    if chair.absence:
        return Span(chair.absence, "gold")
    if change := scene.changes[seat] if scene.changes else 0:
        return bold(f"{change:+}", "gain" if change > 0 else "loss")
    if player.jailed:
        return Span("jail", "loss")
    return muted(face.standing(scene.view, seat).note or chair.kind)


def _right(text: str, width: int) -> str:
    return " " * (width - cells(text)) + text
