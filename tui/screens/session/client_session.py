"""A client's session: its connection, and the links and lines that lead to its table."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from passgo.net.client.client import Client
from passgo.net.protocol.messages import SeatClaim, TableInfo
from passgo.tui.exit_message import SshLines, rejoin_line
from passgo.tui.local_host import LocalHost

if TYPE_CHECKING:
    from passgo.tui.first_game.guide import GuidedClient
    from passgo.tui.invitation import Invitation

LeaveChoice = Literal["leave", "serve", "lobby"]


@dataclass
class ClientSession:
    client: Client
    ssh_lines: SshLines
    local_host: LocalHost | None = None  # only for the local user

    @property
    def is_serving(self) -> bool:
        """Whether the game runs in this person's own process."""
        return bool(self.local_host and self.local_host.is_serving)

    @property
    def guide(self) -> GuidedClient | None:
        """The client, if this is a guided game."""
        return self.local_host.guide if self.local_host else None

    @property
    def invitation(self) -> Invitation:
        from passgo.tui.invitation import Invitation

        if not self.client.at_table:
            return Invitation()
        return Invitation.to(self.client.table, self.local_host.joined if self.local_host else None)

    @property
    def rejoin_line(self) -> str:
        return "" if self.is_serving else rejoin_line(self.client, self.ssh_lines)


def answerable_claims(table: TableInfo) -> tuple[SeatClaim, ...]:
    """Someone with no seat is shown only their own claim."""
    return table.knocks if table.yours or table.host else ()
