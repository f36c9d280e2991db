"""Validation of a classic edition: it must be playable, and able to end."""

from collections import Counter
from collections.abc import Iterator, Mapping

from passgo.engine.classic.edition import DECKS, HOTEL, Card, Deck, Edition, Square
from passgo.engine.classic.odds import landing_odds
from passgo.engine.classic.rent import AVERAGE_ROLL
from passgo.engine.edition_checks import board_problems, square_problem
from passgo.engine.text import folded, is_hex_colour

_SQUARE_KEYS = {
    "street": ("color", "price", "rent"),
    "railroad": ("price", "rent"),
    "utility": ("price", "rent"),
    "tax": ("amount",),
}
_CARD_KEYS = {
    "go_to_jail": (),
    "jail_free": (),
    "miss_turn": (),
    "story": ("text",),
    "advance": ("to",),
    "go_back_to": ("to",),
    "nearest": ("kind",),
    "back": ("steps",),
    "repairs": ("house", "hotel"),
} | dict.fromkeys(("collect", "collect_each", "pay", "pay_each", "pay_or_chance"), ("amount",))
_LARGEST_SET = 8


def edition_problems(edition: Edition) -> list[str]:
    """Each group of checks assumes that the groups before it found nothing."""
    return (
        [*board_problems(edition), *_layout_problems(edition), *_component_problems(edition)]
        or [problem for deck in DECKS for problem in _endless_draws(edition, deck)]
        or list(_endless_game(edition))
    )


def _layout_problems(edition: Edition) -> Iterator[str]:
    if not edition.deeds:
        yield "squares: There is nothing to buy. Add some streets."
    for key, written in edition.colors.items():
        if not is_hex_colour(written):
            yield f'colors.{key}: Write it as "#rrggbb", in hexadecimal digits.'
    for color, count in Counter(s.color for s in edition.squares if s.kind == "street").items():
        if color and not edition.house_cost.get(color):
            yield f"house_cost.{color}: It is missing or 0. Add what a house costs in that set."
        if color and count > _LARGEST_SET:
            yield f"squares: The {color} set has {count} streets. The most is {_LARGEST_SET}."


def _component_problems(edition: Edition) -> Iterator[str]:
    for index, square in enumerate(edition.squares):
        for problem in _square_problems(edition, square):
            yield f"squares[{index}] ({square.name}).{problem}"
    for deck in DECKS:
        cards: tuple[Card, ...] = getattr(edition, deck)
        for index, card in enumerate(cards):
            for problem in _card_problems(edition, card, cards[:index]):
                yield f"{deck}[{index}] ({card.id}).{problem}"


def _square_problems(edition: Edition, square: Square) -> Iterator[str]:
    given = {key: bool(getattr(square, key)) for key in ("color", "price", "rent", "amount")}
    if square.kind != "tax":
        given["percent"] = bool(square.percent)
    yield from _key_problems(given, _SQUARE_KEYS.get(square.kind, ()), f"A {square.kind} square")
    rents, alike = len(square.rent), len(edition.squares_of(square.kind))
    if square.kind == "street" and rents not in (0, HOTEL + 1):
        yield f"rent: It lists {rents}. Give six: bare, with one to four houses, and with a hotel."
    if square.kind in ("railroad", "utility") and 0 < rents < alike:
        yield f"rent: It lists {rents}, but a player could own {alike}. Give a rent for each count."


def _card_problems(edition: Edition, card: Card, earlier: tuple[Card, ...]) -> Iterator[str]:
    given = {key: bool(getattr(card, key)) for key in ("kind", "steps", "amount", "house", "hotel")}
    given["to"] = card.to is not None
    if card.effect == "story":
        given["text"] = bool(card.text)
    if card.effect == "repairs" and (card.house or card.hotel):
        given["house"] = given["hotel"] = True
    yield from _key_problems(given, _CARD_KEYS[card.effect], f'A "{card.effect}" card')
    if any(folded(other.id) == folded(card.id) for other in earlier):
        yield "id: Another card has it too. Change it, or give one card a count."
    if card.kind and not edition.squares_of(card.kind):
        yield f"kind: The board has no {card.kind}. Add one, or remove the card."
    if card.steps >= len(edition.squares):
        yield f"steps: The most on this board is {len(edition.squares) - 1}."
    if card.to is not None and (problem := square_problem(edition, card.to)):
        yield f"to: {problem}"


def _key_problems(given: Mapping[str, bool], needed: tuple[str, ...], what: str) -> Iterator[str]:
    for key, is_given in given.items():
        if key in needed and not is_given:
            yield f"{key}: It is missing or 0. {what} needs it."
        if is_given and key not in needed:
            yield f"{key}: {what} has none. Remove it."


def _endless_draws(edition: Edition, deck: Deck) -> Iterator[str]:
    """A deck cycles in order, so one card that never leads to another draw ends any chain."""
    starts = edition.squares_of(deck)

    def ends_the_chain(card: Card) -> bool:
        moves = ((start, edition.card_steps(card, start)) for start in starts)
        landings = ((start + steps) % len(edition.squares) for start, steps in moves if steps)
        return card.effect != "jail_free" and all(
            edition.squares[square].kind not in DECKS for square in landings
        )

    if starts and not any(map(ends_the_chain, getattr(edition, deck))):
        yield f'{deck}: It needs a card that does not lead to another card, such as a "collect".'


def _endless_game(edition: Edition) -> Iterator[str]:
    """Nobody goes bankrupt if a lap pays more than it costs even against one owner of it all."""
    rolls = len(edition.squares) / AVERAGE_ROLL
    odds = landing_odds(edition)
    cost = rolls * sum(odds[at] * _worst_cost(edition, at) for at in range(len(edition.squares)))
    if cost <= edition.salary:
        yield (
            f"salary: A lap pays {edition.money(edition.salary)} and costs only about"
            f" {edition.money(round(cost))} with every street built up, so the game would never"
            " end. Lower it, or raise the rents."
        )


def _worst_cost(edition: Edition, at: int) -> float:
    square, alike = edition.squares[at], len(edition.set_of[at])
    match square.kind:
        case "street":
            houses = min(edition.houses // alike, HOTEL - 1)
            top = HOTEL if edition.hotels and houses == HOTEL - 1 else houses
            return max([square.rent[0] * 2, *square.rent[: top + 1]])
        case "railroad":
            return square.rent[alike - 1]
        case "utility":
            return square.rent[alike - 1] * AVERAGE_ROLL
        case "chance" | "chest" as deck:
            signs = {"pay": 1, "collect": -1}
            cards = [edition.cards[card] for card in edition.decks[deck]]
            return sum(signs.get(card.effect, 0) * card.amount for card in cards) / len(cards)
    return square.amount
