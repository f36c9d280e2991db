"""The options that several commands share."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

from passgo.engine.errors import PassgoError
from passgo.net.ssh.constants import DEFAULT_PORT
from passgo.net.web import DEFAULT_WEB_PORT

F = TypeVar("F", bound=Callable[..., object])
Words = Callable[[click.Context], Iterable[str]]


def _combine(*options: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _listed(words: Words, ctx: click.Context) -> list[str]:
    """A faulty edition or save must not break the help, or spill into the shell."""
    try:
        return list(words(ctx))
    except PassgoError:
        return []


def _completer(words: Words) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    return lambda ctx, _, typed: [word for word in _listed(words, ctx) if word.startswith(typed)]


TOKEN_HELP = "Your token, such as dog, hat or car."
COLOUR_HELP = "Your colour, such as red, blue or green."


class ListingOption(click.Option):
    """Completes its values, and lists them at the {} in its help. They are read only if needed."""

    def __init__(self, *args: Any, words: Words, **options: Any) -> None:
        super().__init__(*args, shell_complete=_completer(words), **options)
        self.words, self.template = words, options["help"]

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        self.help = self.template.format(", ".join(_listed(self.words, ctx)))
        return super().get_help_record(ctx)


def _ruleset_name(ctx: click.Context) -> str:
    from passgo.engine.editions import DEFAULT, load_edition

    return load_edition(ctx.params.get("edition") or DEFAULT).ruleset


def _editions(ctx: click.Context) -> Iterable[str]:
    from passgo.engine.editions import edition_files

    return edition_files()


def _presets(ctx: click.Context) -> Iterable[str]:
    from passgo.engine.house_rules import presets_of

    return presets_of(_ruleset_name(ctx))


@_completer
def _rules(ctx: click.Context) -> Iterable[str]:
    from passgo.engine.house_rules import describe_rules
    from passgo.engine.rulesets import ruleset_named

    for rule in describe_rules(ruleset_named(_ruleset_name(ctx)).rules_type):
        for value in rule.choices or [rule.default]:
            yield f"{rule.key}={str(value).lower()}"


def bot_levels(ctx: click.Context) -> Iterable[str]:
    from passgo.ai.registry import levels

    return levels(_ruleset_name(ctx))


@_completer
def saved_games(ctx: click.Context) -> Iterable[str]:
    from passgo.net.saves.catalog import list_games

    return (game.id for game in list_games())


def not_blank(_: click.Context, __: click.Parameter, value: str | None) -> str | None:
    """An unset shell variable must not quietly open the table to every network."""
    if value is not None and not value.strip():
        raise click.BadParameter("it is empty.")
    return value


def new_game_options(command: F) -> F:
    return _combine(
        click.option(
            "--player",
            "players",
            metavar="NAME",
            multiple=True,
            help="Seat a person at this keyboard. Repeat it for more.",
        ),
        click.option(
            "--token",
            "tokens",
            metavar="NAME",
            multiple=True,
            help=f"{TOKEN_HELP} Repeat it for each --player in turn.",
        ),
        click.option(
            "--colour",
            "colours",
            metavar="NAME",
            multiple=True,
            help=f"{COLOUR_HELP} Repeat it likewise.",
        ),
        click.option(
            "--bot",
            "bots",
            metavar="LEVEL",
            multiple=True,
            cls=ListingOption,
            words=bot_levels,
            help="Seat a bot: {}, or your own path.py:Class. Repeat it for more.",
        ),
        click.option(
            "--edition",
            metavar="NAME",
            cls=ListingOption,
            words=_editions,
            help="An edition's file, or its name: {}. Default: us.",
        ),
        click.option(
            "--preset",
            metavar="NAME",
            cls=ListingOption,
            words=_presets,
            help="A set of house rules: {}. Default: official.",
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
            "--extra-money",
            metavar="WHO=AMOUNT",
            multiple=True,
            help="Give a player, by name or seat number, more to start with. Repeat it for more.",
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


def _host_name(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    from passgo.net.ssh.target import is_host_name

    if not_blank(ctx, param, value) and not is_host_name(value or ""):
        raise click.BadParameter("give a name or a number, with no port and no http://.")
    return value


def hosting_options(default: str = "", web: str = "") -> Callable[[F], F]:
    """The arguments are words for the help: in place of every default, and of `--web`'s."""
    return _combine(
        click.option(
            "--online/--offline",
            default=None,
            help="Let friends anywhere join, through free relays that others run. "
            f"Default: {default or 'offline'}.",
        ),
        click.option(
            "--port",
            metavar="PORT",
            type=click.IntRange(0, 65535),
            help="Listen for ssh on this port, or with 0 on any that is free. "
            f"Default: {default or DEFAULT_PORT}.",
        ),
        click.option(
            "--web/--no-web",
            default=None,
            help="Give out a link for browsers. Unlike ssh, it is not encrypted. "
            f"Default: {default or web}.",
        ),
        click.option(
            "--web-port",
            metavar="PORT",
            type=click.IntRange(0, 65535),
            help="Listen for browsers on this port; it implies --web. "
            f"Default: {default or f'{DEFAULT_WEB_PORT}, or the next that is free'}.",
        ),
        click.option(
            "--bind",
            metavar="ADDRESS",
            callback=not_blank,
            help=f"Listen on this address alone. Default: {default or 'all'}.",
        ),
        click.option(
            "--address",
            metavar="NAME",
            callback=_host_name,
            help="Put this name in the link and the line, as for a port that your router forwards.",
        ),
        click.option(
            "--via",
            metavar="USER@SERVER",
            callback=not_blank,
            help="Let friends in through an SSH server that you can log in to.",
        ),
    )


def take_hosting_options(options: dict[str, Any]) -> dict[str, Any]:
    """Remove the hosting options from a command's, and return those that were given."""
    names = ("online", "port", "web", "web_port", "bind", "address", "via")
    given = {name: value for name in names if (value := options.pop(name)) is not None}
    if "web_port" in given and not given.setdefault("web", True):
        raise click.UsageError("--no-web turns the link off, so leave out --web-port.")
    return given


def plain_by_default() -> bool:
    from passgo.tui.settings import load_settings

    return not click.get_current_context().resilient_parsing and load_settings().plain


def screen_options(command: F) -> F:
    return _combine(
        click.option(
            "--pace",
            type=click.Choice(["instant", "fast", "normal", "slow"], case_sensitive=False),
            help="How quickly dice, tokens and bots move. Default: as in your settings.",
        ),
        click.option(
            "--plain/--no-plain",
            default=plain_by_default,
            help="Play in lines of text, for screen readers and scripts. Default: as in your"
            " settings.",
        ),
    )(command)
