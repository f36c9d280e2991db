"""The `help` command. All that it says comes from the table of commands."""

from collections.abc import Iterator, Mapping
from typing import get_args

from passgo.engine.errors import Refused
from passgo.engine.sentences import in_words
from passgo.engine.text import nearest, quoted
from passgo.tui.plain.console import Command, CommandLine, Console, Topic
from passgo.tui.plain.listening_commands import question_at_hand


async def show_help(line: CommandLine) -> None:
    console, word = line.console, line.words.peek()
    topics = by_topic(console, line.commands)
    if not word:
        console.answer(_overview(line, topics))
    elif word == "moves" and word in topics:  # too many for a line each
        console.tell(
            f"Moves: {_verbs(topics[word])}.",
            "A square is its name, part of it, or its number. Moves joined by ; are all or none.",
        )
    elif word in topics:
        console.answer(map(_entry, topics[word]))
    elif word in line.commands:
        console.tell(_entry(line.commands[word]))
    else:
        close = nearest(word, [*topics, *line.commands])
        fix = f'Did you mean "{close}"?' if close else f"The topics are {in_words(list(topics))}."
        raise Refused(f"There is no help on {quoted(word)}. {fix}")


def by_topic(console: Console, commands: Mapping[str, Command]) -> dict[str, list[Command]]:
    listed = [command for command in commands.values() if command.listed(console)]
    topics = {topic: [c for c in listed if c.topic == topic] for topic in get_args(Topic)}
    return {topic: members for topic, members in topics.items() if members}


def _overview(line: CommandLine, topics: Mapping[str, list[Command]]) -> Iterator[str]:
    console, client = line.console, line.client
    yield question_at_hand(console)
    is_playing = client.at_table and client.table.stage == "playing"
    if is_playing and client.seats:
        moves = client.ruleset.legal_moves(client.view, line.viewer())
        if words := dict.fromkeys(move.word for move in moves if move.word != "resign"):
            yield f"Moves open to you: {', '.join(words)}."
        yield "hint gives advice, trade leads you through an offer, and yes or no answers."
        if len(client.seats) > 1:
            yield f"Start with the player's name, like: {console.name(client.seats[0])} roll"
    for topic in ("questions",) if is_playing else ("talk", "table", "hosting"):
        if topic in topics:
            yield f"{topic.capitalize()}: {_verbs(topics[topic])}."
    yield "An empty line repeats the question. quit leaves."
    yield f"Type help and any command, or a topic: {', '.join(topics)}."


def _verbs(commands: list[Command]) -> str:
    return ", ".join(command.verb for command in commands)


def _entry(command: Command) -> str:
    return f"{command.usage.replace('|', ' or ')}: {command.about}."
