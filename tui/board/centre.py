"""The centre of the board: dice, cards, a question and its buttons."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from passgo.tui.board.celebration import draw_confetti, with_portrait
from passgo.tui.board.centre_buttons import THUMB_HEIGHT, draw_buttons
from passgo.tui.board.dice import draw_dice
from passgo.tui.board.presenter import Card
from passgo.tui.board.scene import winners_card
from passgo.tui.board.squares import landing_badge
from passgo.tui.board.view_state import ViewState
from passgo.tui.widgets.buttons import balanced_rows
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.text import (
    Line,
    Row,
    Span,
    cells,
    fitting,
    plain,
    sentence_line,
    spans,
    wrap,
)

_PLAIN_WORDMARK = ("P A S S   G O",)
_WORDMARK = (
    "╭─╮ ╭─╮ ╭─╮ ╭─╮   ╭─╮ ╭─╮",
    "├─╯ ├─┤ ╰─╮ ╰─╮   │╶╮ │ │",
    "╵   ╵ ╵ ╰─╯ ╰─╯   ╰─╯ ╰─╯",
)
_MAX_CARD_WIDTH, _MAX_TEXT_WIDTH, _MAX_HEIGHT = 38, 72, 34
_LARGE = 26  # lines from which the centre has large dice
_LOW = 14  # lines up to which it has no margin
_MIN_FOR_CARDS = 8
_MIN_FOR_LEGEND, _LEGEND_FIGURE = 5, 6  # lines, and cells
_BELOW_HOLDINGS = 22  # the lines that are kept for the turn


class _Layout(NamedTuple):
    dice: int  # their height
    tall: bool  # whether cards show their `tall_rows`
    gap: int  # lines around the dice and the cards
    payment: bool
    apart: bool = True  # whether a line parts the question from its buttons


# The tallest first.
_LAYOUTS = (
    _Layout(5, tall=True, gap=2, payment=True),
    _Layout(5, tall=True, gap=1, payment=True),
    _Layout(5, tall=False, gap=1, payment=True),
    _Layout(3, tall=True, gap=1, payment=True),
    _Layout(3, tall=False, gap=1, payment=True),
    _Layout(3, tall=False, gap=1, payment=True, apart=False),
    _Layout(3, tall=False, gap=1, payment=False),
    _Layout(1, tall=False, gap=1, payment=True),
    _Layout(1, tall=False, gap=1, payment=False, apart=False),
    _Layout(1, tall=False, gap=0, payment=True, apart=False),
    _Layout(1, tall=False, gap=0, payment=False, apart=False),
    _Layout(0, tall=False, gap=0, payment=True, apart=False),
    _Layout(0, tall=False, gap=0, payment=False, apart=False),
)
_HEADED_LAYOUTS = tuple(
    layout._replace(dice=min(layout.dice, 1), payment=False) for layout in _LAYOUTS
)


def draw_centre(canvas: Canvas, area: Region, state: ViewState, *, ascii_only: bool) -> None:
    """Dice keep to the top and buttons to the foot, so that neither jumps between turns."""
    canvas.fill(area, state.presenter.centre_colour)
    if state.scene.confetti is not None:
        draw_confetti(canvas, area, state.scene.confetti)
    if state.banners:
        banner, area = area.split_horizontal(1)
        canvas.fill(banner, "gain")
        draw_buttons(canvas, banner, state.banners)
    if area.height > _LARGE:
        area = _holdings(canvas, area, state)
    margin = max(0, area.height - _MAX_HEIGHT) // 2
    foot = 0 if state.layout.touch or area.height <= _LOW else 1 + (area.height >= _LARGE)
    _turn(canvas, area.shrink((margin, 0, margin + foot, 0)), state, ascii_only)


def _holdings(canvas: Canvas, area: Region, state: ViewState) -> Region:
    """Draw who holds what, if the rest can spare the room, and return what is left."""
    lines = state.presenter.holdings(state.view, area.width - 2, area.height - _BELOW_HOLDINGS)
    for y, line in enumerate(lines, area.y + 1):
        canvas.centre(area, y, line)
    return area.shrink((len(lines) + bool(lines), 0, 0, 0))


def _turn(canvas: Canvas, area: Region, state: ViewState, ascii_only: bool) -> None:
    heading, dice, touch = state.prompt.heading, state.scene.dice, state.layout.touch
    cards = _shown_cards(state, wide=area.width >= 72) if area.height >= _MIN_FOR_CARDS else ()
    if not ascii_only:
        cards = [with_portrait(card, state.labels) for card in cards]
    width = min(_MAX_TEXT_WIDTH, area.width - 2)
    news = "" if plain(state.remark) == plain(state.prompt.question) else state.remark
    payment, question, remark, countdown = (
        wrap(line, width) if cells(line) else []
        for line in (_last_payment(state), state.prompt.question, news, state.countdown)
    )
    headed = bool(heading) or any(card.portrait is not None for card in cards)
    buttons = balanced_rows(state.buttons, [cells(each.label) for each in state.buttons], width)
    for pitch in (THUMB_HEIGHT, 2, 1) if touch else (2, 1):
        # Rows of buttons run together unless a line parts them, but the last needs none.
        rows = pitch * len(buttons) - (pitch == 2 and area.height > _LOW)
        taken = len(question) + len(remark) + max(0, len(countdown) - 1) + rows
        layout = _best_layout(cards, area, taken, len(payment), headed, bool(countdown))
        if layout and (layout.dice or touch):
            break
    layout = layout or _LAYOUTS[-1]
    words = [*(payment if layout.payment else ()), *question, *remark, *countdown]

    foot = area.bottom - rows
    apart = layout.apart and pitch < THUMB_HEIGHT and not countdown  # which takes that line
    y = max(area.y, foot - apart - len(words))
    top = area.y + (layout.gap if layout.dice else 0) + layout.dice
    if heading and layout.dice:
        canvas.centre(area, top - 1, heading)
    elif dice and layout.dice:
        draw_dice(canvas, Region(area.x, top - layout.dice, area.width, layout.dice), dice)
    middle = Region(area.x, top, area.width, max(0, y - top))
    if not cards and middle.height >= _MIN_FOR_LEGEND and (legend := _legend(state)):
        middle, line_area = middle.split_horizontal(-2)
        canvas.centre(line_area, line_area.y, legend)
    if cards:
        _cards(canvas, middle, cards, layout.tall)
    elif state.layout.panes or state.enlarged:
        _emblem(canvas, middle, state, ascii_only)
    else:
        _latest_log(canvas, middle, state)
    for row, line in zip(range(y, foot), words[max(0, len(words) - foot + y) :], strict=False):
        canvas.centre(area, row, line)
    for index, group in enumerate(buttons):
        place = Region(area.x, foot + index * pitch, area.width, pitch).intersection(area)
        if group and place:
            draw_buttons(canvas, place, group, stretch=touch)


def _legend(state: ViewState) -> Line:
    """The nearest of the badges on the squares that need explaining, and what it means."""
    for landing in state.landings().values():
        if landing.legend:
            sample = fitting(_LEGEND_FIGURE, *landing.wordings)
            return [landing_badge(landing, sample), f" {landing.legend}"]
    return ""


def _latest_log(canvas: Canvas, area: Region, state: ViewState) -> None:
    """Where the log has no pane, its end takes the place of the emblem."""
    inside = area.shrink((0, 1, 1, 1))
    said = (state.prompt.question, state.remark)
    for y, row in enumerate(state.log.window_without(said, state.view, inside.size), inside.y):
        canvas.justify(inside, y, row)


def _shown_cards(state: ViewState, *, wide: bool) -> Sequence[Card]:
    scene, view = state.scene, state.view
    if state.selected is not None:
        return [state.presenter.square_card(view, state.viewer, state.selected)]
    drawn = [scene.card] if scene.card else []
    if view.over:
        return [winners_card(view)]
    if cards := state.prompt.cards:
        return [*drawn, *cards] if wide and len(cards) == 1 else cards
    if drawn or scene.landed is None:
        return drawn
    return [state.presenter.square_card(view, view.turn, scene.landed)]


def _last_payment(state: ViewState) -> Line:
    """The last thing in this turn that cost or earned money."""
    for event in reversed(state.scene.latest):
        if (sentence := state.ruleset.describe(state.view, event)) and sentence.change:
            return sentence_line(state.view, sentence)
    return ""


def _best_layout(
    cards: Sequence[Card], area: Region, foot: int, payment: int, headed: bool, countdown: bool
) -> _Layout | None:
    """The tallest in which everything fits."""
    least = 3 if area.height >= _MIN_FOR_CARDS else 0
    for layout in _HEADED_LAYOUTS if headed else _LAYOUTS:
        heights = (len(_lines(card, cards, area.width, layout.tall)) + 1 for card in cards)
        gaps = layout.gap * (3 if layout.dice else 2) + (layout.apart or countdown)
        needed = layout.dice + max(heights, default=least) + layout.payment * payment + foot + gaps
        if needed <= area.height and (area.height >= _LARGE - 2 or layout.dice < 5):
            return layout
    return None


def _emblem(canvas: Canvas, area: Region, state: ViewState, ascii_only: bool) -> None:
    for lines in (state.presenter.emblem, () if ascii_only else _WORDMARK, _PLAIN_WORDMARK):
        if 0 < len(lines) <= area.height and max(map(cells, lines)) <= area.width:
            for y, line in enumerate(lines, area.y + (area.height - len(lines) + 1) // 2):
                canvas.centre(area, y, Span(line, f"{state.presenter.centre_colour}-ink"))
            return


def _card_width(cards: Sequence[Card], width: int) -> tuple[int, int]:
    """Each card's width, and the padding inside it."""
    each = min(_MAX_CARD_WIDTH, (width - 1) // len(cards) - 1)
    if len(cards) > 1 and each < 14:
        return (width + 1) // len(cards) - 1, 0
    return each, 2 if each >= 37 else 1


def _lines(card: Card, cards: Sequence[Card], width: int, tall: bool) -> list[Row | list[Span]]:
    each, padding = _card_width(cards, width)
    lines: list[Row | list[Span]] = []
    for row in card.tall_rows if tall and card.tall_rows else card.rows:
        lines += [row] if isinstance(row, Row) else wrap(row, each - 2 * padding)
    return lines


def _cards(canvas: Canvas, area: Region, cards: Sequence[Card], tall: bool) -> None:
    width, padding = _card_width(cards, area.width)
    bodies = [_lines(card, cards, area.width, tall) for card in cards]
    height = min(area.height, max(map(len, bodies)) + 1)
    x = area.x + (area.width - len(cards) * (width + 1) + 1) // 2
    y = area.y + (area.height - height + 1) // 2
    for card, body in zip(cards, bodies, strict=True) if height else ():
        inside = Region(x + padding, y, width - 2 * padding, height)
        canvas.fill(Region(x, y, width, height), "card", "card-ink")
        canvas.fill(Region(x, y, width, 1), card.colour, "")
        canvas.centre(inside, y, [span._replace(bold=True) for span in spans(card.title)])
        if area.height > height + 3:
            canvas.half_line(x, y + height, width, "card", upper=True)
        for row, line in enumerate(body[: height - 1], y + 1):
            if isinstance(line, Row):
                canvas.justify(inside, row, line)
            else:
                canvas.centre(inside, row, line)
        x += width + 1
