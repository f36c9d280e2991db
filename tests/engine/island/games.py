"""Island games for tests: staged ones, and seeded ones played at random."""

from collections.abc import Iterator
from random import Random

from passgo.engine import scenario
from passgo.engine.editions import load_edition
from passgo.engine.island.edition import SKILLS
from passgo.engine.island.moves import Buy, Done, Fly, Learn, Offer, Redeem, Sell, Skip, Stay
from passgo.engine.island.rules import IslandRules
from passgo.engine.island.ruleset import RULESET
from passgo.engine.island.state import Chip, Goods
from passgo.engine.moves import Accept, Bail, End, Move, Pay, Reject, Resign, Roll, Withdraw
from passgo.engine.rng import Rng, new_secret

EDITION = load_edition("island")
NAMES = ["Ann", "Bo", "Cy", "Di"]


def staged(players=2, **keys):
    """The game after a scenario with these keys."""
    outcome = scenario.run(scenario.Scenario(edition="island", players=NAMES[:players], **keys))
    assert outcome.failures == []
    return outcome.game


def play(game, seat, words):
    return game.apply(seat, RULESET.parse(game.state, seat, words))


def random_game(seed, edition=EDITION):
    """A new game with random players and house rules."""
    dice = Random(seed)
    rules = IslandRules(
        first_player=dice.choice(["roll", "seat"]),
        rounds=dice.choice([0, 0, 0, 12]),
        fresh_shop=dice.random() < 0.5,
        island_flights=dice.random() < 0.5,
    )
    return RULESET.start(edition, rules, NAMES[: dice.randint(2, 4)], Rng(new_secret(seed)))


def random_moves(game, seed) -> Iterator[tuple[int, Move]]:
    """Moves for the caller to try, legal or not, until the game is over."""
    dice = Random(seed)
    for _ in range(20_000):
        state = game.state
        if state.over:
            return
        seat = dice.randrange(len(state.players))
        if dice.random() < 0.0005:
            yield seat, Resign()
        elif dice.random() < 0.3:
            yield seat, _any_move(state, seat, dice)
        else:
            seat = dice.choice(state.owing)
            moves = [move for move in RULESET.legal_moves(state, seat) if move != Resign()]
            eager = [move for move in moves if isinstance(move, Sell | Buy)]
            yield seat, dice.choice(eager if eager and dice.random() < 0.9 else moves)
    raise AssertionError("The game did not end.")


def _any_move(state, seat, dice):
    other = dice.randint(-1, len(state.players))

    def some_chips(holder):
        held = state.players[holder % len(state.players)].chips
        stray = [Chip(dice.randint(-1, 33), dice.randint(-1, 6))] * (dice.random() < 0.1)
        return (*dice.sample(held, dice.randint(0, min(3, len(held)))), *stray)

    def goods(holder):
        return Goods(tuple(chip.pile for chip in some_chips(holder)), dice.randint(-1, 6))

    offer = Offer(other, goods(seat), goods(other))
    return dice.choice(
        [
            *(Roll(), Bail(), Stay(), Skip(), Pay(), End(), Done()),
            *(offer, offer, offer, Accept(other), Accept(other), Reject(other), Withdraw(other)),
            Fly(dice.randint(-1, 33)),
            Sell(some_chips(seat)),
            Learn(dice.choice(SKILLS)),
            Buy(dice.randint(-1, 4)),
            Redeem(dice.randint(-1, 3)),
        ]
    )
