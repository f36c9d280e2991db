"""The guided game in plain mode, and the `learn` command."""

from functools import partial

from passgo.tui.first_game.guide import GuidedClient
from passgo.tui.plain.console import CommandLine, Console


def follow_guide(console: Console) -> None:
    """If this is a guided game, tell each of its steps after the table's own prompt."""
    if isinstance(guide := console.client, GuidedClient):
        guide.is_plain, guide.pauses = True, False
        guide.watchers.add(partial(_tell_step, console, guide))
        _tell_step(console, guide)


async def learn(line: CommandLine) -> None:
    if isinstance(guide := line.client, GuidedClient):
        _tell_step(line.console, guide)
    else:
        line.console.tell(
            "For a short guided game, run: passgo learn --plain",
            "For the island's, run: passgo learn island --plain",
        )


def _tell_step(console: Console, guide: GuidedClient) -> None:
    step = guide.step
    if guide.is_finished:
        last = "You are ready for a real game, where hint gives advice. Type quit."
        console.answer([f"Guide: {step.say} Good to know:", *guide.script.last_words, last])
    elif not step.partner:
        console.tell(f"Guide: {step.say} {guide.instruction}")
