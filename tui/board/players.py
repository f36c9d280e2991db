"""The rows of the players pane: whose decision it is, money, its last change, and presence."""

from collections.abc import Sequence

from passgo.engine.state import State
from passgo.tui.board.view_state import SeatLabel, ViewState
from passgo.tui.theme.palette import seat_colour
from passgo.tui.widgets.text import Row, Span, badge, bold, cells, clip, muted, player_name


def player_rows(state: ViewState, width: int) -> tuple[list[Row], str]:
    """A row for each seat, and the headings of the last columns."""
    view, presenter, seats = state.view, state.presenter, range(len(state.labels))
    scores = state.ruleset.scores(view)
    room = 14 if width >= 40 else 8
    money = [_money(state, seat, room) for seat in seats]
    notes = [_note(state, seat) for seat in seats]
    totals = [
        "" if view.players[seat].out else view.edition.numbers.fit(scores[seat], 7)
        for seat in seats
    ]
    progress = [presenter.player_summary(view, seat).progress for seat in seats]
    wide = width >= 30
    money_width = max(map(cells, money))
    note_width = 1 + max(5 if wide else 3, *map(cells, notes))
    score_width = max(6 if wide else 3, *map(len, totals)) + 1
    scored = presenter.always_scored or width - 6 - money_width - note_width - score_width >= 7
    rows = []
    for seat in seats:
        note = notes[seat]
        right = [
            Span(progress[seat] and f"{progress[seat]} ", "gold"),
            bold(_align_right(money[seat], money_width)),
            note._replace(text=_align_right(note.text, note_width)),  # a change is of the money
            muted(_align_right(totals[seat], score_width) if scored else ""),
        ]
        rows.append(Row(clip(_name(view, state.labels[seat], seat, wide), width), right))
    headings = _align_right(f"  {state.ruleset.score_name}", score_width) if scored else ""
    if any(note.text and note == _change(state, seat) for seat, note in enumerate(notes)):
        headings = f"change{headings}"
    return rows, headings.lstrip()


def brief_rows(state: ViewState, width: int) -> Sequence[list[Span]]:
    """Each player in a few cells: their token and money, and whatever else fits for all."""
    forms = zip(*(_brief_forms(state, seat) for seat in range(len(state.labels))), strict=True)
    for rows in forms:
        if max(map(cells, rows)) < width:
            break
    return [clip(row, width) for row in rows]


def _brief_forms(state: ViewState, seat: int) -> list[list[Span]]:
    view, label = state.view, state.labels[seat]
    marker, token, gap, name = _name(view, label, seat, wide=False)
    progress = state.presenter.player_summary(view, seat).progress
    facts = [Span(progress and f"{progress} ", "gold"), bold(_money(state, seat, 7))]
    if view.players[seat].out or label.absence == "open":
        facts = [_note(state, seat)]
    note = _note(state, seat) if len(facts) > 1 else Span("")
    note = note._replace(text=f" {note.text:<5}")
    ends = ([name, gap, *facts, note], [name, gap, *facts], facts)
    return [[marker, token, gap, *end] for end in ends]


def _name(view: State, label: SeatLabel, seat: int, wide: bool) -> list[Span]:
    marker = "★" if seat in view.winners else "▶" if seat in view.owing else " "
    if view.players[seat].out:
        token = muted(f" {label.token} " if wide else label.token)
        return [Span(" "), token, Span(" "), muted(view.players[seat].name)]
    token = badge(label.token, seat) if wide else Span(label.token, "", seat_colour(seat), True)
    return [bold(marker, "gold"), token, Span(" "), player_name(view, seat)]


def _money(state: ViewState, seat: int, room: int) -> str:
    view, presenter = state.view, state.presenter
    if view.players[seat].out:
        return ""
    return presenter.money(view, presenter.player_summary(view, seat).money, room)


def _change(state: ViewState, seat: int) -> Span:
    change = state.scene.changes[seat] if state.scene.changes else 0
    if not change or state.view.players[seat].out:
        return Span("")
    return bold(
        "+" * (change > 0) + state.view.edition.numbers.fit(change, 5),
        "gain" if change > 0 else "loss",
    )


def _note(state: ViewState, seat: int) -> Span:
    label, player = state.labels[seat], state.view.players[seat]
    if player.out:
        return muted("out")
    if label.absence:
        return Span(label.absence, "gold")
    if player.jailed:
        return Span("jail", "loss")
    if note := state.presenter.player_summary(state.view, seat).note:
        return muted(note)
    change = _change(state, seat)
    return change if change.text else muted(label.kind)


def _align_right(text: str, width: int) -> str:
    return " " * (width - cells(text)) + text
