"""Letting one bot play on in a staged position."""

from passgo.ai.bot_scheduler import BotScheduler
from passgo.ai.registry import make_bot
from passgo.engine.classic.ruleset import RULESET

LEVELS = ["easy", "normal", "hard"]
ORANGE, YELLOW, LIGHT_BLUE = [16, 18, 19], [26, 27, 29], [6, 8, 9]
TO_JUST_VISITING = [4, 6]


def bot_for(staged, name, level):
    return make_bot(level, "classic", staged.names.index(name), 0)


def moves_of(staged, bot):
    """What the bot does until it is asked nothing more, in the words of scenarios."""
    scheduler, said = BotScheduler({bot.seat: bot}), []
    while (request := scheduler.due(staged.state)) and len(said) < 100:
        move = scheduler.ask(request, staged.state)
        said.append(RULESET.phrase(staged.state, move))
        staged.game.apply(bot.seat, move)
    return said


def built(squares, buildings):
    return {"deeds": list(squares), "buildings": dict.fromkeys(squares, buildings)}
