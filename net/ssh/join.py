"""`passgo join`: the wire protocol over the SSH subsystem."""

import asyncssh

from passgo.engine.errors import PassgoError, Refused
from passgo.net.client.client import Client
from passgo.net.protocol.framing import Link, StreamLink
from passgo.net.ssh.client_login import Secret, SshLogin, Trust, explain, is_passgo
from passgo.net.ssh.constants import SUBSYSTEM
from passgo.net.ssh.target import Hop, parse_target


async def join(text: str, trust: Trust | None = None, secret: Secret | None = None) -> Client:
    """A client for `INVITE@HOST[:PORT]` or a pasted `ssh` line. It redials by itself.

    `trust` is asked about a host key that `ssh` does not know; `secret`, for a relay's password.
    """
    target = parse_target(text)
    login = SshLogin(Hop(target.host, target.invite, target.port), trust, secret, target.jumps)
    place = Hop(target.host, port=target.port)

    async def dial(rejoin_code: str) -> Link:
        try:
            return await _open_link(await login.connect(rejoin_code))
        except OSError as error:
            raise PassgoError(f"Cannot join {place}: {explain(error)}") from error

    client = await Client.connect(dial, redial=True)
    client.name = client.name or target.name
    return client


async def _open_link(connection: asyncssh.SSHClientConnection) -> Link:
    try:
        writer, reader, _ = await connection.open_session(
            subsystem=SUBSYSTEM, encoding=None, request_pty=False, env={}, send_env=[]
        )
    except BaseException as error:
        connection.abort()
        if isinstance(error, asyncssh.ChannelOpenError) and not is_passgo(connection):
            raise Refused("That is an SSH server, but not passgo's; check the port.") from error
        if isinstance(error, asyncssh.Error):
            raise ConnectionError(error.reason) from error
        raise
    return StreamLink(reader, writer, close=connection.close)
