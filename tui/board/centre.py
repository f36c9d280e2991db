"""The middle of the board: dice, cards, a question and its buttons."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual.geometry import Region

from passgo.tui.board.dice import draw_dice
from passgo.tui.board.presenter import Card, Die
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.text import Line, Row, Span, cells, clip, spans, wrap

PLAIN_WORDMARK = ("P A S S   G O",)
WORDMARK = (
    "╭─╮ ╭─╮ ╭─╮ ╭─╮   ╭─╮ ╭─╮",
    "├─╯ ├─┤ ╰─╮ ╰─╮   │╶╮ │ │",
    "╵   ╵ ╵ ╰─╯ ╰─╯   ╰─╯ ╰─╯",
)
_WIDEST_CARD, _WIDEST_TEXT, _TALLEST_STAGE = 38, 72, 34
_LARGE = 26  # lines from which a felt has large dice


class Button(NamedTuple):
    face: Line
    press: Callable[[], object]


@dataclass(frozen=True)
class BoardCentre:
    colour: str
    emblems: Sequence[Sequence[str]]  # the first that fits is printed where there is no card
    dice: Sequence[Die] = ()
    cards: Sequence[Card] = ()
    news: Line = ""  # what has just happened: the first thing to go when room is short
    question: Line = ""
    buttons: Sequence[Button] = ()
    remark: Line = ""  # a hint, or why something was refused
    banners: Sequence[Button] = ()  # offers that wait
    heading: Line = ""  # takes the dice's place


class _Plan(NamedTuple):
    dice: int  # their height
    tall: bool  # whether cards show their `tall_rows`
    gap: int  # lines around the dice and the cards
    news: bool
    apart: bool = True  # whether a line parts the question from its buttons


# The most generous first.
_PLANS = (
    _Plan(5, tall=True, gap=2, news=True),
    _Plan(5, tall=True, gap=1, news=True),
    _Plan(5, tall=False, gap=1, news=True),
    _Plan(3, tall=True, gap=1, news=True),
    _Plan(3, tall=False, gap=1, news=True),
    _Plan(3, tall=False, gap=1, news=True, apart=False),
    _Plan(3, tall=False, gap=1, news=False),
    _Plan(1, tall=False, gap=1, news=True),
    _Plan(1, tall=False, gap=1, news=False, apart=False),
    _Plan(0, tall=False, gap=1, news=False, apart=False),
    _Plan(0, tall=False, gap=0, news=False, apart=False),
)
_HEADED_PLANS = tuple(plan._replace(dice=min(plan.dice, 1), news=False) for plan in _PLANS)


def draw_felt(canvas: Canvas, area: Region, felt: BoardCentre) -> None:
    """Dice keep to the top and buttons to the foot, so that neither jumps between turns."""
    canvas.fill(area, felt.colour)
    margin = max(0, area.height - _TALLEST_STAGE) // 2
    stage = area.shrink((margin + (bool(felt.banners) and not margin), 0, margin, 0))
    large = area.height >= _LARGE
    width = min(_WIDEST_TEXT, area.width - 2)
    news, question, remark = (
        wrap(line, width) if cells(line) else [] for line in (felt.news, felt.question, felt.remark)
    )
    tight = _flow(felt.buttons, width) or [[]]
    airy = [row for group in tight for row in (group, [])][:-1]
    for buttons in (airy, tight):  # rows of buttons run together unless a line parts them
        plan = _plan(felt, stage, len(question) + len(remark) + len(buttons), len(news), large)
        if plan.dice:
            break
    words = [*(news if plan.news else ()), *question, *remark]

    foot = stage.bottom - (1 + large) - len(buttons)
    y = max(area.y, foot - plan.apart - len(words))
    top = stage.y + (plan.gap if plan.dice else 0) + plan.dice
    if felt.heading and plan.dice:
        canvas.centre(area, top - 1, felt.heading)
    elif felt.dice and plan.dice:
        draw_dice(canvas, Region(area.x, top - plan.dice, area.width, plan.dice), felt.dice)
    middle = Region(area.x, top, area.width, max(0, y - top))
    if felt.cards:
        _cards(canvas, middle, felt.cards, plan.tall)
    else:
        _emblem(canvas, middle, felt)
    for row, line in zip(range(y, foot), words, strict=False):
        canvas.centre(area, row, line)
    for row, group in enumerate(buttons, foot):
        _buttons(canvas, area, row, group)
    if felt.banners:
        canvas.fill(Region(area.x, area.y, area.width, 1), "gain")
        _buttons(canvas, area, area.y, felt.banners)


def _plan(felt: BoardCentre, stage: Region, foot: int, news: int, large: bool) -> _Plan:
    cards = felt.cards
    for plan in _HEADED_PLANS if felt.heading else _PLANS:
        middle = max((len(_lines(c, cards, stage.width, plan.tall)) + 1 for c in cards), default=3)
        gaps = plan.gap * (3 if plan.dice else 2) + plan.apart + 1 + large
        needed = plan.dice + middle + plan.news * news + foot + gaps
        if needed <= stage.height and (large or plan.dice < 5):
            break
    return plan


def _emblem(canvas: Canvas, area: Region, felt: BoardCentre) -> None:
    for lines in felt.emblems:
        if 0 < len(lines) <= area.height and max(map(cells, lines)) <= area.width:
            for y, line in enumerate(lines, area.y + (area.height - len(lines) + 1) // 2):
                canvas.centre(area, y, Span(line, f"{felt.colour}-ink"))
            return


def _flow(buttons: Sequence[Button], width: int) -> list[list[Button]]:
    """The buttons in as few rows as will hold them, and those of like length."""
    rows = _fill_rows(buttons, width)
    while rows[1:] and width > 1 and len(even := _fill_rows(buttons, width - 1)) == len(rows):
        rows, width = even, width - 1
    return rows


def _fill_rows(buttons: Sequence[Button], width: int) -> list[list[Button]]:
    rows: list[list[Button]] = []
    for button in buttons:
        if rows and _span(rows[-1]) + 1 + cells(button.face) <= width:
            rows[-1].append(button)
        else:
            rows.append([button])
    return rows


def _span(buttons: Sequence[Button]) -> int:
    return sum(cells(button.face) + 1 for button in buttons) - 1


def _buttons(canvas: Canvas, area: Region, y: int, buttons: Sequence[Button]) -> None:
    gap = 2 if _span(buttons) + len(buttons) < area.width - 2 else 1
    x = area.x + max(0, area.width - _span(buttons) - (gap - 1) * (len(buttons) - 1)) // 2
    for face, press in buttons:
        end = canvas.write(x, y, clip(face, area.right - x))
        canvas.on_click(Region(x, y, end - x, 1), press)
        x = end + gap


def _card_width(cards: Sequence[Card], width: int) -> tuple[int, int]:
    """Each card's width, and the padding inside it."""
    each = min(_WIDEST_CARD, (width - 1) // len(cards) - 1)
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
