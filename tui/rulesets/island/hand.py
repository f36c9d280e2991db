"""A player's hand: their Skill, Decorations, chips and Miles cards."""

from collections.abc import Sequence

from passgo.engine.island import queries, wording
from passgo.engine.island.edition import KINDS, MOST_DECORATIONS, IslandEdition, Kind, Task
from passgo.engine.island.state import Chip, HeldCard, HiddenTask, IslandState
from passgo.engine.sentences import counted
from passgo.tui.rulesets.island import pieces
from passgo.tui.widgets.text import Row, Span, bold, cells, fitting, muted


def hand_rows(view: IslandState, seat: int, width: int, height: int) -> list[Row]:
    """The most detailed form that fits."""
    player = view.players[seat]
    if player.out:
        return [Row(muted("Resigned"))]
    held = queries.by_kind(view.edition, player.chips)
    head = [_heading(view, seat, width)]
    chips = [_kind_row(view.edition, kind, chips, width) for kind, chips in held.items()]
    cards = [_card_row(view, seat, card, width) for card in player.cards]
    islands = counted(len(queries.islands_of(view, seat)), "island")
    markers = [Row(muted(islands), muted(counted(queries.markers_left(view, seat), "marker")))]
    owned = [
        Row([Span("✿ ", "gold"), wording.decoration_name(each)], str(each.miles))
        for each in player.decorations
    ]
    forms = (
        _spaced(head + markers, chips, cards, owned),
        _spaced(head + markers, chips, cards),
        head + chips + cards,
    )
    fewest = head + [row for row, some in zip(chips, held.values(), strict=True) if some] + cards
    return next((form for form in forms if len(form) <= height), fewest)


def _spaced(*groups: list[Row]) -> list[Row]:
    return [row for group in groups if group for row in (Row(), *group)][1:]


def _heading(view: IslandState, seat: int, width: int) -> Row:
    player = view.players[seat]
    owned = len(player.decorations)
    track = [Span("✿" * owned, "gold"), muted(f"{'·' * (MOST_DECORATIONS - owned)} ")]
    track.append(Span(f"{owned}/{MOST_DECORATIONS}"))
    if not player.skill:
        return Row(muted("No Skill"), track)
    name = view.edition.name_of(player.skill)
    brief = fitting(
        width - cells(track) - len(name) - 2, f" {wording.skill_brief(view.edition, player.skill)}"
    )
    return Row([bold(name), muted(brief)], track)


def _kind_row(edition: IslandEdition, kind: Kind, chips: Sequence[Chip], width: int) -> Row:
    label = f"{pieces.kind_label(kind):<9}"
    if not chips:
        return Row(muted(label))
    worth = f"{queries.total(chips)}b" if queries.face_up(chips) else ""
    room = width - len(label) - len(worth) - 1
    for shape, gap in ((" {} ", " "), ("{}", " "), ("{}", "")):
        drawn = [
            part for chip in chips for part in (pieces.chip_span(edition, chip, shape), Span(gap))
        ]
        if cells(drawn[:-1]) <= room and (gap or all(chip.value < 10 for chip in chips)):
            return Row([label, *drawn[:-1]], bold(worth))
    return Row(f"{label}{counted(len(chips), 'chip')}", bold(worth))


def _card_row(view: IslandState, seat: int, card: HeldCard, width: int) -> Row:
    right = [pieces.progress_span(view, seat, card), Span(" "), pieces.stake_span(card)]
    if isinstance(card, HiddenTask):
        return Row(muted("✦ secret task"), right)
    if isinstance(card, Task):
        brief = (f"{n}{pieces.GLYPHS[kind]}" for kind in KINDS if (n := card.chips.get(kind)))
        costs = [wording.kinds_list(card.chips), " ".join(brief)]
    else:
        costs = [f"pay {wording.bells(card.bells)}", f"pay {card.bells}b"]
    named = f"{wording.card_name(card)}: {costs[0]}"
    return Row(f"✦ {fitting(width - cells(right) - 3, named, *costs) or costs[-1]}", right)
