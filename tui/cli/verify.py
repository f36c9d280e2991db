"""`passgo verify`."""

import click

_MAX_FAULTS = 10
_LIMITS = """\
This shows that the dice and decks were fixed before the game began, and never changed.
It does not show that the host did not look ahead at them, or pick this secret from many."""


@click.command(epilog="\b\nExamples:\n  passgo verify\n  passgo verify k7m2qx")
@click.argument("game", metavar="[ID]", required=False)
@click.pass_context
def verify(context: click.Context, game: str | None) -> None:
    """Check a finished game's dice and shuffles.

    With no ID it checks the last game to finish. A game that you played with `passgo join` can be
    checked too. It exits with 1 unless every roll and draw is as the secret says.
    """
    from passgo.engine.sentences import counted
    from passgo.engine.text import printable
    from passgo.net.saves.verify import verify

    verdict = verify(game)
    click.echo(f"Game {verdict.id}")
    click.echo(f"Hash published at the start: {printable(verdict.commitment)}")
    click.echo(f"Secret revealed at the end:  {verdict.secret}\n")
    if verdict.faults:
        for fault in verdict.faults[:_MAX_FAULTS]:
            click.echo(printable(fault))
        click.echo(f"\nFailed: {counted(len(verdict.faults), 'difference')}.")
        context.exit(1)
    click.echo("Verified: the secret has that hash, and it gives every roll and shuffle.")
    if verdict.witnessed is not None:
        click.echo(f"The record agrees with the {counted(verdict.witnessed, 'move')} that you saw.")
    if verdict.seeded:
        click.echo("The host chose this secret with --seed, and so could know every roll.")
    click.echo(f"\n{_LIMITS}")
