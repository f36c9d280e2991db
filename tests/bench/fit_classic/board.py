"""Writes the US board, and the product's own tables for it, as a C header."""

from itertools import product

from passgo.ai.classic.board_stats import board_stats, mask_of
from passgo.ai.classic.build_plan import PLENTY, build_plan_of, group_plan
from passgo.ai.classic.holdings import group_rents
from passgo.engine.classic.rent import AVERAGE_ROLL
from passgo.engine.classic.ruleset import RULESET
from passgo.engine.editions import load_edition

EDITION = load_edition("us")
BOARD = board_stats(EDITION, RULESET.rules_type())


def header(**sizes: int) -> str:
    squares, groups = EDITION.squares, sorted(BOARD.groups, key=lambda group: not group.streets)
    numbers = range(len(squares))
    cards = [
        [_card(at, card) for card in EDITION.decks.get(squares[at].kind, ())] for at in numbers
    ]
    constants = sizes | {
        "SQUARES": len(squares),
        "GROUPS": len(groups),
        "SETS": len(BOARD.set_masks),
        "DEEDS": f"{BOARD.deeds}ULL",
        "JAIL": EDITION.jail,
        "GO_TO_JAIL": EDITION.squares_of("go_to_jail")[0],
        "SALARY": EDITION.salary,
        "BAIL": EDITION.bail,
        "PLENTY": PLENTY,
        "UNIT": f"{BOARD.unit}f",
        "INCOME": BOARD.income,
        "INCOME_FOR_SALARY": 0.18,  # laps in a turn
    }
    tables = {
        "uint64_t MASK[]": [group.mask for group in groups],
        "float PRIZE[]": [group_rents(BOARD, group)[0] for group in groups],
        "float TOP_RENT[]": [group_rents(BOARD, group)[1] for group in groups],
        "Site SITES[][23]": [_sites(group) for group in groups if group.streets],
        "int GROUP[]": [groups.index(BOARD.group_at.get(at, groups[0])) for at in numbers],
        "int PRICE[]": BOARD.prices,
        "int TAX[]": [square.amount for square in squares],
        "int HOUSE_COST[]": [EDITION.house_cost.get(square.color, 0) for square in squares],
        "int RENT[][6]": [
            [rent * (AVERAGE_ROLL if square.kind == "utility" else 1) for rent in square.rent]
            for square in squares
        ],
        "float TRAFFIC[]": BOARD.traffic,
        "int CARD_COUNT[]": [len(deck) for deck in cards],
        "Card CARDS[][16]": cards,
    }
    lines = [f"#define {name} {value}" for name, value in constants.items()]
    lines += [f"static const {name} = {_literal(table)};" for name, table in tables.items()]
    return "\n".join(lines) + "\n"


def _literal(value) -> str:
    if isinstance(value, list | tuple):
        return "{" + ",".join(map(_literal, value)) + "}"
    return str(value + 0)


def _card(square, number):
    card = EDITION.cards[number]
    amount = card.amount if card.effect.startswith("collect") else -card.amount
    kinds = card.effect == "go_to_jail", card.effect == "nearest"
    each = card.effect.endswith("_each")
    return EDITION.card_steps(card, square), *kinds, amount, each, card.house, card.hotel


def _sites(group):
    """A set's states: first by which streets are mortgaged, then by its number of buildings."""
    squares, bare = group.squares, (0,) * len(group.squares)
    pledges = [*product((0, 1), repeat=len(squares))]
    states = [
        (mask_of([square for square, bit in zip(squares, bits, strict=True) if bit]), bare)
        for bits in (pledges * 2)[:8]
    ]
    built = dict.fromkeys(squares, 0)
    for step in build_plan_of(BOARD, group.mask, 0, bare, PLENTY).steps:
        built[step.square] += 1
        states.append((0, tuple(built.values())))
    plans = [group_plan(BOARD, (group, *state)) for state in states]
    return [(len(p.steps), p.rent, p.bare_rent, p.invested, p.mortgages, p.steps) for p in plans]
