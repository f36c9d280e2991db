from statistics import fmean

from passgo.ai import coach
from passgo.ai.classic.playouts import Playouts
from passgo.ai.registry import make_bot
from passgo.engine.classic.ruleset import RULESET
from tests.ai.classic.seating import TO_JUST_VISITING
from tests.engine.classic.scenario_game import ScenarioGame

PLAYOUTS = Playouts(1, lambda seat: make_bot("playout", "classic", seat, 0), coach.chances)


def one_short_of_orange(rivals_at):
    rival = {"cash": 900, "at": rivals_at}
    ann, bo = {"cash": 1300, "deeds": [16, 18]}, {**rival, "deeds": [19]}
    staged = ScenarioGame(TO_JUST_VISITING, players="Ann Bo Cy", Ann=ann, Bo=bo, Cy=rival)
    return staged.play("Ann roll")


def test_a_set_is_worth_more_when_rivals_are_about_to_land_on_it():
    def gain(rivals_at):
        state = one_short_of_orange(rivals_at).state
        offer = RULESET.parse(state, 0, "offer Bo give $700 for 19")
        return fmean(PLAYOUTS.gains(state, 0, offer, pairs=24))

    assert gain(11) > gain(20) + 0.03


def test_playouts_pull_a_wrong_estimate_back_and_change_nothing():
    staged = one_short_of_orange(0)
    before, gift = staged.game.dump(), RULESET.parse(staged.state, 0, "offer Bo give 16 18 for")
    assert PLAYOUTS.correction(staged.state, 0, gift, gain=0.2, pairs=12) < -0.05
    assert staged.game.dump() == before
