"""The classic game's own pages of statistics."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from passgo.engine.classic.events import Bought, Built, Paid, Rolled, Sold, ThrewForRent
from passgo.engine.classic.state import State
from passgo.engine.events import Jailed
from passgo.engine.sentences import counted
from passgo.tui.dialogs.statistics.charts import Bar, paint_bars, paint_nothing
from passgo.tui.dialogs.statistics.dice import dice_page
from passgo.tui.dialogs.statistics.landings import landings_page, moves
from passgo.tui.dialogs.statistics.page import WIDE, Facts, Page
from passgo.tui.rulesets.classic.colours import set_colour
from passgo.tui.theme.palette import seat_colour
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.sheet import rule, wrapped, write_lines, write_right
from passgo.tui.widgets.text import Line, Span, badge, bold, cells, muted, player_name, spans

_INCOME, _OUTGOINGS = ("Salary", "Rent in"), ("Rent out", "Deeds", "Houses", "Taxes")
_COLUMN = 9


def rents_by_deed(facts: Facts[State]) -> dict[int, list[Paid]]:
    """Each rent paid on each deed, the deed that earned most first."""
    rents: dict[int, list[Paid]] = defaultdict(list)
    for paid in facts.of(Paid):
        if paid.reason == "rent" and paid.square is not None and paid.payee is not None:
            rents[paid.square] += [paid] * facts.covers(paid.payee)
    earning = [(square, paid) for square, paid in rents.items() if paid]
    return dict(sorted(earning, key=lambda deed: -sum(paid.amount for paid in deed[1])))


def cash_flows(facts: Facts[State]) -> Counter[tuple[int | None, str]]:
    """What each seat has received or spent under each heading."""
    flows: Counter[tuple[int | None, str]] = Counter()
    for event in facts.standing:
        match event:
            case Paid(payer, payee, amount, "rent"):
                flows[payer, "Rent out"] += amount
                flows[payee, "Rent in"] += amount
            case Paid(_, payee, amount, "salary" | "go_bonus"):
                flows[payee, "Salary"] += amount
            case Paid(payer, _, amount, "tax"):
                flows[payer, "Taxes"] += amount
            case Bought(seat, _, price):
                flows[seat, "Deeds"] += price
            case Built(seat, _, _, cost):
                flows[seat, "Houses"] += cost
            case Sold(seat, _, _, proceeds):
                flows[seat, "Houses"] -= proceeds
    return flows


def _paint_rents(canvas: Canvas, facts: Facts[State]) -> None:
    edition, bars = facts.view.edition, []
    for square, rents in rents_by_deed(facts).items():
        owner = rents[-1].payee  # at the end every deed is the winner's, whoever earned by it
        label = [
            "   " if owner is None else badge(facts.tokens[owner], owner),
            f" {edition.squares[square].name}",
        ]
        total, times = sum(paid.amount for paid in rents), muted(counted(len(rents), "rent"))
        bars.append(
            Bar(label, total, bold(edition.money(total)), set_colour(edition, square), times)
        )
    if not bars:
        paint_nothing(canvas, "No rent has been collected yet.")
    paint_bars(canvas, canvas.area, bars)


def _money_tables(facts: Facts[State], width: int) -> tuple[list[tuple[str, ...]], int]:
    """The headings, in as many tables as it takes to show them all, and a column's width."""
    headings, money = (*_INCOME, *_OUTGOINGS), facts.view.edition.money
    widest = max((cells(money(amount)) for amount in cash_flows(facts).values()), default=0)
    pitch = max(_COLUMN, widest + 1, (width - 22) // len(headings))
    names = max(cells(facts.player(seat)) for seat in range(len(facts.view.players)))
    abreast = max(1, (width - names) // pitch)
    return [headings[at : at + abreast] for at in range(0, len(headings), abreast)], pitch


def _record_lines(facts: Facts[State], width: int) -> list[list[Span]]:
    heading = "{:16}" if width >= WIDE else "{}: "
    lines = [[muted(heading.format(title)), *spans(record)] for title, record in _records(facts)]
    return wrapped(lines, width)


def _money_rows(facts: Facts[State], width: int) -> int:
    tables, _ = _money_tables(facts, width)
    return len(tables) * (len(facts.view.players) + 2) + len(_record_lines(facts, width))


def _paint_money(canvas: Canvas, facts: Facts[State]) -> None:
    flows, money = cash_flows(facts), facts.view.edition.money
    tables, pitch = _money_tables(facts, canvas.width)
    seats, y = range(len(facts.view.players)), 0
    names = canvas.width - pitch * len(tables[0])
    for headings in tables:
        for seat in seats:
            canvas.write(0, y + 1 + seat, facts.player(seat))
        for column, heading in enumerate(headings, 1):
            right, most = names + column * pitch, max(flows[seat, heading] for seat in seats)
            write_right(canvas, right, y, muted(heading))
            for seat in seats:
                amount = flows[seat, heading]
                colour = "muted" if not amount else "gain" if heading in _INCOME else ""
                figure = Span(money(amount), colour, bold=0 < amount == most)
                write_right(canvas, right, y + 1 + seat, figure)
        y += len(seats) + 2
        rule(canvas, y - 1)
    records = _record_lines(facts, canvas.width)
    write_lines(canvas, records, y)
    y += len(records)
    if canvas.height - y >= len(seats) + 2:
        earned = sorted(((flows[seat, "Rent in"], seat) for seat in seats), reverse=True)
        bars = [
            Bar(facts.player(seat), rent, money(rent), seat_colour(seat)) for rent, seat in earned
        ]
        canvas.write(0, y + 1, muted("Rent collected"))
        paint_bars(canvas, canvas.area.shrink((y + 2, 0, 0, 0)), bars)


def _records(facts: Facts[State]) -> Iterator[tuple[str, Line]]:
    view, money = facts.view, facts.view.edition.money
    rents = [paid for paid in facts.of(Paid) if paid.reason == "rent"]
    match max(rents, key=lambda paid: paid.amount, default=None):
        case Paid(int(payer), _, amount, _, int(square)):
            place = view.edition.squares[square].name
            yield "Highest rent", [player_name(view, payer), f" paid {money(amount)} on {place}"]
    if lots := [bought for bought in facts.of(Bought) if bought.at_auction]:
        lot = max(lots, key=lambda bought: bought.price)
        place = view.edition.squares[lot.square].name
        yield "Highest bid", [player_name(view, lot.seat), f" paid {money(lot.price)} for {place}"]
    for seat, times in Counter(jailed.seat for jailed in facts.of(Jailed)).most_common(1):
        yield "Most jailed", [player_name(view, seat), f", {counted(times, 'time')}"]


def _landings(facts: Facts[State]) -> list[tuple[int, int]]:
    return [*moves(facts), *((jailed.seat, facts.view.edition.jail) for jailed in facts.of(Jailed))]


def _throws(facts: Facts[State]) -> list[tuple[int, tuple[int, int]]]:
    return [(e.seat, e.dice) for e in facts.events if isinstance(e, Rolled | ThrewForRent)]


PAGES = (
    Page("Rent", _paint_rents, lambda facts, _: len(rents_by_deed(facts)), by_player=True),
    Page("Money", _paint_money, _money_rows),
    landings_page(_landings),
    dice_page(_throws),
)
