"""Commands for following the game by ear: answers, repetition, pace and narration."""

from collections.abc import Sequence
from typing import TypeVar

from passgo.engine.errors import Refused
from passgo.engine.text import quoted
from passgo.net.protocol import messages as wire
from passgo.tui.plain.announcer import lobby_lines, status_lines
from passgo.tui.plain.console import CommandLine, Console

Word = TypeVar("Word", bound=str)


def question_at_hand(console: Console) -> str:
    client = console.client
    if questions := console.questions():
        return questions[0].text
    if not client.at_table:
        return lobby_lines(client.lobby)[-1] if client.lobby else "You are not at a table."
    return "".join(status_lines(console)) or f"It is {console.name(client.view.turn)}'s turn."


async def yes(line: CommandLine) -> None:
    await _answer(line, agrees=True)


async def no(line: CommandLine) -> None:
    await _answer(line, agrees=False)


async def _answer(line: CommandLine, agrees: bool) -> None:
    """Typed ahead, it may answer the player's next decision, but never an offer not yet heard."""
    console = line.console
    questions = line.questions or [q for q in console.questions() if q.is_decision]
    question = next((q for q in questions if line.named in (None, q.seat) or q.seat is None), None)
    if question is None:
        raise Refused("Nothing has been asked.")
    action = question.yes if agrees else question.no
    if action is None:
        raise Refused(question.text)
    if question is console.follow_up:
        console.follow_up = None
    await action(line)


async def repeat(line: CommandLine) -> None:
    for text in line.console.last_told or [question_at_hand(line.console)]:
        line.console.write(text)


async def more(line: CommandLine) -> None:
    line.console.answer(line.console.unread or ["There is no more."])


async def wait(line: CommandLine) -> None:
    line.console.hold.request(True)
    line.console.tell("The bots wait until you type go.")


async def go(line: CommandLine) -> None:
    line.console.hold.request(False)
    line.console.tell("The bots play on.")


async def pace(line: CommandLine) -> None:
    line.console.pace = _one_of(line, "pace", wire.PACES)
    await line.console.send_pace()
    line.console.tell(f"The pace is {line.console.pace}.")


async def narration(line: CommandLine) -> None:
    console, chosen = line.console, _one_of(line, "narration", ("brief", "full"))
    console.tell(f"The narration is {chosen}.")
    console.brief = chosen == "brief"
    if console.save_settings:
        console.save_settings(narration=chosen)


async def comments(line: CommandLine) -> None:
    console, chosen = line.console, _one_of(line, "choice", ("on", "off"))
    console.tell(f"The bots' comments are {chosen}.")
    line.client.wants_comments = chosen == "on"
    if console.save_settings:
        console.save_settings(comments=chosen == "on")


async def default(line: CommandLine) -> None:
    console, chosen = line.console, _one_of(line, "default", ("plain", "screen"))
    if not console.save_settings:
        raise Refused("A guest's settings are not kept.")
    console.save_settings(plain=chosen == "plain")
    console.tell(f"passgo now starts {'in plain mode' if chosen == 'plain' else 'full screen'}.")


def _one_of(line: CommandLine, what: str, choices: Sequence[Word]) -> Word:
    word = line.rest().lower()
    for choice in choices:
        if choice == word:
            return choice
    instead = f", not {quoted(word)}" if word else ""
    raise Refused(f"The {what} is {' or '.join(choices)}{instead}.")
