"""A connection's identity, and the server's limits."""

from msgspec import Struct


class Identity(Struct, frozen=True, kw_only=True):
    """What is known of a connection before its first message. `Server.admit` makes a guest's."""

    table: str = ""  # the game that it may enter
    lobby: bool = False  # whether it may see, enter and open other tables
    owner: bool = False  # the person running this process, who is every table's host
    word: str = ""  # the invite or rejoin code that it came by
    key: str = ""  # the fingerprint of a key whose private half it has proved that it holds
    address: str = ""
    name: str = ""  # given on the `ssh` line


class Limits(Struct, frozen=True, kw_only=True):
    connections: int = 200
    tables: int = 100
    tables_each: int = 10  # unfinished ones, opened from the lobby by one key or address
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
