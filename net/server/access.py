"""A connection's identity, and the server's limits."""

from ipaddress import IPv6Address, ip_address, ip_network

from msgspec import Struct

from passgo.engine.errors import Refused

SPARE_CONNECTIONS = 20  # that a listener takes beyond the limit, to learn who is a player


class ServerFull(Refused):
    """A limit has been reached, so trying again later may help."""


def origin(address: str) -> str:
    """What counts as one address. One IPv6 machine can have all of a /64."""
    try:
        ip = ip_address(address)
    except ValueError:
        return address
    if isinstance(ip, IPv6Address):
        return str(ip.ipv4_mapped or ip_network((int(ip), 64), strict=False))
    return address


class Identity(Struct, frozen=True, kw_only=True):
    """What is known of a connection before its first message. `Server.admit` makes a guest's."""

    table: str = ""  # the game that it may enter
    lobby: bool = False  # whether it may see, enter and open other tables
    owner: bool = False  # the person running this process, who is every table's host
    word: str = ""  # the invite or rejoin code that it came by
    key: str = ""  # the fingerprint of a key whose private half it has proved that it holds
    address: str = ""  # an IP address; or else a relay's name, which many guests share
    name: str = ""  # given on the `ssh` line

    @property
    def origin(self) -> str:
        """The address that limits and bans go by. A relay's is nobody's, and gives ""."""
        try:
            ip_address(self.address)
        except ValueError:
            return ""
        return origin(self.address)

    def is_same_person(self, other: "Identity", *, by_address: bool) -> bool:
        """By key; or by address, for two without keys or if `by_address`."""
        if self.key and self.key == other.key:
            return True
        by_address = by_address or not (self.key or other.key)
        return by_address and bool(self.origin) and self.origin == other.origin


class Retention(Struct, frozen=True, kw_only=True):
    """How long a lobby's games can be entered, and what becomes of them then."""

    days: float = 30.0  # after a player was last at the table
    delete: bool = False


class Limits(Struct, frozen=True, kw_only=True):
    connections: int = 200
    tables: int = 100  # that someone is at
    tables_each: int = 10  # of those, kept open by one key or address
    games_each: int = 1000  # on the disk, opened from the lobby by one key or address
    wrong_invites_a_minute: int = 10  # from one address
    message_bytes: int = 64 * 1024
    messages_a_second: int = 100
    chat_lines_a_second: int = 5
    grace_seconds: float = 30.0  # before a bot plays for someone who has dropped
    hold_seconds: float = 60.0  # that one player may keep the bots, and so the others, waiting
    bot_seconds: float = 30.0  # before a bot counts as hung

    def connection_refusal(self, open_already: int) -> str:
        """Why there is no room for another connection, or "" if there is."""
        full = open_already >= self.connections
        return f"The server is full: its limit is {self.connections} connections." if full else ""
