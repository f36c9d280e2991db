"""The options that several commands share."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

import click

from passgo.net.ssh import DEFAULT_PORT

F = TypeVar("F", bound=Callable[..., object])
Completer = Callable[[click.Context, click.Parameter, str], list[str]]


def _together(*options: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _completer(words: Callable[[click.Context], Iterable[str]]) -> Completer:
    """Completion from a list of words. A fault in finding them must not spill into the shell."""

    def complete(ctx: click.Context, _: click.Parameter, typed: str) -> list[str]:
        from passgo.engine.errors import PassgoError

        try:
            return [word for word in words(ctx) if word.startswith(typed)]
        except PassgoError:
            return []

    return complete


@_completer
def _editions(ctx: click.Context) -> Iterable[str]:
    from passgo.engine.editions import edition_files

    return edition_files()


@_completer
def _presets(ctx: click.Context) -> Iterable[str]:
    from passgo.engine.editions import DEFAULT, load_edition
    from passgo.engine.house_rules import presets_of

    return presets_of(load_edition(ctx.params.get("edition") or DEFAULT).ruleset)


@_completer
def _rules(ctx: click.Context) -> Iterable[str]:
    from passgo.engine.editions import DEFAULT, load_edition
    from passgo.engine.house_rules import describe_rules
    from passgo.engine.rulesets import ruleset_of

    ruleset = ruleset_of(load_edition(ctx.params.get("edition") or DEFAULT))
    for rule in describe_rules(ruleset.rules_type):
        for value in rule.choices or [rule.default]:
            yield f"{rule.key}={str(value).lower()}"


@_completer
def _levels(ctx: click.Context) -> Iterable[str]:
    from passgo.ai.registry import levels
    from passgo.engine.editions import DEFAULT, load_edition

    return levels(load_edition(ctx.params.get("edition") or DEFAULT).ruleset)


@_completer
def saved_games(ctx: click.Context) -> Iterable[str]:
    from passgo.net.saves import list_games

    return (game.id for game in list_games())


def not_blank(_: click.Context, __: click.Parameter, value: str | None) -> str | None:
    """An unset shell variable must not quietly open the table to every network."""
    if value is not None and not value.strip():
        raise click.BadParameter("it is empty.")
    return value


def new_game_options(command: F) -> F:
    return _together(
        click.option(
            "--player",
            "players",
            metavar="NAME",
            multiple=True,
            help="Seat a person at this keyboard. Repeat it for more.",
        ),
        click.option(
            "--bot",
            "bots",
            metavar="LEVEL",
            multiple=True,
            shell_complete=_levels,
            help="Seat a bot: easy, normal, hard, or your own path.py:Class. Repeat it for more.",
        ),
        click.option(
            "--edition",
            metavar="NAME",
            shell_complete=_editions,
            help="us (the default), uk, island, or your own, by its name or its file.",
        ),
        click.option(
            "--preset",
            metavar="NAME",
            shell_complete=_presets,
            help="A set of house rules: official (the default), short, timed, speed-die or family.",
        ),
        click.option(
            "--rule",
            "rules",
            metavar="KEY=VALUE",
            multiple=True,
            shell_complete=_rules,
            help="Set one house rule, over the preset. Repeat it for more.",
        ),
        click.option(
            "--seed",
            metavar="SEED",
            help="Derive the dice and shuffles from this, to repeat a game. The table is told.",
        ),
        click.option(
            "--from",
            "scenario",
            metavar="SCENARIO",
            type=click.Path(path_type=Path, readable=False),
            help="Play a scenario's moves and go on from there. Its players take the seats.",
        ),
    )(command)


def hosting_options(port: str = str(DEFAULT_PORT), bind: str = "all") -> Callable[[F], F]:
    """The arguments are the words that help gives for each default."""
    return _together(
        click.option(
            "--port",
            metavar="PORT",
            type=click.IntRange(0, 65535),
            help=f"Listen on this port, or with 0 on any that is free. Default: {port}.",
        ),
        click.option(
            "--bind",
            metavar="ADDRESS",
            callback=not_blank,
            help=f"Listen on this address alone. Default: {bind}.",
        ),
        click.option(
            "--via",
            metavar="USER@SERVER",
            callback=not_blank,
            help="Let friends in through an SSH server that you can log in to.",
        ),
    )


def screen_options(command: F) -> F:
    return _together(
        click.option(
            "--pace",
            type=click.Choice(["instant", "fast", "normal"], case_sensitive=False),
            help="How quickly dice, tokens and bots move. Default: as in your settings.",
        ),
        click.option(
            "--plain", is_flag=True, help="Play in lines of text, for screen readers and scripts."
        ),
    )(command)
