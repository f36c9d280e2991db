"""The island's pages of statistics: the homes, the score sheet, the islands and the Cranny die."""

from collections import Counter

from textual.geometry import Region

from passgo.engine.island import queries, wording
from passgo.engine.island.edition import MOST_DECORATIONS
from passgo.engine.island.events import Gathered, Rolled
from passgo.engine.island.state import IslandPlayer, IslandState
from passgo.engine.sentences import counted
from passgo.tui.dialogs.statistics.charts import Bar, paint_bars, paint_centred, paint_nothing
from passgo.tui.dialogs.statistics.dice import dice_page
from passgo.tui.dialogs.statistics.landings import landings_page
from passgo.tui.dialogs.statistics.page import Facts, Page
from passgo.tui.dialogs.statistics.standings import places, result
from passgo.tui.rulesets.island import pieces
from passgo.tui.rulesets.island.homes import street
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.sheet import rule
from passgo.tui.widgets.text import (
    Line,
    Row,
    Span,
    bold,
    cells,
    clip,
    muted,
    player_name,
    spans,
    wrap,
)

IslandFacts = Facts[IslandState]

_LABELS = ("Decorations", "Cards", "Penalties", "Miles", "Bells")
_MARGIN, _WIDEST_COLUMN = 12, 26
_SHEET_ROWS = MOST_DECORATIONS + len(_LABELS) + 5


def _homes(facts: IslandFacts, width: int) -> list[Line]:
    """Under the result, the winner's first."""
    ranked = [seat for _, seat in places(facts)]
    return [*wrap(_verdict(facts), width), "", *street(facts.view, ranked, width)]


