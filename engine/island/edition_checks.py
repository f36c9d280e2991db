"""Validation of an island edition: it must be playable, and able to end."""

from collections.abc import Iterator, Sequence

from passgo.engine.edition_checks import board_problems, square_problem
from passgo.engine.island.edition import (
    GO,
    MOST_DECORATIONS,
    MOST_PLAYERS,
    PICTURE_HEIGHT,
    PICTURE_WIDTH,
    Advance,
    ChanceCard,
    GoToJail,
    IslandEdition,
    Square,
    Task,
)
from passgo.engine.rng import NUMBER_DIE
from passgo.engine.text import is_hex_colour, quoted, suggestion, width

# With fewer, every player could stop one short of the last lap.
FEWEST_DECORATIONS = MOST_PLAYERS * (MOST_DECORATIONS - 1) + 1


def edition_problems(edition: IslandEdition) -> list[str]:
    found = [
        *_board(edition),
        *_components(edition),
        *_pictures(edition),
        *chance_problems(edition, edition.chance),
    ]
    return found or list(_dead_ends(edition))


def chance_problems(edition: IslandEdition, deck: Sequence[ChanceCard]) -> Iterator[str]:
    advances = {index: card for index, card in enumerate(deck) if isinstance(card, Advance)}
    found = [
        f"chance[{index}].to: {problem}"
        for index, card in advances.items()
        if (problem := square_problem(edition, card.to))
    ]
    yield from found
    if deck and len(advances) == len(deck) and not found:
        targets = {edition.squares[edition.target(card)].kind for card in advances.values()}
        if targets == {"chance"}:
            yield "chance: Every card leads to Chance, so a turn would never end. Add another card."


def _board(edition: IslandEdition) -> Iterator[str]:
    yield from board_problems(edition)
    if not edition.squares_of("island"):
        yield 'squares: Without chips nobody can shop. Add a square of kind "island".'
    for at, square in enumerate(edition.squares):
        for problem in _square(edition, square):
            yield f"squares[{at}] ({square.name}).{problem}"


def _square(edition: IslandEdition, square: Square) -> Iterator[str]:
    if square.kind != "island":
        for key in ("yields", "side", "chips", "finds"):
            if getattr(square, key):
                yield f"{key}: Only an island has this. Remove it."
        return
    if square.yields is None:
        yield "yields: It is missing. Add fruit, fish, bug or fossil."
    if square.side not in edition.sides:
        problem = f"{quoted(square.side)} is not in sides." if square.side else "It is missing."
        yield f"side: {problem} {suggestion(square.side, edition.sides)}"


def _components(edition: IslandEdition) -> Iterator[str]:
    if len(edition.decorations) < FEWEST_DECORATIONS:
        yield (
            f"decorations: With {len(edition.decorations)}, nobody need ever reach"
            f" {MOST_DECORATIONS}. List at least {FEWEST_DECORATIONS}."
        )
    for index, decoration in enumerate(edition.decorations):
        if not decoration.cost:
            yield f"decorations[{index}].cost: 0 is too small. The least is 1."
    if len(edition.cranny_die) != len(NUMBER_DIE):
        yield f"cranny_die: It lists {len(edition.cranny_die)} faces. A die has {len(NUMBER_DIE)}."
    for name, side in edition.sides.items():
        if not side.chips:
            yield f"sides.{name}.chips: It is empty. List the values in an island's pile."
        if not is_hex_colour(side.color):
            yield f'sides.{name}.color: Write it as "#rrggbb", in hexadecimal digits.'
    for index, card in enumerate(edition.miles):
        if isinstance(card, Task) and not any(card.chips.values()):
            yield f"miles[{index}].chips: A task needs chips. Write them as in {{ fossil = 4 }}."


def _pictures(edition: IslandEdition) -> Iterator[str]:
    pictures = {f"pictures.{name}": picture for name, picture in edition.pictures.items()}
    for key, picture in (pictures | {"keeper.picture": edition.keeper.picture}).items():
        lines = picture.splitlines()
        if len(lines) > PICTURE_HEIGHT or any(width(line) > PICTURE_WIDTH for line in lines):
            yield (
                f"{key}: It is too large."
                f" Draw it in {PICTURE_HEIGHT} lines of {PICTURE_WIDTH} characters."
            )


def _dead_ends(edition: IslandEdition) -> Iterator[str]:
    """A game ends only if players can keep passing GO, and earn Bells on the way."""
    visited = _reachable(edition, GO)
    if any(GO not in _reachable(edition, at) for at in {GO, *visited}):
        yield "squares: Players could never get round to GO. Break up the squares that stop them."
    yields = {edition.kinds[at] for at in visited if at in edition.kinds}
    if not (yields and {*yields, "wild"} & set(edition.cranny_die)):
        yield "cranny_die: No chip that can be gathered could be sold. Add its kind, or a wild."


def _reachable(edition: IslandEdition, start: int) -> set[int]:
    """Where a player who starts here may ever land. Passing GO counts as landing on it."""
    size = len(edition.squares)
    found: set[int] = set()
    frontier = [start]
    while frontier:
        at = frontier.pop()
        for to in _onward(edition, at):
            shops = to >= size and edition.squares[to % size].kind != "go_to_jail"
            fresh = ({to % size, GO} if shops else {to % size}) - found
            found |= fresh
            frontier += fresh
    return found


def _onward(edition: IslandEdition, at: int) -> Iterator[int]:
    """Where a player goes next, counted on past the last square if they pass GO."""
    kind = edition.squares[at].kind
    cards = edition.chance if kind == "chance" else ()
    if kind == "go_to_jail" or any(isinstance(card, GoToJail) for card in cards):
        yield edition.jail
    for card in cards:
        if isinstance(card, Advance):
            yield at + edition.steps(at, edition.target(card))
    sent_on = cards and all(isinstance(card, Advance | GoToJail) for card in cards)
    if kind != "go_to_jail" and not sent_on:
        yield from (at + number for number in NUMBER_DIE)
