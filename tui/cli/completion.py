"""`passgo completion`."""

import click


@click.command(
    epilog="""\b
Examples:
  eval "$(passgo completion bash)"      in ~/.bashrc
  eval "$(passgo completion zsh)"       in ~/.zshrc
  passgo completion fish | source       in ~/.config/fish/config.fish"""
)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script that lets a shell complete passgo's commands."""
    from click.shell_completion import get_completion_class

    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(ctx.find_root().command, {}, "passgo", "_PASSGO_COMPLETE").source())
