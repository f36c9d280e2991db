"""The colours of the sets and decks. Like the printed board's, they are the same in every theme."""

from passgo.engine.classic.edition import Edition
from passgo.tui.theme.palette import edition_colour

_COLOURS = {
    "brown": "brown-set",
    "light_blue": "#a6dcf7",
    "pink": "#e85fb0",
    "orange": "#f7941d",
    "red": "#d92b2b",
    "yellow": "#f7e12c",
    "green": "#2db45f",
    "dark_blue": "#2f62dd",
    "purple": "#7d3fc1",
    "teal": "#22b5ad",
    "lime": "#b3dd3c",
    "gray": "#9aa0a8",
    "chance": "#f7941d",
    "chest": "#5fb4ee",
}


def set_colour(edition: Edition, square: int) -> str:
    return colour_of(edition, edition.set_name(square))


def colour_of(edition: Edition, key: str) -> str:
    """A set's or a deck's."""
    own = next((colour for each, colour in edition.colors.items() if each == key), "")
    return edition_colour(own, _COLOURS.get(key, "plain-set"))
