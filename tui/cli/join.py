"""`passgo join`."""

from typing import TYPE_CHECKING

import click

from passgo.tui.cli.options import COLOUR_HELP, TOKEN_HELP, screen_options
from passgo.tui.settings import Pace

if TYPE_CHECKING:
    from passgo.net.client.client import Client
    from passgo.tui.local_host import LocalHost


@click.command(
    # A pasted line brings options of its own, such as -p, that are `ssh`'s and not ours.
    context_settings={"ignore_unknown_options": True},
    epilog="""\b
Examples:
  passgo join INVITE@192.0.2.7
  passgo join INVITE@example.org:2200 --plain
  passgo join ssh -p 2222 INVITE@192.0.2.7""",
)
@click.argument("words", metavar="INVITE@HOST[:PORT]", nargs=-1, required=True)
@click.option("--token", metavar="NAME", default="", help=TOKEN_HELP)
@click.option("--colour", metavar="NAME", default="", help=COLOUR_HELP)
@screen_options
@click.pass_context
def join(
    ctx: click.Context,
    words: tuple[str, ...],
    token: str,
    colour: str,
    pace: Pace | None,
    plain: bool,
) -> None:
    """Join a friend's table, with the screen drawn here.

    It also takes the ssh line that the host sent. If the connection drops, it is made again.
    """
    from passgo.tui.cli.launch import launch
    from passgo.tui.cli.tokens_and_colours import colour_named, token_named

    for word in words:
        if word.startswith("--"):
            raise click.NoSuchOption(word, ctx=ctx)

    async def connect(local_host: "LocalHost", _: Pace) -> "Client":
        wanted = colour_named(colour)
        client = await local_host.join(" ".join(words))
        own = client.view.edition.tokens if client.at_table else ()
        client.wanted_token, client.wanted_colour = token_named(token, own), wanted
        return client

    launch(connect, pace=pace, plain=plain)
