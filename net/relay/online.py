"""`--online`: a public route for the link and one for the ssh line, and what to tell the host."""

from collections.abc import Callable, Mapping
from functools import partial

from passgo.engine.errors import BadInput
from passgo.net.relay.config import Kind, RelayConfig, RelayList, load_relays
from passgo.net.relay.route import Relay, Route
from passgo.net.relay.supervisor import TunnelSupervisor

_NAMES = {"link": "link", "ssh": "ssh line"}


class OnlineRoutes:
    """It starts at once, and calls `changed` whenever a route or a sentence changes."""

    def __init__(
        self,
        makers: Mapping[Kind, Callable[[RelayConfig], Relay]],
        last: Mapping[str, tuple[str, str]],
        changed: Callable[[], None],
    ) -> None:
        """`last` has the relay and address that friends already hold, for each kind of route."""
        self._changed = changed
        self._file_problems: tuple[str, ...] = ()
        try:
            self._relays = load_relays()
        except BadInput as error:
            self._relays, self._file_problems = RelayList(), error.problems
        self._held = {kind: Route(*route) for kind, route in last.items()}
        self._moved: set[Kind] = set()
        self._supervisors = {
            kind: TunnelSupervisor(
                list(map(make, self._relays.of(kind))),
                partial(self._on_change, kind),
                self._held.get(kind),
            )
            for kind, make in makers.items()
            if self._relays.of(kind)
        }

    def route(self, kind: Kind) -> Route | None:
        """Only while it is known to work."""
        return self._supervisors[kind].route if kind in self._supervisors else None

    def last_route(self, kind: Kind) -> Route | None:
        """Also while it is down."""
        return self._held.get(kind)

    @property
    def last_routes(self) -> dict[str, tuple[str, str]]:
        return {kind: (route.relay, route.address) for kind, route in self._held.items()}

    @property
    def has_failed(self) -> bool:
        """Whether every relay has been tried, and none carries anything."""
        return all(each.settled.is_set() and not each.route for each in self._supervisors.values())

    @property
    def notes(self) -> list[str]:
        """Who carries the game, and on what terms."""
        routes = {kind: route for kind in self._supervisors if (route := self.route(kind))}
        terms = [
            relay.note
            for kind, route in routes.items()
            for relay in self._relays.of(kind)
            if relay.name == route.relay and relay.note
        ]
        is_opening = not all(each.settled.is_set() for each in self._supervisors.values())
        opening = ["Finding a relay for friends elsewhere…"] if is_opening else []
        return [*([_carriers(routes)] if routes else []), *terms, *opening]

    @property
    def warnings(self) -> list[str]:
        """What has failed or changed."""
        if self._file_problems:
            return [
                "The list of relays cannot be used, so the game is local.",
                *self._file_problems,
            ]
        down = {
            kind: each
            for kind, each in self._supervisors.items()
            if each.settled.is_set() and not each.route
        }
        lines = [
            f"The {_NAMES[kind]} has moved to {route.address.removeprefix('tcp://')}. "
            "Send friends the invitation again."
            for kind in sorted(self._moved)
            if (route := self.route(kind))
        ]
        if down:
            names = " or the ".join(_NAMES[kind] for kind in down)
            lines.append(f"No relay carries the {names} now. passgo keeps trying.")
            lines += dict.fromkeys(why for each in down.values() for why in each.failures.values())
        return lines

    async def settled(self) -> None:
        """Wait until each route has been proved, or all of its relays have failed."""
        for supervisor in self._supervisors.values():
            await supervisor.settled.wait()

    async def close(self) -> None:
        for supervisor in self._supervisors.values():
            await supervisor.close()

    def _on_change(self, kind: Kind) -> None:
        if route := self.route(kind):
            if self._held.get(kind, route).address != route.address:
                self._moved.add(kind)
            self._held[kind] = route
        self._changed()


def _carriers(routes: Mapping[Kind, Route]) -> str:
    match routes:
        case {"link": link, "ssh": ssh}:
            return (
                f"{link.relay} carries the link, and can read browsers' traffic. "
                f"{ssh.relay} carries ssh, and cannot read it."
            )
        case {"link": link}:
            return f"{link.relay} carries the link, and can read browsers' traffic."
        case _:
            return f"{routes['ssh'].relay} carries ssh, and cannot read it."
