"""Scores and chances of winning, round by round."""

from passgo.ai import coach
from passgo.engine.rulesets import ruleset_of
from passgo.engine.state import State
from passgo.net.protocol.messages import RoundScores


def round_scores(view: State) -> RoundScores:
    """Everyone is shown these, so give it a spectator's view."""
    scores = ruleset_of(view.edition).scores(view)
    chances = tuple(round(chance, 4) for chance in coach.chances(view))
    return RoundScores(view.round, tuple(scores), chances)


def up_to_now(earlier: list[RoundScores], view: State) -> list[RoundScores]:
    return [*(each for each in earlier if each.round < view.round), round_scores(view)]
