"""The JSON messages between the page and its host. The terminal's bytes go in binary frames.

The host serves the page that speaks them, so they are no part of the public interface.
`page/messages.d.ts` has the same types.
"""

from typing import Annotated

from msgspec import Meta, Struct, json

Cells = Annotated[int, Meta(ge=1, le=10_000)]
Word = Annotated[str, Meta(max_length=200)]


class Message(Struct, frozen=True, tag=str.lower):
    pass


class Hello(Message, frozen=True):
    """The page's first message."""

    invite: Word  # the link's fragment
    columns: Cells = 80
    rows: Cells = 24
    plain: bool = False
    touch: bool = False
    seat: Word = ""  # these two are from the last `Seat` that this browser was sent
    name: Word = ""
    path: Annotated[str, Meta(pattern=r"^/[\w/.~%-]{0,200}\Z")] = "/"  # a proxy may add a prefix


class Resize(Message, frozen=True):
    columns: Cells
    rows: Cells


class Ping(Message, frozen=True):
    """Sent back as it is. A script cannot see the WebSocket's own pings."""


class Probe(Message, frozen=True):
    """In place of `Hello`, from a host that is testing a route to itself. Each end's id."""

    listener: Word = ""


class Seat(Message, frozen=True):
    """What gets this guest their seat back. Empty if they have none."""

    token: str = ""
    name: str = ""


class Status(Message, frozen=True):
    """What the table is waiting for this guest to do, for the tab's title. Empty if nothing."""

    text: str = ""


class Field(Message, frozen=True):
    """The text field that has the keyboard."""

    x: int
    y: int
    before: str  # what Backspace would delete, from the start of the field
    room: int  # for more characters
    digits: bool
    default: str  # what stands in it until something is typed


class NoField(Message, frozen=True):
    pass


class End(Message, frozen=True):
    """The host's last message. With `retry`, the page keeps trying to come back."""

    reason: str
    retry: bool = False


decode = json.Decoder(Hello | Resize | Ping | Probe).decode
encode = json.encode
