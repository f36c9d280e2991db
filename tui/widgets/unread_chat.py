"""The chat lines from other people that have come since chat was last read."""

from passgo.net.client.client import Client
from passgo.net.client.events import ClientEvent, Entered
from passgo.net.protocol.messages import Line, Lobby


class UnreadChat:
    def __init__(self, client: Client) -> None:
        self.client = client
        self.lines: list[Line] = []
        self._game, self._known = client.table.id if client.at_table else "", client.lines

    def follow(self, event: ClientEvent) -> bool:
        """Gives whether the event may have changed the chat."""
        client = self.client
        if isinstance(event, Line):
            self._add([event])
        elif isinstance(event, Entered):  # after a drop, its lines include those that were missed
            if self._game == event.table.id:
                self._add([line for line in client.lines if line not in self._known])
            self._game, self._known = event.table.id, client.lines
        elif isinstance(event, Lobby):
            self.lines.clear()
        return isinstance(event, Line | Entered | Lobby)

    def _add(self, lines: list[Line]) -> None:
        spoken = (line for line in lines if line.kind == "chat" and not line.comment)
        self.lines += (line for line in spoken if line.seat not in self.client.seats)
