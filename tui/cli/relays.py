"""`passgo relays`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from passgo.engine.errors import BadInput, PassgoError

if TYPE_CHECKING:
    from passgo.net.relay.config import Kind, RelayConfig


@click.command(
    epilog="""\b
Examples:
  passgo relays
  passgo relays --check
  passgo relays --check srv.us"""
)
@click.argument("name", metavar="[NAME]", required=False)
@click.option("--check", is_flag=True, help="Open a tunnel through each, and connect back by it.")
def relays(name: str | None, check: bool) -> None:
    """List or check the relays that --online uses.

    Only --check contacts them. It lets nobody in, and exits with 1 if any relay fails.
    """
    import asyncio

    from passgo.engine.text import folded, quoted, suggestion
    from passgo.net.relay.config import KINDS, load_relays, own_relays_file, relays_file

    listed = load_relays()
    chosen = [(kind, relay) for kind in KINDS for relay in listed.of(kind)]
    if name is not None:
        names = dict.fromkeys(relay.name for _, relay in chosen)
        chosen = [(kind, relay) for kind, relay in chosen if folded(relay.name) == folded(name)]
        if not chosen:
            raise BadInput(f"There is no relay {quoted(name)}. {suggestion(name, names)}")
    if check:
        if not asyncio.run(_check(chosen)):
            click.get_current_context().exit(1)
        return
    for kind, relay in chosen:
        click.echo(f"{kind:<4}  {relay.name:<14} {relay.server}")
    click.echo(f"\nThey are tried in this order, and listed in {relays_file()}")
    if relays_file() != own_relays_file():
        click.echo(f"To use others, save a copy as {own_relays_file()} and edit it.")


async def _check(relays: list[tuple[Kind, RelayConfig]]) -> bool:
    from passgo.net.gateway import Gateway
    from passgo.net.saves.records import Hosting
    from passgo.net.server.server import Server
    from passgo.tui.guest import run_browser_guest, run_guest
    from passgo.tui.logs import log_to_file

    log_to_file()
    all_work = True
    async with Server() as server, Gateway(server, run_guest, run_browser_guest) as gateway:
        await gateway.open(Hosting(0, "127.0.0.1"))
        for kind, relay in relays:
            try:
                route = await gateway.check(kind, relay)
            except PassgoError as error:
                all_work = False
                click.echo(f"{kind:<4}  failed  {error}")
            else:
                click.echo(f"{kind:<4}  works   {relay.name} gave {route.address}")
    return all_work
