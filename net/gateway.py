"""Starts and stops every way in to a `Server`: SSH, browsers, `--via` and the public relays.

async with Gateway(server, run_guest, run_browser_guest) as gateway:
    await gateway.open(Hosting(2222, web=True))
    game = await server.open(setup)
    gateway.start()
    print(gateway.links(server.invite(game)), gateway.lines(server.invite(game)))
    ...
    await server.close()  # first, so that guests are told why
"""

import asyncio
import hmac
from collections.abc import Callable
from contextlib import aclosing
from functools import partial
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from passgo.engine.errors import PassgoError
from passgo.net.relay.config import KINDS, Kind, RelayConfig
from passgo.net.relay.online import OnlineRoutes
from passgo.net.relay.public import PublicRelay
from passgo.net.relay.route import Route
from passgo.net.relay.supervisor import TunnelSupervisor
from passgo.net.relay.via import ViaLinkRelay, ViaRelay
from passgo.net.saves.records import Hosting
from passgo.net.server.auth_policy import AuthPolicy
from passgo.net.server.invites import ANY_NAME
from passgo.net.server.server import Server
from passgo.net.server.tokens import TokenSigner
from passgo.net.ssh import listener as ssh
from passgo.net.ssh.addresses import addresses
from passgo.net.ssh.client_login import Secret, SshLogin, Trust
from passgo.net.ssh.keys import AuthorizedKeys, host_key
from passgo.net.ssh.target import Hop, parse_hop
from passgo.net.web import DEFAULT_WEB_PORT, link
from passgo.net.web import listener as web


