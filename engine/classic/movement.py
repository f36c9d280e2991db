"""Moving the token of the player whose turn it is, and what each square does."""

from passgo.engine.classic.game import Game
from passgo.engine.classic.payments import charge, collect
from passgo.engine.classic.rent import charge_rent
from passgo.engine.classic.steps import Draw, ForSale, Landing
from passgo.engine.classic.taxes import charge_tax
from passgo.engine.classic.values import tenth
from passgo.engine.events import Jailed, JailedFor, Moved


def move_by(game: Game, steps: int, by_nearest_card: bool = False) -> None:
    """Move forwards, with salary past GO, or backwards without, and resolve the square."""
    state = game.state
    seat = state.turn
    player = state.players[seat]
    laps, player.at = divmod(player.at + steps, len(state.owners))
    game.events.append(Moved(seat, player.at, steps))
    if laps > 0:
        player.salaried = True
        collect(game, seat, state.edition.salary, "salary")
        if player.loan:
            state.agenda.append(Landing(by_nearest_card))
            charge(game, seat, None, tenth(player.loan), "loan_interest")
            return
    land(game, by_nearest_card)


def land(game: Game, by_nearest_card: bool) -> None:
    state = game.state
    seat = state.turn
    player = state.players[seat]
    square = state.edition.squares[player.at]
    if state.owners[player.at] is not None:
        charge_rent(game, seat, player.at, by_nearest_card)
        return
    match square.kind:
        case "chance" | "chest" as deck:
            state.agenda.append(Draw(deck))
        case "street" | "railroad" | "utility":
            if player.salaried or not state.rules.lap_before_buying:
                state.agenda.append(ForSale(state.new_id(), player.at))
        case "tax":
            charge_tax(game, seat, player.at)
        case "go":
            collect(game, seat, state.rules.go_bonus, "go_bonus")
        case "parking":
            collect(game, seat, state.pot, "jackpot")
            state.pot = state.rules.parking_seed
        case "go_to_jail":
            go_to_jail(game, "square")


def go_to_jail(game: Game, why: JailedFor) -> None:
    state = game.state
    player = state.players[state.turn]
    player.at, player.jailed, player.tries = state.edition.jail, True, 0
    state.must_roll = False
    game.events.append(Jailed(state.turn, why))
