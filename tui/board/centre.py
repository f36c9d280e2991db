"""The centre of the board: dice, cards, a question and its buttons."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from passgo.tui.board.dice import draw_dice
from passgo.tui.board.presenter import Card
from passgo.tui.board.view_state import CentreButton, ViewState
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.text import Line, Row, Span, cells, clip, sentence_line, spans, wrap

_PLAIN_WORDMARK = ("P A S S   G O",)
_WORDMARK = (
    "╭─╮ ╭─╮ ╭─╮ ╭─╮   ╭─╮ ╭─╮",
    "├─╯ ├─┤ ╰─╮ ╰─╮   │╶╮ │ │",
    "╵   ╵ ╵ ╰─╯ ╰─╯   ╰─╯ ╰─╯",
)
_MAX_CARD_WIDTH, _MAX_TEXT_WIDTH, _MAX_HEIGHT = 38, 72, 34
_LARGE = 26  # lines from which the centre has large dice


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
    _Layout(0, tall=False, gap=1, payment=False, apart=False),
    _Layout(0, tall=False, gap=0, payment=False, apart=False),
)
_HEADED_LAYOUTS = tuple(
    layout._replace(dice=min(layout.dice, 1), payment=False) for layout in _LAYOUTS
)


def draw_centre(canvas: Canvas, area: Region, state: ViewState, *, ascii_only: bool) -> None:
    """Dice keep to the top and buttons to the foot, so that neither jumps between turns."""
    heading, dice = state.prompt.heading, state.scene.dice
    cards = _shown_cards(state, wide=area.width >= 72)
    canvas.fill(area, state.presenter.centre_colour)
    margin = max(0, area.height - _MAX_HEIGHT) // 2
    content = area.shrink((margin + (bool(state.banners) and not margin), 0, margin, 0))
    large = area.height >= _LARGE
    width = min(_MAX_TEXT_WIDTH, area.width - 2)
    payment, question, remark = (
        wrap(line, width) if cells(line) else []
        for line in (_last_payment(state), state.prompt.question, state.remark)
    )
    tight = _balanced_rows(state.buttons, width) or [[]]
    spaced = [row for group in tight for row in (group, [])][:-1]
    for buttons in (spaced, tight):  # rows of buttons run together unless a line parts them
        taken = len(question) + len(remark) + len(buttons)
        layout = _best_layout(cards, content, taken, len(payment), large, bool(heading))
        if layout.dice:
            break
    words = [*(payment if layout.payment else ()), *question, *remark]

    foot = content.bottom - (1 + large) - len(buttons)
    y = max(area.y, foot - layout.apart - len(words))
    top = content.y + (layout.gap if layout.dice else 0) + layout.dice
    if heading and layout.dice:
        canvas.centre(area, top - 1, heading)
    elif dice and layout.dice:
        draw_dice(canvas, Region(area.x, top - layout.dice, area.width, layout.dice), dice)
    middle = Region(area.x, top, area.width, max(0, y - top))
    if cards:
        _cards(canvas, middle, cards, layout.tall)
    else:
        _emblem(canvas, middle, state, ascii_only)
    for row, line in zip(range(y, foot), words, strict=False):
        canvas.centre(area, row, line)
    for row, group in enumerate(buttons, foot):
        _buttons(canvas, area, row, group)
    if state.banners:
        canvas.fill(Region(area.x, area.y, area.width, 1), "gain")
        _buttons(canvas, area, area.y, state.banners)


def _shown_cards(state: ViewState, *, wide: bool) -> Sequence[Card]:
    scene, view = state.scene, state.view
    if state.selected is not None:
        return [state.presenter.square_card(view, state.viewer, state.selected)]
    drawn = [scene.card] if scene.card else []
    if cards := state.prompt.cards:
        return [*drawn, *cards] if wide and len(cards) == 1 else cards
    if drawn or scene.landed is None or view.over:
        return drawn
    return [state.presenter.square_card(view, view.turn, scene.landed)]


def _last_payment(state: ViewState) -> Line:
    """The last thing in this turn that cost or earned money."""
    for event in reversed(state.scene.latest):
        if (sentence := state.ruleset.describe(state.view, event)) and sentence.change:
            return sentence_line(state.view, sentence, short=True)
    return ""


def _best_layout(
    cards: Sequence[Card], content: Region, foot: int, payment: int, large: bool, headed: bool
) -> _Layout:
    for layout in _HEADED_LAYOUTS if headed else _LAYOUTS:
        middle = max(
            (len(_lines(c, cards, content.width, layout.tall)) + 1 for c in cards), default=3
        )
        gaps = layout.gap * (3 if layout.dice else 2) + layout.apart + 1 + large
        needed = layout.dice + middle + layout.payment * payment + foot + gaps
        if needed <= content.height and (large or layout.dice < 5):
            break
    return layout


def _emblem(canvas: Canvas, area: Region, state: ViewState, ascii_only: bool) -> None:
    for lines in (state.presenter.emblem, () if ascii_only else _WORDMARK, _PLAIN_WORDMARK):
        if 0 < len(lines) <= area.height and max(map(cells, lines)) <= area.width:
            for y, line in enumerate(lines, area.y + (area.height - len(lines) + 1) // 2):
                canvas.centre(area, y, Span(line, f"{state.presenter.centre_colour}-ink"))
            return


def _balanced_rows(buttons: Sequence[CentreButton], width: int) -> list[list[CentreButton]]:
    """The buttons in as few rows as will hold them, and those of like length."""
    rows = _fill_rows(buttons, width)
    while rows[1:] and width > 1 and len(even := _fill_rows(buttons, width - 1)) == len(rows):
        rows, width = even, width - 1
    return rows


def _fill_rows(buttons: Sequence[CentreButton], width: int) -> list[list[CentreButton]]:
    rows: list[list[CentreButton]] = []
    for button in buttons:
        if rows and _row_width(rows[-1]) + 1 + cells(button.label) <= width:
            rows[-1].append(button)
        else:
            rows.append([button])
    return rows


def _row_width(buttons: Sequence[CentreButton]) -> int:
    return sum(cells(button.label) + 1 for button in buttons) - 1


def _buttons(canvas: Canvas, area: Region, y: int, buttons: Sequence[CentreButton]) -> None:
    gap = 2 if _row_width(buttons) + len(buttons) < area.width - 2 else 1
    x = area.x + max(0, area.width - _row_width(buttons) - (gap - 1) * (len(buttons) - 1)) // 2
    for label, press in buttons:
        end = canvas.write(x, y, clip(label, area.right - x))
        canvas.on_click(Region(x, y, end - x, 1), press)
        x = end + gap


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
