"""The cards in the board's centre: the shop's, the Skills, a sale, a debt, and those drawn."""

from passgo.engine.island import queries, wording
from passgo.engine.island.edition import SKILLS, ChanceCard, Decoration, Penalty
from passgo.engine.island.state import HeldCard, HiddenTask, IslandState
from passgo.engine.sentences import counted
from passgo.tui.board.presenter import Card
from passgo.tui.rulesets.island import pieces
from passgo.tui.rulesets.island.homes import decoration_picture
from passgo.tui.widgets.text import Line, Row, Span, bold

_MOST_ROWS = 5


def shop_cards(view: IslandState, seat: int) -> list[Card]:
    return [_for_sale(view, seat, decoration) for decoration in view.shop]


def skills_card(view: IslandState) -> Card:
    holders = {player.skill: player.name for player in view.players}
    rows: list[Row | Line] = []
    tall: list[Row | Line] = []
    for skill in SKILLS:
        title = view.edition.name_of(skill)
        name = Span(title, "card-muted") if skill in holders else bold(title)
        taken = Span("taken", "card-muted") if skill in holders else None
        rows.append(Row(name, taken or wording.skill_brief(view.edition, skill)))
        effect = Span(wording.skill_effect(view.edition, skill), "card-muted")
        tall += [Row(name, Span(holders.get(skill, ""), "card-muted")), Row(["  ", effect])]
    return Card("Skills", pieces.MILES, rows, tall)


def sale_card(seen: IslandState, seat: int) -> Card:
    """Each kind that the Cranny die lets the player sell."""
    rows: list[Row | Line] = []
    for kind, chips in queries.saleable(seen, seat).items():
        worth = f"{queries.total(chips)}b" if queries.face_up(chips) else "?"
        held = wording.chips_list(seen.edition, chips)
        needed = len(queries.spare_chips(seen, seat, chips)) < len(chips)
        note = Span(" for a task" if needed else "", "card-loss")
        rows.append(Row([f"{pieces.GLYPHS[kind]} {held}", note], bold(worth)))
    if extra := queries.skill_number(seen, seat, "merchant"):
        rows.append(Row(seen.edition.name_of("merchant"), bold(f"+{extra}", "card-gain")))
    fill = pieces.FILLS[seen.cranny or "wild"]
    return Card(f"Wanted: {wording.sale_terms(seen, seat)}", fill, rows, ["", *rows, ""])


def debt_card(view: IslandState) -> Card:
    held = view.mover.bells
    short = Row("Short by", bold(wording.bells(view.debt - held), "card-loss"))
    rows = [Row("Owed", wording.bells(view.debt)), Row("In hand", wording.bells(held))]
    return Card("A bill to pay", pieces.CHANCE, [*rows, short] if held < view.debt else rows)


def unfinished_card(seen: IslandState, seat: int) -> Card:
    rows = [
        Row(
            wording.card_name(card),
            bold("ready", "card-gain") if queries.is_ready(seen, seat, card) else "",
        )
        for card in seen.players[seat].cards
    ]
    if len(rows) > _MOST_ROWS:
        rows[_MOST_ROWS - 1 :] = [Row(Span(f"and {len(rows) - _MOST_ROWS + 1} more", "card-muted"))]
    return Card(f"{seen.players[seat].name}'s Miles cards", pieces.MILES, rows)


def chance_card(view: IslandState, card: ChanceCard) -> Card:
    rows: list[Line] = [card.text, bold(wording.chance_effect(view.edition, card))]
    return Card(
        f"? {view.edition.name_of('chance')}", pieces.CHANCE, rows, ["", rows[0], "", rows[1], ""]
    )


def miles_card(card: HeldCard) -> Card:
    if isinstance(card, HiddenTask):
        rows: list[Line] = [bold("A secret task"), "Only its holder may see it."]
    else:
        terms = wording.card_terms(card)
        colour = "card-loss" if isinstance(card, Penalty) else "card-gain"
        rows = [bold(wording.card_name(card)), Span(f"{terms[0].upper()}{terms[1:]}.", colour)]
    return Card("✦ Miles", pieces.MILES, rows, ["", rows[0], "", rows[1], ""])


def keeper_line(view: IslandState) -> Line:
    """What the shop's keeper says to this customer, or else their name."""
    keeper = view.edition.keeper
    if not (keeper.name and keeper.sayings):
        return bold(f"{keeper.name}'s shop", "gold") if keeper.name else ""
    saying = keeper.sayings[(view.round + view.turn) % len(keeper.sayings)]
    return [bold(f"{keeper.name}: ", "gold"), f"“{saying}”"]


def resigned_card(view: IslandState, seat: int) -> Card:
    rows: list[Line] = [
        bold(f"{view.players[seat].name} has sailed away."),
        "Their islands are free again.",
    ]
    return Card("Farewell", "card-loss", rows, ["", *rows, ""], lasting=True, portrait=seat)


def milestone_card(before: IslandState, view: IslandState) -> Card | None:
    """For a player's first Decoration, and for the one that starts the last lap."""
    player, had = view.mover, before.players[view.turn].decorations
    if len(player.decorations) == len(had):
        return None
    latest = player.decorations[-1]
    if view.last_lap and not before.last_lap:
        title, words = "The last lap!", f"{player.name}'s home is full."
    elif not had:
        title, words = "A first Decoration!", f"{player.name} takes home the"
        words += f" {wording.decoration_name(latest)}."
    else:
        return None
    return Card(title, pieces.SHOP, [*decoration_picture(view.edition, latest), bold(words)])


def _for_sale(view: IslandState, seat: int, decoration: Decoration | None) -> Card:
    if decoration is None:
        return Card("", "plain-set", ["", "", Span("sold", "card-muted")])
    price = queries.price(view, seat, decoration)
    affordable = view.decision != "shop" or price <= view.players[seat].bells
    cost = Span(wording.bells(price), "" if affordable else "card-loss")
    miles = bold(counted(decoration.miles, "Mile"), "card-gain")
    usual = Span(f"was {decoration.cost}" if price < decoration.cost else "", "card-muted")
    rows: list[Line] = [*decoration_picture(view.edition, decoration), miles, cost]
    return Card(wording.decoration_name(decoration), pieces.SHOP, rows, [*rows, usual])