class Gateway:
    def __init__(
        self,
        server: Server,
        run_guest: ssh.RunGuest,
        run_browser_guest: web.RunGuest,
        *,
        public: bool = False,
        authorized_keys: Path | None = None,
        trust: Trust | None = None,
        secret: Secret | None = None,
    ) -> None:
        """`trust` and `secret` put the questions of `--via`'s server to the person."""
        self.watchers: set[Callable[[], None]] = set()  # told when a route or a note changes
        self.online: OnlineRoutes | None = None
        self._server, self._prompts = server, (trust, secret)
        self._run_browser_guest = run_browser_guest
        # Tokens and relays' keys derive from the host key, so there is one secret to keep.
        self._key = host_key()
        self._secret = hmac.digest(self._key.export_private_key("pkcs8-der"), b"passgo", "sha256")
        is_authorized = AuthorizedKeys(authorized_keys).lists if authorized_keys else None
        self.policy = AuthPolicy(server, public, is_authorized, TokenSigner(self._secret))
        self.ssh = ssh.Listener(self.policy, self._key, run_guest)
        self.web = web.WebListener(self.policy, run_browser_guest)
        self._hosting = Hosting(0)
        self._web_addresses: list[str] = []
        self._via: dict[Kind, TunnelSupervisor] = {}
        self._notes: list[str] = []
        self._warnings: list[str] = []

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @property
    def hosting(self) -> Hosting:
        """As it has turned out: what to save, so that the same links and lines work next time."""
        routes = self.online.last_routes if self.online else self._hosting.last_routes
        return replace(self._hosting, last_routes=routes)

    @property
    def notes(self) -> list[str]:
        """What the host should know about the links and lines."""
        return [*self._notes, *(self.online.notes if self.online else [])]

    @property
    def warnings(self) -> list[str]:
        """What has failed or changed."""
        via_link = self._via.get("link")
        failures = via_link.failures.values() if via_link else ()
        return [*self._warnings, *failures, *(self.online.warnings if self.online else [])]

    def lines(self, word: str) -> list[str]:
        """The `ssh` lines for an invite or rejoin code, the likeliest to work first."""
        relayed = self._relayed_lines(word) if self._online_route("ssh") else []
        return [*relayed, *self._via_lines(word), *self.ssh.lines(word)]

    def links(self, word: str) -> list[str]:
        """The same for browsers. A lobby that only keys may enter has no link."""
        if word == ANY_NAME and not self.policy.public:
            return []
        via = self._via["link"].route if "link" in self._via else None
        routes = [route.address for route in (self._online_route("link"), via) if route]
        token = "" if word == ANY_NAME else self.policy.token(word)
        return [link(address, token) for address in (*routes, *self._web_addresses)]

    async def open(self, hosting: Hosting) -> None:
        """Take the ports and open `--via`'s tunnel, or raise `PassgoError`."""
        login = SshLogin(parse_hop(hosting.via), *self._prompts) if hosting.via else None
        try:
            await self.ssh.open(hosting.bind, hosting.port, hosting.address)
            self._hosting = replace(hosting, port=self.ssh.port)
            if hosting.web:
                await self._open_web(hosting)
            if login:
                await self._open_via(login)
        except BaseException:
            await self.close()
            raise
        server = self._server
        server.lines, server.links, server.token = self.lines, self.links, self.policy.token

    def start(self) -> None:
        """Let guests in, and go online if the host has asked.

        Until now logins wait, so that a player who is redialling is not told that their code is
        wrong because their table has yet to be reopened.
        """
        self.policy.opened.set()
        if self._hosting.online:
            self._go_online()

    async def set_online(self, online: bool) -> None:
        """Leave the relays; and if `online`, try them all afresh."""
        self._hosting = replace(self.hosting, online=online)
        before, self.online = self.online, None
        if before:
            await before.close()
        if online:
            self._go_online()
        self._changed()

    async def check(self, kind: Kind, config: RelayConfig) -> Route:
        """Open a tunnel through one relay, prove it and close it; or raise `PassgoError`."""
        relay = self._public_relay(kind, config)
        try:
            async with aclosing(relay.routes()) as routes:
                return await anext(routes)
        finally:
            await relay.close()

    async def close(self) -> None:
        """The tunnels go last, since guests are shown out through them."""
        self.watchers.clear()
        await asyncio.gather(self.ssh.close(), self.web.close())
        for tunnels in filter(None, (self.online, *self._via.values())):
            await tunnels.close()

    async def _open_web(self, hosting: Hosting) -> None:
        """Only a port that the host named must be had."""
        named, last = hosting.web_port, hosting.last_web_port
        self.web = await web.listen(
            self.policy,
            self._run_browser_guest,
            port=named or last or (DEFAULT_WEB_PORT if named is None else 0),
            bind=hosting.bind,
            address=hosting.address,
            fallback=not named,
        )
        port = self.web.port
        if last and not named and port != last:
            self._warnings.append(f"Port {last} is in use, so the link has moved to port {port}.")
        hosts = [hosting.address] if hosting.address else addresses(self.web.bound)
        self._web_addresses = [f"http://{Hop(host, port=port)}" for host in hosts]
        self._hosting = replace(self._hosting, last_web_port=port)

    async def _open_via(self, login: SshLogin) -> None:
        relay = ViaRelay(login, self.ssh.port, partial(self.ssh.accept, lines=self._via_lines))
        tunnel = self._via["ssh"] = TunnelSupervisor([relay], self._changed)
        await tunnel.settled.wait()
        if not tunnel.last:
            raise PassgoError(tunnel.failures[relay.name])
        self._notes += relay.advice
        if self.web.port:
            for_link = ViaLinkRelay(login, self.web.port, self.web.accept, self._prove_link)
            self._via["link"] = TunnelSupervisor([for_link], self._changed)

    def _go_online(self) -> None:
        kinds = [kind for kind in KINDS if kind == "ssh" or self._hosting.web is not False]
        makers = {kind: partial(self._public_relay, kind) for kind in kinds}
        self.online = OnlineRoutes(makers, self._hosting.last_routes, self._changed)

    def _public_relay(self, kind: Kind, config: RelayConfig) -> PublicRelay:
        # A game keeps its port on resuming, and no two that run at once can share one.
        place = f"{kind} {self._hosting.bind} {self.ssh.port}"
        seed = hmac.digest(self._secret, place.encode(), "sha256")
        if kind == "link":
            return PublicRelay(config, seed, self.web.accept, self._prove_link)
        accept = partial(self.ssh.accept, lines=self._relayed_lines)
        return PublicRelay(config, seed, accept, self._key)

    async def _prove_link(self, url: str) -> None:
        self.web.public_urls.add(url)  # first, for a relay that changes the Host header
        try:
            await self.web.prove(url)
        except BaseException:
            self.web.public_urls.discard(url)
            raise

    def _online_route(self, kind: Kind) -> Route | None:
        return self.online.route(kind) if self.online else None

    def _relayed_lines(self, word: str) -> list[str]:
        route = self.online.last_route("ssh") if self.online else None
        return [self._line(route, word, is_shared=True)] if route else []

    def _via_lines(self, word: str) -> list[str]:
        """Also while the tunnel is down, since it only ever comes back at the same place."""
        route = self._via["ssh"].last if "ssh" in self._via else None
        return [self._line(route, word, is_shared=bool(route.jump))] if route else []

    def _line(self, route: Route, word: str, *, is_shared: bool) -> str:
        """Guests who share one address share its limit of wrong invites, so they get a token."""
        user = self.policy.token(word) if is_shared and word != ANY_NAME else word
        return route.target(user).line()

    def _changed(self) -> None:
        self._server.refresh_lines()
        for watcher in list(self.watchers):
            watcher()