def _paint_homes(canvas: Canvas, facts: IslandFacts) -> None:
    lines = _homes(facts, canvas.width)
    for y, line in enumerate(lines, (canvas.height - len(lines)) // 3):
        canvas.centre(canvas.area, y, line)


def _least_width(facts: IslandFacts, seat: int) -> int:
    """Of a player's column, with its rule, for nothing in it to be cut."""
    rows = [_heading(facts, seat), *_column(facts.view.players[seat], won=False)]
    return 1 + max(cells(left) + bool(right) + cells(right) for left, right in rows)


def _heading(facts: IslandFacts, seat: int) -> Row:
    return Row(facts.player(seat), bold("★", "gold") if seat in facts.view.winners else "")


def _abreast(facts: IslandFacts, width: int) -> list[dict[int, int]]:
    """Each seat's least width, from first to last, in as many sheets as it takes."""
    sheets: list[dict[int, int]] = [{}]
    for _, seat in places(facts):
        least = _least_width(facts, seat)
        if sheets[-1] and _MARGIN + sum(sheets[-1].values()) + least > width:
            sheets.append({})
        sheets[-1][seat] = least
    return sheets


def _sheet_rows(facts: IslandFacts, width: int) -> int:
    return len(wrap(_verdict(facts), width)) + len(_abreast(facts, width)) * (_SHEET_ROWS - 1)


def _paint_sheets(canvas: Canvas, facts: IslandFacts) -> None:
    top = (canvas.height - _sheet_rows(facts, canvas.width)) // 3
    top = paint_centred(canvas, top, _verdict(facts))
    for seats in _abreast(facts, canvas.width):
        sheet = _sheet(facts, seats, canvas.width)
        canvas.paste((canvas.width - sheet.width) // 2, top + 1, sheet)
        top += sheet.height + 1


def _sheet(facts: IslandFacts, least: dict[int, int], room: int) -> Canvas:
    view, widths = facts.view, dict(least)
    while _MARGIN + sum(widths.values()) < room and min(widths.values()) < _WIDEST_COLUMN:
        widths[min(widths, key=widths.__getitem__)] += 1
    sheet = Canvas(_MARGIN + sum(widths.values()), _SHEET_ROWS - 2, "bar")
    totals = MOST_DECORATIONS + 3
    rules, left = (1, totals - 1), _MARGIN
    for y in rules:
        rule(sheet, y)
    for y, label in enumerate(_LABELS, totals):
        sheet.write(0, y, bold(label) if label == "Miles" else muted(label))
    for seat, width in widths.items():
        padding = int(width >= least[seat] + 2)
        for y in range(sheet.height):
            sheet.write(left, y, Span("┼" if y in rules else "│", "rule"))
        area = Region(left + 1, 0, width - 1, sheet.height).shrink((0, padding, 0, padding))
        sheet.justify(area, 0, _heading(facts, seat))
        for y, row in enumerate(_column(view.players[seat], seat in view.winners), 2):
            sheet.justify(area, y, row)
        left += width
    return sheet


def _column(player: IslandPlayer, won: bool) -> list[Row]:
    if player.out:
        return [Row(muted("resigned"))]
    owned = [Row(wording.decoration_name(each), str(each.miles)) for each in player.decorations]
    decorations, cards, penalties = queries.score_parts(player)
    figures: list[Line] = [
        str(decorations),
        Span(f"+{cards}", "gain") if cards else muted("0"),
        Span(f"-{penalties}", "loss") if penalties else muted("0"),
        bold(str(queries.miles(player)), "gold" if won else ""),
        muted(str(player.bells)),
    ]
    blanks = [Row(muted("·"))] * (MOST_DECORATIONS - len(owned))
    return [*owned, *blanks, Row(), *(Row("", figure) for figure in figures)]


def _verdict(facts: IslandFacts) -> Line:
    if not facts.view.over:
        return muted("If the game ended now")
    return [*spans(result(facts)), muted(f" {wording.tie_break(facts.view)}".rstrip())]


def _paint_islands(canvas: Canvas, facts: IslandFacts) -> None:
    view, edition = facts.view, facts.view.edition
    taken = Counter(
        chip.pile
        for event in facts.of(Gathered)
        if facts.covers(event.seat)
        for chip in event.chips
    )
    canvas.justify(canvas.area, 0, Row(muted("Chips gathered"), muted("Discoverer")))
    bars = [
        Bar(
            f"{pieces.GLYPHS[kind]} {edition.squares[at].name}",
            taken[at],
            str(taken[at]),
            pieces.side_colour(edition, at),
            "" if (seat := view.markers[at]) is None else clip(player_name(view, seat), 16),
        )
        for at, kind in edition.kinds.items()
    ]
    paint_bars(canvas, canvas.area.shrink((1, 0, 0, 0)), bars)


def _paint_cranny(canvas: Canvas, facts: IslandFacts) -> None:
    thrown = Counter(
        roll.cranny for roll in facts.of(Rolled) if roll.cranny and facts.covers(roll.seat)
    )
    if not thrown:
        paint_nothing(canvas, "The Cranny die has not been thrown yet.")
        return
    faces = Counter(facts.view.edition.cranny_die)
    heading = f"{counted(thrown.total(), 'throw')} of the Cranny die"
    canvas.justify(canvas.area, 0, Row(muted(heading), muted("By the odds")))
    bars = [
        Bar(
            pieces.kind_label(face),
            thrown[face],
            str(thrown[face]),
            pieces.FILLS[face],
            f"{thrown.total() * sides / faces.total():.1f}",
        )
        for face, sides in faces.items()
    ]
    paint_bars(canvas, canvas.area.shrink((2, 0, 0, 0)), bars)


PAGES = (
    Page("Homes", _paint_homes, lambda facts, width: len(_homes(facts, width)), final=True),
    Page("Scores", _paint_sheets, _sheet_rows),
    Page("Islands", _paint_islands, lambda facts, _: len(facts.view.edition.kinds) + 1, True),
    landings_page(),
    dice_page(lambda facts: [(roll.seat, [roll.number]) for roll in facts.of(Rolled)]),
    Page("Cranny", _paint_cranny, lambda *_: len(pieces.FILLS) + 2, by_player=True),
)
