"""The rows of the players pane: whose decision it is, money, its last change, and presence."""

from passgo.engine.state import State
from passgo.tui.board.view_state import SeatLabel, ViewState
from passgo.tui.theme.palette import seat_colour
from passgo.tui.widgets.text import Row, Span, badge, bold, cells, clip, muted, player_name


def player_rows(state: ViewState, width: int) -> tuple[list[Row], int]:
    """A row for each seat, and how far from the right the scores end: 0 if left out."""
    view, presenter, seats = state.view, state.presenter, range(len(state.labels))
    scores = state.ruleset.scores(view)
    cash = [presenter.money(view, presenter.player_summary(view, seat).money) for seat in seats]
    money = ["" if view.players[s].out else cash[s] for s in seats]
    notes = [_note(state, seat) for seat in seats]
    totals = ["" if view.players[seat].out else f"{scores[seat]:,}" for seat in seats]
    wide = width >= 30
    money_width = max(map(cells, money))
    note_width = max(5 if wide else 4, *map(cells, notes))
    score_width = max(6 if wide else 3, *map(len, totals)) + 1
    scored = presenter.always_scored or width - 6 - money_width - note_width - score_width - 1 >= 7
    rows = []
    for seat in seats:
        right = [
            bold(_align_right(money[seat], money_width)),
            muted(_align_right(totals[seat], score_width) if scored else ""),
            notes[seat]._replace(text=_align_right(notes[seat].text, note_width + 1)),
        ]
        rows.append(Row(clip(_name(view, state.labels[seat], seat, wide), width), right))
    return rows, note_width + 1 if scored else 0


def _name(view: State, label: SeatLabel, seat: int, wide: bool) -> list[Span]:
    marker = "★" if seat in view.winners else "▶" if seat in view.owing else " "
    if view.players[seat].out:
        token = muted(f" {label.token} " if wide else label.token)
        return [Span(" "), token, muted(" " + view.players[seat].name)]
    token = badge(label.token, seat) if wide else Span(label.token, "", seat_colour(seat), True)
    return [bold(marker, "gold"), token, Span(" "), player_name(view, seat)]


def _note(state: ViewState, seat: int) -> Span:
    scene, label, player = state.scene, state.labels[seat], state.view.players[seat]
    if player.out:
        return muted("out")
    if label.absence:
        return Span(label.absence, "gold")
    if change := scene.changes[seat] if scene.changes else 0:
        return bold(f"{change:+}", "gain" if change > 0 else "loss")
    if player.jailed:
        return Span("jail", "loss")
    return muted(state.presenter.player_summary(scene.view, seat).note or label.kind)


def _align_right(text: str, width: int) -> str:
    return " " * (width - cells(text)) + text
