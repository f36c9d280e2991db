"""A tunnel through a public relay, whose address is used only once it is proved to lead here."""

import asyncio
from collections.abc import AsyncGenerator, Coroutine, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from typing import Any

import asyncssh

from passgo.engine.errors import PassgoError
from passgo.engine.text import printable
from passgo.net.relay.addresses import AddressReader
from passgo.net.relay.config import RelayConfig
from passgo.net.relay.login import RelayLogin
from passgo.net.relay.route import Accept, ProveLink, Route
from passgo.net.ssh.client_login import explain

OPEN_SECONDS = 10.0  # to log in and be granted a tunnel, and again to be told its address
PROOF_SECONDS = 10.0
PROOF_WAITS = (0.0, 1.0)  # before each try: a relay may announce an address before it works
RECHECK_SECONDS = 120.0


class PublicRelay:
    def __init__(
        self, config: RelayConfig, seed: bytes, accept: Accept, proof: ProveLink | asyncssh.SSHKey
    ) -> None:
        """`proof` is how to prove a link; or for an ssh line, the host key that must answer."""
        self._login = RelayLogin(config, seed)
        self._config = self._login.config
        self.name, self.stable = config.name, config.stable
        self._accept = accept
        self._proof = proof
        self._arrivals = 0
        # The last connection that worked. Its guests play on, though no new one can reach it.
        self._in_use: asyncssh.SSHClientConnection | None = None

    async def routes(self) -> AsyncGenerator[Route]:
        async with AsyncExitStack() as stack:
            with self._explained():
                async with asyncio.timeout(OPEN_SECONDS):
                    connection = await self._login.connect()
                    stack.callback(self._abort_unless_in_use, connection)
                    reader = await self._forward(connection, stack)
            closed = _spawn(connection.wait_closed(), stack)
            route = await self._first_route(reader, closed)
            await self.close()
            self._in_use = connection
            yield route
            while True:
                address = await _next_address(reader, closed, RECHECK_SECONDS)
                if closed.done():
                    raise PassgoError(f"The connection to {self.name} was lost.")
                if address is None:
                    await self._prove(route.address)
                elif address != route.address:
                    try:
                        route = await self._prove(address)
                    except PassgoError:
                        continue  # the next check finds out whether the old one still works
                    yield route

    async def close(self) -> None:
        if connection := self._in_use:
            self._in_use = None
            connection.close()
            await connection.wait_closed()

    def _abort_unless_in_use(self, connection: asyncssh.SSHClientConnection) -> None:
        if connection is not self._in_use:
            connection.abort()

    async def _forward(
        self, connection: asyncssh.SSHClientConnection, stack: AsyncExitStack
    ) -> AddressReader:
        config = self._config
        reader = AddressReader(config.address)
        # srv.us answers neither the session nor the forward until it has been asked for both.
        if "*" in config.address:
            _spawn(self._read_shell(connection, reader), stack)
        host, _, port = config.forward.rpartition(":")
        listener = await connection.create_server(self._arrive, host, int(port))
        stack.callback(listener.close)
        # asyncssh turns away a connection unless the relay repeats what we asked it to forward.
        connection._remote_listeners = _AnyAddress(connection._remote_listeners)
        if config.status_page:
            _spawn(reader.read_status_page(connection, config.status_page), stack)
        elif "*" not in config.address:
            reader.found.put_nowait(config.address.replace("{port}", str(listener.get_port())))
        return reader

    async def _read_shell(
        self, connection: asyncssh.SSHClientConnection, reader: AddressReader
    ) -> None:
        if self._config.status_page:  # whose pattern is too loose for a banner's advertisements
            reader = AddressReader("")
        with suppress(OSError, asyncssh.Error):
            shell: asyncssh.SSHClientProcess[bytes] = await connection.create_process(
                encoding=None, stderr=asyncssh.STDOUT
            )
            await reader.read_session(shell.stdout)

    async def _first_route(self, reader: AddressReader, closed: asyncio.Task[None]) -> Route:
        address = await _next_address(reader, closed, OPEN_SECONDS)
        if address is None:
            said = f' It said: "{reader.last_line}"' if reader.last_line else ""
            raise PassgoError(f"{self.name} gave no address.{said}")
        for _ in range(reader.found.qsize()):  # not all that fit the pattern need be ours
            with suppress(PassgoError):
                return await self._prove(address)
            address = reader.found.get_nowait()
        return await self._prove(address)

    def _arrive(self, address: str, port: int) -> Any:
        # A relay that could name its guests' addresses could guess at invites without limit.
        self._arrivals += 1
        return self._accept(f"relay {self.name}")

    async def _prove(self, address: str) -> Route:
        route = Route(self.name, address, self._login.hop if self._config.jump else None)
        reason = "it did not answer."
        with suppress(TimeoutError):
            async with asyncio.timeout(PROOF_SECONDS):
                for seconds in PROOF_WAITS:
                    await asyncio.sleep(seconds)
                    try:
                        await self._connect_to_ourselves(route)
                        return route
                    except (PassgoError, OSError, UnicodeError, asyncssh.Error) as error:
                        reason = _reason(error)
        raise PassgoError(f"{self.name} gave an address that does not lead here: {reason}")

    async def _connect_to_ourselves(self, route: Route) -> None:
        if not isinstance(self._proof, asyncssh.SSHKey):
            return await self._proof(route.address)
        target, before = route.target(""), self._arrivals
        async with AsyncExitStack() as stack:
            jump = await self._login.connect("guest") if route.jump else None
            if jump:
                stack.callback(jump.abort)
            key = await asyncssh.get_server_host_key(
                target.host, target.port, tunnel=jump, config=None
            )
        # Another game on this computer has the same key.
        if not key or key.public_data != self._proof.public_data or self._arrivals == before:
            raise PassgoError("another server answers there.")
        return None

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except asyncssh.PermissionDenied as error:
            raise PassgoError(f"{self.name} refused the login.") from error
        except asyncssh.ChannelListenError as error:
            raise PassgoError(f"{self.name} refused to open a tunnel.") from error
        except (OSError, UnicodeError, asyncssh.Error) as error:
            raise PassgoError(f"{self.name} cannot be reached: {_reason(error)}") from error


class _AnyAddress(dict[Any, Any]):
    """Stands in for asyncssh's table of listeners, and finds the only one whatever is asked for."""

    def get(self, key: object, default: object = None, /) -> Any:
        return next(iter(self.values()), default)


def _spawn(work: Coroutine[Any, Any, None], stack: AsyncExitStack) -> asyncio.Task[None]:
    task = asyncio.create_task(work)
    stack.callback(task.cancel)
    return task


async def _next_address(
    reader: AddressReader, closed: asyncio.Task[None], seconds: float
) -> str | None:
    """Nothing, if the time passes or the connection closes first."""
    getting = asyncio.create_task(reader.found.get())
    try:
        await asyncio.wait([getting, closed], timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        return getting.result() if getting.done() else None
    finally:
        getting.cancel()


def _reason(error: Exception) -> str:
    """A sentence to follow a colon."""
    if isinstance(error, TimeoutError):
        return "it did not answer."
    if isinstance(error, ConnectionRefusedError) or "Connect call failed" in str(error):
        return "nothing answers there."
    if isinstance(error, OSError):
        return explain(error)
    return printable(" ".join(str(error).split()))[:200].rstrip(".") + "."
