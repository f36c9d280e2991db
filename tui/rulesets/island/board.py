"""The island's squares: as tiles of the ring, and as cards when inspected."""

from passgo.engine.island import queries
from passgo.engine.island.edition import GO, Kind
from passgo.engine.island.state import IslandState
from passgo.engine.island.wording import decoration_name, finds, square_effect, value_range
from passgo.engine.sentences import counted
from passgo.tui.board.presenter import Card, Landing, Tile
from passgo.tui.rulesets.island import pieces
from passgo.tui.rulesets.island.homes import picture_lines
from passgo.tui.widgets.text import Line, Row, Span, bold

_ICONS = {"chance": "?", "dodo": "✈", "miles": "✦"}
_COLOURS = {"chance": pieces.CHANCE, "dodo": pieces.DODO, "miles": pieces.MILES, "go": pieces.SHOP}
_CORNERS = {"go": ("◀ shop",), "jail": ("visiting",)}
# Every line of a picture is as wide as the others, since each is centred by itself.
_PICTURES: dict[Kind, tuple[str, ...]] = {
    "fruit": ("   _\\/_   ", "  (    )  ", "   `--'   "),
    "fish": ("         o ", "><(((('> . ", " ~  ~   ~  "),
    "bug": ("  \\_  _/  ", " -(o||o)- ", "  /`--'\\  "),
    "fossil": (" _      _ ", "(_'----'_)", "(_.----._)"),
}
_PLANE = ("    __|__    ", "--o--(_)--o--", "")


def tiles(view: IslandState) -> list[Tile]:
    return [_tile(view, at) for at in range(len(view.edition.squares))]


def square_card(view: IslandState, seat: int, at: int) -> Card:
    square = view.edition.squares[at]
    odds: list[Row | Line] = [
        *_odds(view, seat, at),
        *[Span(square.note, "card-muted")] * bool(square.note),
    ]
    if square.yields:
        rows = [*_island_rows(view, seat, at, square.yields), *odds]
        picture = [Span(line, "card-muted") for line in _PICTURES[square.yields]]
        return Card(square.name, pieces.side_colour(view.edition, at), rows, [*picture, "", *rows])
    rows = [square_effect(view, at), *(_shop_rows(view, seat) if at == GO else ()), *odds]
    picture = [Span(line, "card-muted") for line in _PLANE if square.kind == "dodo"]
    title, keeper = square.name, view.edition.keeper
    if at == GO and keeper.name:
        title += f": {keeper.name}'s shop"
        picture = [Span(line) for line in picture_lines(keeper.picture) if keeper.picture]
    return Card(title, _COLOURS.get(square.kind, "plain-set"), rows, ["", *picture, *rows, ""])


def _tile(view: IslandState, at: int) -> Tile:
    square = view.edition.squares[at]
    names = (square.name, square.short, square.label, square.code)
    if not square.yields:
        values = ("◀ finish",) if at == GO and view.last_lap else _CORNERS.get(square.kind, ())
        return Tile(names, values=values, icon=_ICONS.get(square.kind, ""))
    glyph, height = pieces.GLYPHS[square.yields], len(view.piles[at])
    colour, marks = pieces.side_colour(view.edition, at), (pieces.kind_label(square.yields), glyph)
    return Tile(names, colour, marks, view.markers[at], (f"×{height}",), faded=not height)


def landings(view: IslandState, seat: int) -> dict[int, Landing]:
    """The chips that each island in reach would give."""
    found = {}
    for at in queries.next_roll(view, seat):
        if kind := view.edition.squares[at].yields:
            chips = queries.haul(view, seat, at)[0]
            found[at] = Landing((f"+{chips}{pieces.GLYPHS[kind]}",), "gain" if chips else "loss")
    return found


def _island_rows(view: IslandState, seat: int, at: int, kind: Kind) -> list[Row | Line]:
    discoverer = view.markers[at]
    mine, share = queries.haul(view, seat, at)
    rows: list[Row | Line] = [
        Row(bold(pieces.kind_label(kind)), f"{finds(view.edition, at, len(view.piles[at]))} left"),
        Row("Each is worth", value_range(view.edition, at)),
        Row(
            "Discoverer",
            "nobody yet" if discoverer is None else bold(view.players[discoverer].name),
        ),
    ]
    if at != view.players[seat].at:
        gain = bold(counted(mine, "chip"), "card-gain" if mine else "card-loss")
        rows.append(Row(f"{view.players[seat].name} would take", gain))
        if share:
            rows.append(Row("and the discoverer", counted(share, "chip")))
    return rows


def _shop_rows(view: IslandState, seat: int) -> list[Row]:
    return [
        Row(decoration_name(card), f"{card.miles} Miles, {queries.price(view, seat, card):>2}b")
        for card in view.shop
        if card
    ]


def _odds(view: IslandState, seat: int, at: int) -> list[Row]:
    if at == view.players[seat].at or view.decision == "fly":
        return []
    chance = queries.next_roll(view, seat).get(at, 0)
    label = Span(f"{view.players[seat].name}'s next roll", "card-muted")
    return [Row(label, Span(f"{chance:.0%}", "card-muted"))]
