"""A mixin that keeps a screen up to date with a client's events while it is mounted."""

from typing import ClassVar

from textual.message_pump import MessagePump

from passgo.net.client.client import Client
from passgo.net.client.events import ClientEvent


class ClientListener(MessagePump):
    client: Client
    ignored_events: ClassVar[tuple[type, ...]] = ()
    _catch_up_due = False

    def receive(self, event: ClientEvent) -> None:
        """Note an event as it arrives, without touching the screen."""

    def catch_up(self) -> None:
        """Show the table as it is now. It is called after mounting, and once for a burst."""

    def on_mount(self) -> None:
        self._stop_listening = self.client.listen(self._listen)
        self._schedule_catch_up()

    def on_unmount(self) -> None:
        self._stop_listening()

    def _listen(self, event: ClientEvent) -> None:
        if not isinstance(event, self.ignored_events):
            self.receive(event)
            self._schedule_catch_up()

    def _schedule_catch_up(self) -> None:
        if not self._catch_up_due:
            self._catch_up_due = True
            self.call_later(self._run_catch_up)

    def _run_catch_up(self) -> None:
        self._catch_up_due = False
        self.catch_up()
