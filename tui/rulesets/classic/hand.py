"""A player's deeds by set, in as much detail as the pane has room for."""

from collections.abc import Iterator, Sequence

from passgo.engine.classic.edition import HOTEL
from passgo.engine.classic.state import State
from passgo.engine.sentences import counted
from passgo.tui.rulesets.classic.colours import set_colour
from passgo.tui.rulesets.classic.tiles import building_marks, rent_now
from passgo.tui.widgets.text import Row, Span, bold, cells, fitting, muted, player_name

Held = Sequence[int]  # a player's deeds of one set


def hand_rows(view: State, seat: int, width: int, height: int) -> list[Row]:
    """A row a deed; failing that a row a set; failing that, sets side by side."""
    if view.players[seat].out:
        return [Row(muted("Out of the game"))]
    owned = (
        [at for at in deeds if view.owners[at] == seat] for deeds in view.edition.sets.values()
    )
    sets = [held for held in owned if held]
    extras = list(_cards_and_loans(view, seat))
    room = height - len(extras)
    if not sets:
        rows = [Row(muted("No deeds yet"))]
    elif sum(map(len, sets)) <= room:
        rows = [_deed(view, held, at, width) for held in sets for at in held]
    elif len(sets) <= room:
        rows = [_set(view, held, width) for held in sets]
    else:
        across = max(2, width // 11)
        summaries = [_set_summary(view, held, width // across) for held in sets]
        rows = [
            Row([span for summary in summaries[start : start + across] for span in summary][:-1])
            for start in range(0, len(summaries), across)
        ]
    return rows + extras


def _deed(view: State, held: Held, at: int, width: int) -> Row:
    square, marks = view.edition.squares[at], building_marks(view, at)
    wide = width >= 30
    if view.buildings[at]:
        state = bold(fitting(5 if wide else 2, *marks[1:] if len(marks) > 2 else marks), "gain")
    else:
        state = _progress(view, held) if at == held[0] else Span("")
    rent_width = 9 if width >= 40 else 7 if wide else 5
    rent = fitting(rent_width, *rent_now(view, at))
    rent = " " * (rent_width + 1 - cells(rent)) + rent
    name = (
        fitting(width - 3 - cells(state) - cells(rent), square.name, square.short) or square.label
    )
    faded = "muted" if view.mortgaged[at] else ""
    return Row([_swatch(view, at), Span(name, faded)], [state, Span(rent, faded)])


def _set(view: State, held: Held, width: int) -> Row:
    """The deeds by the longest names that let them share a row."""
    for form in ("short", "label", "code"):
        line = [_swatch(view, held[0])]
        for at in held:
            mortgaged, mark = view.mortgaged[at], "".join(building_marks(view, at)[-1:])
            line += [
                Span(getattr(view.edition.squares[at], form), "muted" if mortgaged else ""),
                bold(mark and " " * (form != "code") + mark, "loss" if mortgaged else "gain"),
                Span(" " if form == "code" else "  "),
            ]
        if cells(line[:-1]) + 4 <= width:
            break
    return Row(line[:-1], _progress(view, held))


def _set_summary(view: State, held: Held, width: int) -> list[Span]:
    most = max(view.buildings[at] for at in held)
    state = bold("H" if most == HOTEL else f"{most}▲", "gain") if most else _progress(view, held)
    code = view.edition.squares[held[0]].code
    summary = [_swatch(view, held[0]), Span(code + " " * (4 - cells(code))), state]
    return [*summary, Span(" " * (width - cells(summary)))]


def _swatch(view: State, at: int) -> Span:
    return Span("█ ", set_colour(view.edition, at))


def _progress(view: State, held: Held) -> Span:
    whole = len(view.edition.set_of[held[0]])
    text = f"{len(held)}/{whole}"
    return bold(text, "gain") if len(held) == whole else muted(text)


def _cards_and_loans(view: State, seat: int) -> Iterator[Row]:
    player, edition = view.players[seat], view.edition
    if player.jail_cards:
        yield Row([Span("✦ ", "gold"), counted(len(player.jail_cards), "jail-free card")])
    if player.loan:
        yield Row("Bank loan", Span(edition.money(-player.loan), "loss"))
    for loan in view.loans:
        when = f" in {loan.turns}" if loan.turns else " now"
        if loan.debtor == seat:
            owed = [Span(edition.money(loan.amount), "loss"), muted(when)]
            yield Row(["Owes ", player_name(view, loan.creditor)], owed)
        elif loan.creditor == seat:
            due = [Span(edition.money(loan.amount), "gain"), muted(when)]
            yield Row([player_name(view, loan.debtor), " owes"], due)
    for grant in view.immunities:
        if grant.seat == seat:
            yield Row(f"Free on {edition.squares[grant.square].short}", f"×{grant.landings}")
