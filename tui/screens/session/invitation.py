"""The invitation on screen: its summary in a panel, the whole message, and the link's QR code."""

from collections.abc import Iterable
from functools import partial

from textual.app import App, ComposeResult
from textual.containers import VerticalScroll
from textual.screen import ModalScreen

from passgo.net.client.events import Played
from passgo.tui.dialogs.client_listener import ClientListener
from passgo.tui.invitation import COPY_ADVICE, Invitation
from passgo.tui.screens.session.client_session import ClientSession
from passgo.tui.theme.app import is_ascii
from passgo.tui.widgets.buttons import ButtonBar
from passgo.tui.widgets.keys import Key, KeyHandler, key_group
from passgo.tui.widgets.panel import TextBlock
from passgo.tui.widgets.qr_code import QrCode
from passgo.tui.widgets.styles import read_styles
from passgo.tui.widgets.text import Line, Span, bold, muted


def invitation_lines(session: ClientSession) -> list[Line]:
    """The link and line for friends, the host's notes on them, and a guest's own way back."""
    lines: list[Line] = []
    if invitation := session.invitation:
        who = "Friends on this network" if invitation.is_local else "Friends"
        ways = [bold(way, "gold") for way in invitation if way]
        lines += [muted(f"{who} join by {'either of these' if ways[1:] else 'this'}:"), *ways]
    lines += host_notes(session)
    if rejoin := session.rejoin_line:
        lines += [""] * bool(lines)
        lines += [muted("Keep this one to yourself. It gets your seat back:"), bold(rejoin)]
    return lines


def host_notes(session: ClientSession) -> list[Line]:
    if not (host := session.local_host):
        return []
    notes: list[Line] = [muted(" ".join(host.notes))] if host.notes else []
    return [*notes, *(Span(warning, "loss") for warning in host.warnings)]


def copy(app: App[object], text: str) -> None:
    app.copy_to_clipboard(text)
    app.clear_notifications()
    app.notify(f"Copied, if your terminal allows it. If not, {COPY_ADVICE}.")


class HostListener(ClientListener):
    """Also catches up when the host's notes change, of which the client hears nothing."""

    session: ClientSession

    def on_mount(self) -> None:
        if self.session.local_host:
            self.session.local_host.watchers.add(self._schedule_catch_up)

    def on_unmount(self) -> None:
        if self.session.local_host:
            self.session.local_host.watchers.discard(self._schedule_catch_up)


class _BarePage(HostListener, KeyHandler, ModalScreen[None]):
    """It has no border, which a mouse would select with the text and a code has no room for."""

    DEFAULT_CSS = read_styles(__file__)
    SCOPED_CSS = False
    ignored_events = (Played,)

    def __init__(self, session: ClientSession) -> None:
        super().__init__(classes="bare-page")
        self.session, self.client = session, session.client
        self.button_bar = ButtonBar(self, self.keys())

    def keys(self) -> Iterable[Key]:
        yield Key("escape", "Go back", self.dismiss, primary=True)

    def refresh_keys(self) -> None:
        self.button_bar.show(self.keys())


class MessagePage(_BarePage):
    """Copies the message to forward, and shows it for terminals that allow no copying."""

    AUTO_FOCUS = ""

    def __init__(self, session: ClientSession) -> None:
        super().__init__(session)
        self.message = TextBlock()
        self.scroller = VerticalScroll()
        self._copied: Invitation | None = None
        self._advice = TextBlock()

    def compose(self) -> ComposeResult:
        with self.scroller:
            yield self._advice
            yield self.message
        yield self.button_bar

    def on_mount(self) -> None:
        self._copy_message()

    def keys(self) -> Iterable[Key]:
        link, line = self.session.invitation
        yield Key("c", "Copy all", self._copy_message)
        if link:
            yield Key("l", "Copy link", partial(copy, self.app, link))
        if line:
            yield Key("s", "Copy line", partial(copy, self.app, line))
        if link:
            yield Key("r", "QR code", lambda: self.app.push_screen(QrPage(self.session)))
        yield from super().keys()
        steps = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8}
        yield from key_group(steps, lambda by: self.scroller.scroll_relative(y=by, animate=False))

    def catch_up(self) -> None:
        invitation = self.session.invitation
        lines: list[Line] = [
            bold(text, "gold") if text and text in invitation else text
            for text in invitation.paragraphs()
        ]
        if self.session.is_serving and (others := invitation.other_ways(self.client.table)):
            lines += ["", muted("This computer's other addresses, for friends who are on those:")]
            lines += map(muted, others)
        if notes := host_notes(self.session):
            lines += ["", *notes]
        self.message.say(*lines)
        if invitation == self._copied:
            advice = muted(f"Paste this to your friends. If nothing was copied, {COPY_ADVICE}.")
        else:
            advice = Span("The invitation has changed. Press c to copy it again.", "loss")
        self._advice.say(advice, "")
        self.refresh_keys()

    def _copy_message(self) -> None:
        self._copied = self.session.invitation
        self.app.copy_to_clipboard(self._copied.message())
        self.catch_up()


class QrPage(_BarePage):
    def __init__(self, session: ClientSession) -> None:
        super().__init__(session)
        self.code, self.caption = QrCode(), TextBlock()

    def compose(self) -> ComposeResult:
        yield self.code
        yield self.caption
        yield self.button_bar

    def on_resize(self) -> None:
        self.catch_up()

    def catch_up(self) -> None:
        link = self.session.invitation.link
        self.code.show(link)
        width, height = self.code.size_needed
        spare_rows = self.size.height - height - 1
        self.code.display = bool(link) and width <= self.size.width and spare_rows >= 0
        self.code.styles.margin = (0, 0, 0, max(0, self.size.width - width) // 2)
        if not link:
            self.caption.say("There is no link now.")
        elif not self.code.display:
            remedy = ", or turn ASCII off in Settings" if is_ascii(self) else ""
            self.caption.say(
                f"The code needs a window of {width}x{height + 1}. "
                f"Enlarge it or make the text smaller{remedy}. The link is:",
                bold(link, "gold"),
            )
        else:
            place = "on this network" if Invitation(link).is_local else "anywhere"
            self.caption.say(*[muted(f"Scan it with a phone {place}.")] * bool(spare_rows))
