"""The host's choice of whether friends anywhere can join, as keys for any panel."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from passgo.tui.local_host import LocalHost
from passgo.tui.widgets.dialog import Confirm
from passgo.tui.widgets.keys import Key
from passgo.tui.widgets.panel import Panel

_GO_ONLINE = (
    "Friends anywhere can then join, through free relays that other people run. "
    "A relay sees your address, and can read what browsers send and see, but not ssh."
)
_GO_OFFLINE = "Friends who came through a relay are cut off, and only this network can join."


def online_keys(panel: Panel[Any], local_host: LocalHost | None) -> Iterator[Key]:
    if not (local_host and local_host.gateway):
        return
    gateway = local_host.gateway

    def switch(online: bool) -> None:
        panel.attempt(lambda: gateway.set_online(online))

    def ask(verb: str, question: str, online: bool) -> None:
        panel.ask(Confirm(f"{verb}?", question, verb), lambda _: switch(online))

    if not gateway.online:
        yield Key("g", "Go online", partial(ask, "Go online", _GO_ONLINE, True))
        return
    if gateway.online.has_failed:
        yield Key("w", "Try again", partial(switch, True))
    yield Key("g", "Go offline", partial(ask, "Go offline", _GO_OFFLINE, False))
