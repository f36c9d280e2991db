"""`passgo serve`."""

from pathlib import Path

import click

from passgo.tui.cli.options import not_blank


@click.command(
    epilog="""\b
Examples:
  passgo serve                          a lobby for those who have its invite
  passgo serve --authorized-keys keys   for those whose SSH key is in the file
  passgo serve --public --port 2222     for anyone
  passgo serve --config serve.toml --check"""
)
@click.option("--port", type=click.IntRange(0, 65535), metavar="PORT", help="[default: 2222]")
@click.option(
    "--bind",
    metavar="ADDRESS",
    callback=not_blank,
    help="Listen on this address alone.  [default: all]",
)
@click.option("--via", metavar="USER@SERVER", help="Open a reverse tunnel through this SSH server.")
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
def serve(new_invite: bool, config: Path | None, check: bool, **options: object) -> None:
    """Run many tables and a lobby, with no screen.

    Ctrl-C or SIGTERM stops it with every table saved, and the next start reopens them.
    """
    from passgo.tui.cli.headless.settings import as_toml, load_settings

    settings = load_settings(config, **options)
    if check:
        click.echo(as_toml(settings))
        return

    import asyncio

    from passgo.tui.cli.headless.run import serve_lobby

    asyncio.run(serve_lobby(settings, new_invite))
