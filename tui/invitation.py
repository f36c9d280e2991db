"""The message that a host forwards, written for someone who has never seen a terminal."""

from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from passgo.engine.errors import BadInput
from passgo.net.protocol.messages import TableInfo
from passgo.net.ssh.target import Target, parse_target

COPY_ADVICE = "hold Shift (Fn in macOS Terminal, Option in iTerm2) and select it with the mouse"
_SSH_STEPS = (
    "open the app called Terminal (on Windows, PowerShell), paste the line below and press Enter. "
    "Whenever it asks whether to continue connecting, type yes and press Enter."
)

NEW_INVITE_OFFER = (
    "They could come back as someone else, from a browser or with another key. A new invite keeps"
    " them out, and those seated can still come back."
)


class Invitation(NamedTuple):
    """The best link and the best `ssh` line. Either may be empty."""

    link: str = ""
    line: str = ""

    @classmethod
    def to(cls, table: TableInfo, joined: Target | None = None) -> "Invitation":
        """`joined` is the address that this person used, of which the server may not know."""
        link, line = (next(iter(ways), "") for ways in (table.invite_links, table.invite_lines))
        if joined and table.invite and _is_local(line):
            line = joined.line(table.invite)
        return cls(link, line)

    def __bool__(self) -> bool:
        return bool(self.link or self.line)

    @property
    def is_local(self) -> bool:
        """Whether it works only on the host's own network."""
        return all(map(_is_local, filter(None, self)))

    def other_ways(self, table: TableInfo) -> list[str]:
        """By the host's other addresses, such as a VPN's."""
        return [way for way in (*table.invite_links, *table.invite_lines) if way not in self]

    def paragraphs(self) -> list[str]:
        """The link and the line each stand alone, so that they are easy to tap and to copy."""
        text = ["Come and play Monopoly with me! There is nothing to install."]
        if self.link:
            start = "Join my Wi-Fi or network, then open" if _is_local(self.link) else "Open"
            text += ["", f"{start} this link on any phone or computer:", self.link]
        if self.line:
            place = "a computer on my network" if _is_local(self.line) else "a computer"
            text += ["", f"{'Or, on' if self.link else 'On'} {place}, {_SSH_STEPS}", self.line]
        return [*text, "", self._screen_reader_advice()]

    def message(self) -> str:
        return "\n".join(self.paragraphs())

    def _screen_reader_advice(self) -> str:
        ways = ["choose Text mode on the page"] * bool(self.link)
        ways += ["put -T after ssh in the line"] * bool(self.line)
        return f"If you use a screen reader, plain mode is all text: {', or '.join(ways)}."


def _is_local(way: str) -> bool:
    try:
        if way.startswith("http"):
            host = urlsplit(way).hostname or ""
        elif (target := parse_target(way)).jumps:
            return False
        else:
            host = target.host
        return host == "localhost" or not ip_address(host).is_global
    except (BadInput, ValueError):  # a name, which anyone may be able to look up
        return False
