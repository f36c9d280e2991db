"""The bots' comments on big moments."""

from itertools import pairwise

import pytest

from passgo.ai import comments
from passgo.ai.arena.match import arrange
from passgo.ai.comments import QUIET_ROUNDS, Commentator
from passgo.ai.levels import temperaments_of
from passgo.engine.classic.events import Paid
from passgo.engine.events import Left
from tests.engine.classic.scenario_game import ScenarioGame

TEMPERAMENTS = dict(enumerate(temperaments_of("island")))


@pytest.mark.parametrize("edition", ["us", "island"])
def test_comments_are_occasional_and_never_repeated_and_the_winner_has_the_last_word(edition):
    game, scheduler = arrange(edition, ["normal"] * 4, "1", None, {"rounds": 80}).set_up(0)
    commentator, state, said, rounds = Commentator("seed"), game.state, [], []
    while request := scheduler.due(state):
        events = game.apply(request.seat, scheduler.ask(request, game.view([request.seat])))
        if comment := commentator.comment(state, events, TEMPERAMENTS):
            said.append(comment)
            if not (state.over or any(isinstance(event, Left) for event in events)):
                rounds.append(state.round)
    assert len(set(said)) == len(said) >= 3
    assert all(later - earlier >= QUIET_ROUNDS for earlier, later in pairwise(rounds))
    assert said[-1][0] in state.winners


@pytest.mark.parametrize(
    ("rent", "bots", "speaks"), [(900, [1], 1), (90, [1], None), (900, [], None)]
)
def test_only_a_bot_speaks_and_only_of_a_big_rent(rent, bots, speaks):
    view = ScenarioGame([], players="Ann Bo").game.state
    temperaments = dict.fromkeys(bots, "reserved")
    said = Commentator("").comment(view, [Paid(0, 1, rent, "rent", 39)], temperaments)
    assert said == (speaks and (1, "Thank you, Ann."))


def test_every_line_belongs_to_a_temperament_and_can_be_filled_in():
    for by_temperament in comments._lines().values():
        assert set(by_temperament) <= set(TEMPERAMENTS.values())
        for lines in by_temperament.values():
            assert all("{" not in line.format(name="Ann", thing="Red") for line in lines)


def test_a_comment_that_opens_with_a_colour_has_a_capital(monkeypatch):
    monkeypatch.setattr(comments, "_moments", lambda *_: [comments.Moment("set", 1, 0, "red")])
    view = ScenarioGame([], players="Ann Bo").game.state
    assert Commentator("").comment(view, [], {1: "reserved"}) == (1, "Red. That will do.")
