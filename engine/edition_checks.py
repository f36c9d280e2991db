"""Edition checks that all rulesets share. Each problem names its key and its fix."""

from collections.abc import Iterator

from passgo.engine.errors import BadInput
from passgo.engine.squares import NAME_FORMS
from passgo.engine.state import Edition
from passgo.engine.text import clean_name, folded, quoted, suggestion, width

FEWEST_SQUARES, MOST_SQUARES = 16, 60


def board_problems(edition: Edition) -> Iterator[str]:
    """Check that the squares can be drawn as a ring, with one start and one jail."""
    size = len(edition.squares)
    if size % 4 or not FEWEST_SQUARES <= size <= MOST_SQUARES:
        yield (
            f"squares: There are {size}. A board has {FEWEST_SQUARES} to {MOST_SQUARES},"
            " in a multiple of four: add or remove some."
        )
    yield from edition.numbers.problems()
    for index, square in enumerate(edition.squares):
        if square.id and any(folded(s.id) == folded(square.id) for s in edition.squares[:index]):
            yield f"squares[{index}] ({square.name}).id: Another square has it too. Change it."
        for form, cells in NAME_FORMS.items():
            if width(getattr(square, form)) > cells:
                yield f"squares[{index}] ({square.name}).{form}: Shorten it to {cells} cells."
    if edition.squares_of("go") != [0]:
        yield 'squares: The first square, and no other, must be of kind "go".'
    if (jails := len(edition.squares_of("jail"))) != 1:
        yield f'squares: There must be one square of kind "jail", not {jails}.'
    yield from _bot_names(edition)


def _bot_names(edition: Edition) -> Iterator[str]:
    for index, name in enumerate(edition.bots):
        try:
            clean_name(name)
        except BadInput as error:
            yield f"bots[{index}]: {error}"


def square_problem(edition: Edition, square: int | str) -> str | None:
    """Why this number or name does not pick out one square."""
    if isinstance(square, int):
        last = len(edition.squares) - 1
        return None if 0 <= square <= last else f"There is no square {square}. Use 0 to {last}."
    named = edition.named(square)
    if not named:
        names = dict.fromkeys(n for each in edition.squares for n in (each.name, each.id) if n)
        return f"No square is called {quoted(square)}. {suggestion(square, names)}"
    if len(named) > 1:
        return f"{quoted(square)} could be {' or '.join(map(str, named))}. Give the number."
    return None
