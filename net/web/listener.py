"""The web server in front of a `Server`: it gives out the page, and lets its WebSocket in.

web = await listen(policy, run_browser_guest)
print(link(f"http://192.168.1.20:{web.port}", policy.token(server.invite(game))))
...
await server.close()  # first, so that guests are told why
await web.close()
"""

import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from http import HTTPStatus
from ssl import SSLContext

import msgspec
from msgspec.structs import replace
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from passgo.engine.errors import PassgoError, Refused
from passgo.net.client.client import Client
from passgo.net.protocol.framing import LinkClosed
from passgo.net.server.access import Identity
from passgo.net.server.auth_policy import AuthPolicy
from passgo.net.server.listener import BaseListener, listen_error
from passgo.net.web import DEFAULT_WEB_PORT, SOCKET_PATH, messages
from passgo.net.web.connection import WebConnection
from passgo.net.web.origins import is_own_name, page_origin
from passgo.net.web.session import WebSession
from passgo.net.web.static import refusal, serve_file

log = logging.getLogger(__name__)

RunGuest = Callable[[Client, WebSession], Awaitable[None]]
"""Shows a guest their game until they leave. A `PassgoError` from it is shown on their page."""

SPARE_PORTS = 10  # tried after a busy one, before taking any that is free
_STOPPED = "The server has stopped."


async def listen(
    policy: AuthPolicy,
    run_guest: RunGuest,
    *,
    port: int | None = DEFAULT_WEB_PORT,
    bind: str | None = None,
    address: str | None = None,
    fallback: bool = False,
) -> "WebListener":
    """Start serving the page, or raise `PassgoError`.

    Port 0 takes any that is free, and None opens no socket, for guests who come only by a relay.
    With `fallback`, another port is taken if that one is busy. `address` is the server's name.
    """
    listener = WebListener(policy, run_guest)
    if port is not None:
        spares = [*range(port + 1, min(port + SPARE_PORTS, 65535) + 1), 0] if fallback else []
        await listener.open(bind, [port, *spares])
    if address and ":" not in address:
        listener.public_urls |= {f"https://{address}", f"http://{address}:{listener.port}"}
    return listener


class WebListener(BaseListener[WebConnection]):
    def __init__(self, policy: AuthPolicy, run_guest: RunGuest) -> None:
        super().__init__()
        self.public_urls: set[str] = set()  # where else its page is served from
        self.id = secrets.token_urlsafe(12)
        self._policy = policy
        self._run_guest = run_guest

    async def open(self, bind: str | None, ports: list[int]) -> None:
        """Listen on the first of these ports that can be had."""
        for port in ports:
            try:
                return await self._bind(bind, port)
            except (OSError, OverflowError, UnicodeError) as error:
                if port == ports[-1]:
                    raise PassgoError(listen_error(error, bind, port, "--web-port")) from error
        return None

    def accept(self, origin: str = "") -> WebConnection:
        """The protocol for one connection. `origin` is the guest's address, if a relay gave it."""
        self._limit_pending()
        connection = WebConnection(self._connections, origin)
        connection.handler = _Handler(self, connection)
        return connection

    async def prove(self, url: str, ssl: SSLContext | None = None, seconds: float = 8) -> None:
        """Raise `PassgoError` unless a WebSocket opened to that URL reaches this listener."""
        from passgo.net.web.probe import listener_at

        if await listener_at(url, ssl, seconds) != self.id:
            raise PassgoError(f"{url} leads to someone else's game.")

    def start_guest(
        self, connection: WebConnection, hello: messages.Hello, page: str
    ) -> WebSession:
        session = WebSession(connection, hello, page, self._policy.token)
        self._run_guest_task(self._serve(connection, session, hello, page))
        return session

    def _hang_up(self, connection: WebConnection, reason: str) -> None:
        connection.abort()

    async def _serve(
        self, connection: WebConnection, session: WebSession, hello: messages.Hello, page: str
    ) -> None:
        who = f"{connection.address} (a browser)"
        try:
            await self._policy.opened.wait()
            if session.gone.is_set():
                return
            identity = self._identify(hello, connection.address, page)
            async with await self._policy.server.connect(identity) as client:
                connection.is_admitted = True
                place = f"game {identity.table}" if identity.table else "the lobby"
                log.info("%s came to %s", who, place)
                await self._run_guest(client, session)
                log.info("%s left", who)
        except PassgoError as error:
            log.info("%s was sent away: %s", who, error)
            session.end(str(error), retry=isinstance(error, LinkClosed))
        except Exception:
            log.exception("The session of %s failed", who)
            session.end("Your session failed, which is a fault in passgo. Join again to go on.")
        finally:
            session.end(_STOPPED, retry=True)

    def _identify(self, hello: messages.Hello, address: str, page: str) -> Identity:
        """By the seat that this browser last held, or else by the link's invite."""
        invited: Identity | None = None
        if hello.seat:
            with suppress(Refused):
                seated = self._policy.admit(hello.seat, address)
                if seated.table:
                    with suppress(Refused):
                        invited = self._admit_invite(hello.invite, address, page)
                    return replace(seated, lobby=bool(invited and invited.lobby))
        invited = self._admit_invite(hello.invite, address, page)
        # A seat is freed if its holder is long away before the start. Their name takes one again.
        return replace(invited, name=hello.name) if invited.table else invited

    def _admit_invite(self, invite: str, address: str, page: str) -> Identity:
        if not (invite or self._policy.public):
            raise Refused("This link has lost its end, from the # on. Ask for the whole link.")
        identity = self._policy.admit(invite, address)
        if not (identity.word or is_own_name(page, self.public_urls)):
            raise Refused("The server does not know itself by this name: it needs --address.")
        return identity


class _Handler:
    """Routes one connection's request, and then its messages."""

    def __init__(self, listener: WebListener, connection: WebConnection) -> None:
        self._listener, self._connection = listener, connection
        self._page = ""
        self._session: WebSession | None = None

    def on_request(self, request: Request) -> Response | None:
        if request.path != SOCKET_PATH:
            return serve_file(request)
        self._page = page_origin(request.headers, self._listener.public_urls)
        if not self._page:
            return refusal(HTTPStatus.FORBIDDEN, "Only this server's own page may connect.")
        return None

    def on_message(self, data: bytes, *, is_text: bool) -> None:
        connection, session = self._connection, self._session
        try:
            message = messages.decode(data) if is_text else data
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            message = None
        match message:
            case bytes() if session:
                session.on_input(message)
            case messages.Resize() if session:
                session.on_resize(message)
            case messages.Ping() if session:
                session.tell(message)
            case messages.Hello() if not session:
                self._session = self._listener.start_guest(connection, message, self._page)
            case messages.Probe() if not session:
                connection.send(messages.encode(messages.Probe(self._listener.id)), is_text=True)
                connection.close()
            case _:
                connection.close(CloseCode.POLICY_VIOLATION, "That message is not understood.")

    def on_close(self) -> None:
        if self._session:
            self._session.on_close()
