import pytest

from passgo.ai.arena.match import arrange
from passgo.ai.bot import Bot
from passgo.ai.bot_scheduler import MOST_OFFERS, MOST_OPTIONAL_MOVES, BotScheduler
from passgo.engine.classic.moves import Goods, Lift, Mortgage, Offer
from passgo.engine.moves import End
from tests.engine.classic.scenario_game import ScenarioGame


class Haggler(Bot):
    """Never tires of offering and countering."""

    def decide(self, view):
        return End()

    def volunteer(self, view):
        return self.answer(view, 1 - self.seat)

    def answer(self, view, maker):
        return Offer(maker, Goods(deeds=tuple(view.deeds_of(self.seat))))


class Fidget(Haggler):
    def volunteer(self, view):
        return Lift(1) if view.mortgaged[1] else Mortgage(1)


def words_of_a_turn(kind):
    game = ScenarioGame([4, 6], players="Ann Bo", Ann={"deeds": [1]}, Bo={"deeds": [6]})
    game = game.play("Ann roll").game
    scheduler, words = BotScheduler({seat: kind(seat, 0) for seat in (0, 1)}), []
    while game.state.turn == 0 and len(words) < 1000:
        request = scheduler.due(game.state)
        move = scheduler.ask(request, game.state)
        game.apply(request.seat, move)
        words.append(move.word)
    return words


def test_talks_between_bots_are_bounded():
    assert words_of_a_turn(Haggler) == ["offer"] * MOST_OFFERS + ["reject", "end"]


def test_optional_moves_are_bounded():
    assert len(words_of_a_turn(Fidget)) == MOST_OPTIONAL_MOVES + 1


@pytest.mark.parametrize("edition", ["uk", "island"])
def test_no_bots_decision_is_ever_put_to_a_human(edition):
    for number in range(3):
        game, bots = arrange(edition, ["normal", "hard", "easy", "normal"], "1").set_up(number)
        human, state, asked = BotScheduler({0: bots.bots.pop(0)}), game.state, 0
        while not state.over and state.round < 100:
            scheduler = bots
            if bots.due(state) is None:
                assert state.owing == (0,)
                assert all(offer.partner == 0 for offer in state.offers)
                scheduler, asked = human, asked + 1
            request = scheduler.due(state)
            game.apply(request.seat, scheduler.ask(request, game.view([request.seat])))
        assert asked > 10
