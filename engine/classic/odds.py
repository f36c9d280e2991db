"""The chance of coming to rest on each square, for any edition.

Lists have one entry for each square and a last one for being in jail. Each draw is taken to be
equally likely among a deck's cards, since nobody sees its order.
"""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import product

from passgo.engine.classic import speed_die
from passgo.engine.classic.edition import DECKS, Edition
from passgo.engine.classic.state import State
from passgo.engine.classic.turn import DOUBLES_TO_JAIL
from passgo.engine.rng import NUMBER_DIE

# The chance of each total, by whether it is doubles.
_ROLLS = {
    roll: ways / 36
    for roll, ways in Counter((a + b, a == b) for a, b in product(NUMBER_DIE, repeat=2)).items()
}
_NEGLIGIBLE = 1e-9
_MOST_ROUNDS = 500
_Token = tuple[int, int]  # a square and the doubles so far; in jail, the failed tries


@lru_cache(maxsize=32)
def resting_odds(edition: Edition) -> tuple[dict[int, float], ...]:
    """For each square that a roll ends on, where the token is once cards have been obeyed."""
    return tuple(_resting(edition, square) for square in range(len(edition.squares)))


@lru_cache(maxsize=64)
def landing_odds(edition: Edition, jail_tries: int = 0) -> tuple[float, ...]:
    """The long-run share of rolls that end on each square, with two dice.

    With `jail_tries` of 0 the player pays bail at once; otherwise they try so often for doubles.
    """
    jailed = len(edition.squares)
    tokens = [*product(range(jailed), range(DOUBLES_TO_JAIL))]
    tokens += [(jailed, tries) for tries in range(max(jail_tries, 1))]
    index = {token: number for number, token in enumerate(tokens)}
    onward = [
        [(index[after], chance) for after, chance in _step(edition, token, jail_tries).items()]
        for token in tokens
    ]
    shares = [(doubles == 0) / (jailed + 1) for _, doubles in tokens]
    for _ in range(_MOST_ROUNDS):
        # Keeping a quarter in place each round damps oscillation, so this converges sooner.
        before, shares = shares, [share / 4 for share in shares]
        for share, steps in zip(before, onward, strict=True):
            for after, chance in steps:
                shares[after] += share * chance * 0.75
        if max(abs(new - old) for new, old in zip(shares, before, strict=True)) < _NEGLIGIBLE:
            break
    odds = [0.0] * (jailed + 1)
    for (square, _), share in zip(tokens, shares, strict=True):
        odds[square] += share
    return tuple(odds)


def next_roll_odds(state: State, seat: int) -> list[float]:
    """Where this player's next roll would end. With the Speed Die, a picture counts as nothing."""
    edition, player = state.edition, state.players[seat]
    jailed = len(edition.squares)
    doubles = state.doubles if seat == state.turn and state.must_roll else 0
    token = (jailed, player.tries) if player.jailed else (player.at, doubles)
    faces = speed_die.FACES if speed_die.is_rolled(state, seat) else (0,)
    odds = [0.0] * (jailed + 1)
    for face in faces:
        extra = face if isinstance(face, int) else 0
        for (square, _), chance in _step(edition, token, state.rules.jail_tries, extra).items():
            odds[square] += chance / len(faces)
    return odds


def _step(edition: Edition, token: _Token, jail_tries: int, extra: int = 0) -> dict[_Token, float]:
    jailed, resting = len(edition.squares), resting_odds(edition)
    square, count = token if jail_tries or token[0] != jailed else (edition.jail, 0)
    onward: dict[_Token, float] = defaultdict(float)
    for (total, is_doubles), chance in _ROLLS.items():
        start, doubles = square, (count + 1) * is_doubles
        if square == jailed:
            if not is_doubles and count + 1 < jail_tries:
                onward[jailed, count + 1] += chance
                continue
            start, doubles = edition.jail, 0
        if doubles == DOUBLES_TO_JAIL:
            onward[jailed, 0] += chance
            continue
        for rest, share in resting[(start + total + extra) % jailed].items():
            onward[rest, 0 if rest == jailed else doubles] += chance * share
    return onward


def _resting(edition: Edition, start: int) -> dict[int, float]:
    jailed = len(edition.squares)
    resting: dict[int, float] = defaultdict(float)
    moving = {start: 1.0}
    for _ in range(_MOST_ROUNDS):
        arrived, moving = moving, defaultdict(float)
        for square, chance in arrived.items():
            kind = edition.squares[square].kind
            cards = [
                edition.cards[c] for deck in DECKS if deck == kind for c in edition.decks[deck]
            ]
            if not cards:
                resting[jailed if kind == "go_to_jail" else square] += chance
            for card in cards:
                if steps := edition.card_steps(card, square):
                    moving[(square + steps) % jailed] += chance / len(cards)
                else:
                    stop = jailed if card.effect == "go_to_jail" else square
                    resting[stop] += chance / len(cards)
        if sum(moving.values()) < _NEGLIGIBLE:
            break
    return dict(resting)
