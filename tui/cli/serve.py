"""`passgo serve`, and its commands for the operator."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from passgo.tui.cli.options import hosting_options, take_hosting_options

if TYPE_CHECKING:
    from passgo.net.server.admin import Verb


@click.group(
    invoke_without_command=True,
    subcommand_metavar="[COMMAND]",
    epilog="""\b
Examples:
  passgo serve                          a lobby for those who have its invite
  passgo serve --authorized-keys keys   for those whose SSH key is in the file
  passgo serve --public --port 2222     for anyone
  passgo serve --web                    with a link for browsers too
  passgo serve --config serve.toml --check
  passgo serve status                   who is on the running server""",
)
@hosting_options(web="off")
@click.option(
    "--authorized-keys",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Let these SSH keys into the lobby, in place of an invite.",
)
@click.option("--public", is_flag=True, default=None, help="Let anyone into the lobby.")
@click.option("--new-invite", is_flag=True, help="Replace the lobby's invite.")
@click.option(
    "--config",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Settings, which options overrule.  [default: serve.toml in the settings folder]",
)
@click.option("--check", is_flag=True, help="Print the settings in force, and stop.")
def serve(new_invite: bool, config: Path | None, check: bool, **options: Any) -> None:
    """Run many tables and a lobby, with no screen.

    Ctrl-C or SIGTERM stops it with every table saved, and the next start serves them again.
    The commands are for its operator, and work whether or not it is running.
    """
    from passgo.tui.cli.headless.settings import as_toml, load_settings

    hosting = take_hosting_options(options)
    settings = load_settings(config, **hosting, **options)
    if check:
        click.echo(as_toml(settings))
        return
    if (ctx := click.get_current_context()).invoked_subcommand:
        ctx.obj = settings
        return

    import asyncio

    from passgo.tui.cli.headless.run import serve_lobby

    asyncio.run(serve_lobby(settings, new_invite))


@serve.command(epilog="\b\nExample:\n  passgo serve status")
def status() -> None:
    """Show who is playing, and who is banned."""
    _run("status")


@serve.command(epilog="\b\nExample:\n  passgo serve games")
def games() -> None:
    """List the lobby's games, the last played first."""
    _run("games")


@serve.command(epilog="\b\nExample:\n  passgo serve close k7m2qx")
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
def close(ids: tuple[str, ...]) -> None:
    """End access to games, and keep their saves."""
    _run("close", ids)


@serve.command(epilog="\b\nExample:\n  passgo serve reopen k7m2qx")
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
def reopen(ids: tuple[str, ...]) -> None:
    """Let people back into closed or expired games."""
    _run("reopen", ids)


@serve.command(epilog="\b\nExample:\n  passgo serve delete k7m2qx")
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
def delete(ids: tuple[str, ...]) -> None:
    """Close games, and delete their saves for good."""
    _run("delete", ids)


@serve.command(epilog="\b\nExample:\n  passgo serve ban 203.0.113.7 2001:db8::/48")
@click.argument("who", metavar="KEY_OR_ADDRESS...", nargs=-1, required=True)
def ban(who: tuple[str, ...]) -> None:
    """Shut out keys or addresses.

    Give a key's fingerprint as `status` shows it, an address, or a range of addresses.
    """
    _run("ban", who)


@serve.command(epilog="\b\nExample:\n  passgo serve unban 203.0.113.7")
@click.argument("who", metavar="KEY_OR_ADDRESS...", nargs=-1, required=True)
def unban(who: tuple[str, ...]) -> None:
    """Let banned keys or addresses in again."""
    _run("unban", who)


def _run(verb: Verb, arguments: tuple[str, ...] = ("",)) -> None:
    from passgo.tui.cli.headless.admin import run_commands

    run_commands(click.get_current_context().obj, verb, arguments)
