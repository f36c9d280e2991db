"""A turn, from the roll to its last decision."""

from typing import Literal, assert_never

from passgo.engine.events import Freed, Jailed, Moved, StayedInJail
from passgo.engine.island import chips, events, queries
from passgo.engine.island.edition import GO, Advance, Charge, Collect, GoToJail, Skill
from passgo.engine.island.game import IslandGame
from passgo.engine.island.state import Chip
from passgo.engine.rng import NUMBER_DIE


def roll(game: IslandGame) -> None:
    state = game.state
    jailed = state.mover.jailed
    number = game.rng.throw(NUMBER_DIE)
    cranny = None if jailed else game.rng.throw(state.edition.cranny_die)
    state.number, state.cranny = number, cranny
    game.events.append(events.Rolled(state.turn, number, cranny))
    if jailed:
        _roll_in_jail(game, number)
    else:
        _travel(game, number)


def bail(game: IslandGame) -> None:
    _spend(game, game.state.edition.bail)
    _free(game, "bail")


def fly(game: IslandGame, square: int) -> None:
    state = game.state
    game.events.append(events.Flew(state.turn, square))
    _travel(game, state.edition.steps(state.mover.at, square))


def pay(game: IslandGame, amount: int) -> None:
    game.state.debt = 0
    _spend(game, amount)
    after_square(game)


def after_square(game: IslandGame) -> None:
    state = game.state
    held = {state.edition.kinds[chip.pile] for chip in state.mover.chips}
    if any(queries.may_sell_kinds(state, state.turn, {kind}) for kind in held):
        state.ask("sell")
    else:
        after_sale(game)


def sell(game: IslandGame, sold: tuple[Chip, ...]) -> None:
    state = game.state
    takings = queries.takings(state, state.turn, sold)
    chips.put_back(state, state.turn, sold)
    state.mover.bells += takings
    game.events.append(events.Sold(state.turn, sold, takings))
    if state.decision == "sell":
        after_sale(game)


def after_sale(game: IslandGame) -> None:
    state = game.state
    if not state.passed_go:
        state.ask("end")
    else:
        state.ask("shop" if state.mover.skill else "skill")


def learn(game: IslandGame, skill: Skill) -> None:
    state = game.state
    state.mover.skill = skill
    game.events.append(events.Learned(state.turn, skill))
    state.ask("shop")


def _roll_in_jail(game: IslandGame, number: int) -> None:
    state = game.state
    if number == max(NUMBER_DIE):
        _free(game, "roll")
    elif queries.on_last_try(state.mover):
        _free(game, "served")
    else:
        state.mover.tries += 1
        game.events.append(StayedInJail(state.turn, state.mover.tries))
        state.ask("end")


def _free(game: IslandGame, how: Literal["roll", "bail", "served"]) -> None:
    state = game.state
    state.mover.jailed, state.mover.tries = False, 0
    game.events.append(Freed(state.turn, how))
    state.ask("roll")


def _travel(game: IslandGame, steps: int) -> None:
    """Move and resolve the square, and again for as long as cards send the player on."""
    while steps:
        _step(game, steps)
        steps = _resolve(game)


def _step(game: IslandGame, steps: int) -> None:
    state, player = game.state, game.state.mover
    to_go = state.edition.steps(player.at, GO)
    if steps >= to_go:
        state.passed_go = True
        steps = to_go if state.last_lap else steps
    player.at = (player.at + steps) % len(state.edition.squares)
    game.events.append(Moved(state.turn, player.at, steps))


def _resolve(game: IslandGame) -> int:
    """Resolve the square, and say how many steps a card sends the player on from it."""
    state = game.state
    match state.edition.squares[state.mover.at].kind:
        case "chance" if game.chance:
            return _draw_chance(game)
        case "dodo":
            state.ask("fly")
        case "go_to_jail":
            _jail(game, "square")
        case "island":
            chips.gather(game)
            after_square(game)
        case "miles" if game.miles:
            card = game.miles.pop(0)
            state.mover.cards.append(card)
            game.events.append(events.DrewMiles(state.turn, card))
            after_square(game)
        case _:
            after_square(game)
    return 0


def _draw_chance(game: IslandGame) -> int:
    state = game.state
    card = game.chance.pop(0)
    game.chance.append(card)
    game.events.append(events.DrewChance(state.turn, card))
    match card:
        case Advance():
            return state.edition.steps(state.mover.at, state.edition.target(card))
        case Collect():
            state.mover.bells += card.amount
            game.events.append(events.Collected(state.turn, card.amount))
            after_square(game)
        case Charge():
            _charge(game, card.amount)
        case GoToJail():
            _jail(game, "card")
        case _:
            assert_never(card)
    return 0


def _charge(game: IslandGame, amount: int) -> None:
    state, player = game.state, game.state.mover
    if player.bells >= amount:
        pay(game, amount)
        return
    excused = player.bells + queries.total(player.chips) < amount
    game.events.append(events.FellShort(state.turn, amount, excused))
    if excused:
        after_square(game)
    else:
        state.debt = amount
        state.ask("debt")


def _spend(game: IslandGame, amount: int) -> None:
    game.state.mover.bells -= amount
    game.events.append(events.Paid(game.state.turn, amount))


def _jail(game: IslandGame, why: Literal["square", "card"]) -> None:
    state = game.state
    state.mover.at, state.mover.jailed, state.passed_go = state.edition.jail, True, False
    game.events.append(Jailed(state.turn, why))
    state.ask("end")
