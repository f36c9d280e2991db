"""The waiting room: the invitation, the seats and chat, until the game begins or all are back."""

from collections.abc import Iterable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalGroup

from passgo.engine.sentences import counted
from passgo.net.protocol import messages as wire
from passgo.tui.base_app import app_of
from passgo.tui.screens.session.client_session import ClientSession
from passgo.tui.screens.session.going_online import online_keys
from passgo.tui.screens.session.host_controls import offer_seat_controls
from passgo.tui.screens.session.invitation import (
    HostListener,
    MessagePage,
    QrPage,
    host_notes,
    invitation_lines,
)
from passgo.tui.screens.session.live_panel import (
    LivePanel,
    game_summary,
    open_seats,
    seat_label,
    seat_status,
)
from passgo.tui.screens.session.take_seat import TakeSeatPanel
from passgo.tui.widgets.buttons import ButtonBar
from passgo.tui.widgets.chat_lines import ChatLog
from passgo.tui.widgets.keys import Key
from passgo.tui.widgets.menu import Menu, MenuItem
from passgo.tui.widgets.panel import TextBlock
from passgo.tui.widgets.qr_code import QrCode
from passgo.tui.widgets.text import Line, muted
from passgo.tui.widgets.window import shape_of

_WIDTH = 80  # of the box, without the QR code
_SOONER = "The host may start sooner."
_FRAME_ROWS = 4  # its border and buttons


class WaitingRoom(HostListener, LivePanel[None]):
    AUTO_FOCUS = "Menu"
    shows_chat = True

    def __init__(self, session: ClientSession) -> None:
        label = session.client.table.label
        super().__init__(
            f"Waiting room · {label}" if label else "Waiting room", session.client, page=True
        )
        self.session = session
        self.connection, self.status = TextBlock(classes="apart"), TextBlock(classes="apart")
        self.menu, self.chat, self.code = Menu(), ChatLog(), QrCode()
        self.code.display = False

    def body(self) -> ComposeResult:
        dice = [muted("The host chose the dice.")] * self.client.table.seeded
        with Horizontal(id="columns"):
            with VerticalGroup():
                yield TextBlock(game_summary(self.client.view), *dice)
                yield self.connection
                with Horizontal(id="middle"):
                    yield self.menu
                    say = Key("/", "Chat", app_of(self).chat.open)
                    yield Vertical(self.chat, ButtonBar(self, [say]), id="talk")
                yield self.status
            yield self.code

    def keys(self) -> Iterable[Key]:
        if self.client.at_table and self.client.table.host:
            yield Key("s", "Start now", partial(self.request, wire.Start()))
        if invitation := self.session.invitation:
            yield Key("c", "Invite", lambda: self.app.push_screen(MessagePage(self.session)))
        if invitation.link and not self.code.display:
            yield Key("r", "QR code", lambda: self.app.push_screen(QrPage(self.session)))
        yield from online_keys(self, self.session.local_host)
        if self.client.at_table and open_seats(self.client.table.seats):
            yield Key("a", "Add a player", lambda: self.app.push_screen(TakeSeatPanel(self.client)))
        yield Key("o", "Table", app_of(self).action_table_menu)
        yield Key("q", "Leave", app_of(self).action_leave)

    def on_resize(self) -> None:
        self.catch_up()

    def sync(self) -> None:
        table, shape = self.client.table, shape_of(self)
        if shape.narrow and shape.short:  # the seats come first, and `c` and `o` show the rest
            self.connection.say(*host_notes(self.session)[:1])
        else:
            self.connection.say(*invitation_lines(self.session))
        self._show_code()
        self.menu.show([self._seat(index) for index in range(len(table.seats))])
        self.chat.show(self.client.lines)
        self.status.say(self._status())

    def _show_code(self) -> None:
        """Beside the rest, in a window that has room."""
        link = self.session.invitation.link
        self.code.show(link)
        width, height = self.code.size_needed
        room = self.app.size
        fits = _WIDTH + width + 1 <= room.width and height + _FRAME_ROWS <= room.height
        self.code.display = bool(width) and fits and not shape_of(self).small
        self.query_one("#dialog").styles.width = _WIDTH + width + 1 if self.code.display else None

    def _seat(self, index: int) -> MenuItem:
        table = self.client.table
        if table.gathering and self.client.view.players[index].out:
            return MenuItem(seat_label(table, index), None, "out", id=index)
        can_change = table.host or (index in table.yours and not table.gathering)
        then = partial(offer_seat_controls, self, index) if can_change else None
        return MenuItem(seat_label(table, index), then, seat_status(table, index), id=index)

    def _status(self) -> Line:
        table = self.client.table
        if not self.client.connected:
            return muted("The connection dropped. Getting it back…")
        if table.gathering:
            advice = "A bot can stand in." if table.host else _SOONER
            return [f"Round {self.client.view.round}. {table.paused} ", muted(advice)]
        awaited = counted(len(open_seats(table.seats)), "more player")
        advice = "Enter changes a seat." if table.host else _SOONER
        watching = f" {len(table.spectators)} watching." if table.spectators else ""
        return [f"Waiting for {awaited}. ", muted(advice + watching)]
