"""`passgo join`."""

import click

from passgo.tui.cli.options import screen_options
from passgo.tui.settings import Pace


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
@screen_options
@click.pass_context
def join(ctx: click.Context, words: tuple[str, ...], pace: Pace | None, plain: bool) -> None:
    """Join a friend's table, with the screen drawn here.

    It also takes the ssh line that the host sent. If the connection drops, it is made again.
    """
    from passgo.tui.cli.launch import launch

    for word in words:
        if word.startswith("--"):
            raise click.NoSuchOption(word, ctx=ctx)
    launch(lambda local_host, _: local_host.join(" ".join(words)), pace=pace, plain=plain)
