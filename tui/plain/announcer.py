"""Prints game events, table changes and prompts as they arrive."""

from passgo.engine.events import TurnBegan
from passgo.net.client.events import ClientEvent, Entered, Played, Reconnecting, TableChanged
from passgo.net.protocol.messages import Line, Lobby, SeatInfo, TableInfo
from passgo.tui.plain.console import Console

_RECAP_LINES = 12  # shown from the log on entering a game


class Announcer:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._client = console.client
        self._announced: set[str] = set()  # status lines already printed and still true

    def announce_arrival(self) -> None:
        client = self._client
        if client.at_table:
            self.announce(Entered(client.table, client.view, client.log))
        elif client.lobby:
            self.announce(client.lobby)

    def announce_departure(self) -> None:
        client = self._client
        if client.close_reason:
            self._console.tell(client.close_reason)
        if client.at_table and client.table.stage != "over":
            self._console.tell(*rejoin_lines(self._console))

    def announce(self, event: ClientEvent) -> None:
        console = self._console
        match event:
            case Played(_, events, _):
                console.tell(*console.narrate(events))
                if any(isinstance(each, TurnBegan) for each in events):
                    self._announced -= set(self._prompts())
            case Entered(table, view, log) if table.stage != "waiting":
                names = ", ".join(player.name for player in view.players)
                console.tell(f"{view.edition.title} edition, with {names}. Round {view.round}.")
                console.tell(*console.narrate(log)[-_RECAP_LINES:])
                self._announced -= set(self._prompts())
            case Line("notice", text):
                console.tell(text)
            case Line(_, text, name):
                console.tell(f"{name} says: {text}")
            case Reconnecting(reason):
                console.tell(f"{reason} Reconnecting.")
            case Lobby() | TableChanged() | Entered():
                pass
        self._announce_changes()

    def _announce_changes(self) -> None:
        client = self._client
        if client.at_table:
            lines = [*self._table_lines(client.table), *self._prompts()]
        else:
            lines = lobby_lines(client.lobby) if client.lobby else []
        self._console.tell(*(line for line in lines if line not in self._announced))
        self._announced = set(lines)

    def _table_lines(self, table: TableInfo) -> list[str]:
        lines = [*invite_lines(self._console)[:1], *rejoin_lines(self._console), *dice_lines(table)]
        if table.stage == "waiting":
            left = sum(seat.kind == "open" for seat in table.seats)
            start = " Type start to begin without them." if table.host else ""
            lines.append(f"Waiting for {left} more to sit down.{start}")
        if table.stage == "over":
            lines.append("The game is over. Type stats, rematch or quit.")
        if table.paused:
            lines.append(f"Paused. {table.paused}")
        for claim in table.knocks:
            asks = f"Someone at {claim.address} asks for {self._console.name(claim.seat)}'s seat."
            answer = f" Type admit {claim.id} or refuse {claim.id}." if table.yours else ""
            lines.append(asks + answer)
        return lines

    def _prompts(self) -> list[str]:
        client, name = self._client, self._console.name
        if client.table.stage != "playing":
            return []
        view = client.view
        mine = [seat for seat in client.seats if not client.table.seats[seat].auto]
        lines = [
            f"{name(offer.partner)}, you may accept {name(offer.maker)}"
            f" or reject {name(offer.maker)}."
            for offer in view.offers
            if offer.partner in mine
        ]
        if any(
            self._will_lapse_soon(offer.maker) for offer in view.offers if offer.partner in mine
        ):
            lines.append("For time to think, type wait.")
        prompt = self._console.presenter.prompt
        return lines + [
            f"{name(seat)}, {prompt(view, seat)}" for seat in mine if seat in view.owing
        ]

    def _will_lapse_soon(self, maker: int) -> bool:
        """Whether the offer is from a bot that will soon resume its turn. Not shown to scripts."""
        table = self._client.table
        in_turn = table.seats[maker].kind == "bot" and self._client.view.turn == maker
        return in_turn and table.pace != "instant"


def dice_lines(table: TableInfo) -> list[str]:
    if table.seeded:
        return ["The host chose the dice, with a seed or a scenario."]
    lines = [f"The dice are fixed by a secret whose hash is {table.commitment}"]
    if table.secret:
        lines.append(f"The secret was {table.secret}. To check it: passgo verify {table.id}")
    return lines


def invite_lines(console: Console) -> list[str]:
    table = console.client.table
    lines = console.lines_for(table.invite, table.invite_lines)
    return [f"Friends join with: {line}" for line in lines]


def rejoin_lines(console: Console) -> list[str]:
    table = console.client.table
    if console.is_serving or not table.yours:
        return []
    lines = console.lines_for(table.code, table.rejoin_lines)
    return [f"To get your seat back: {line}" for line in lines[:1]]


def lobby_lines(lobby: Lobby) -> list[str]:
    lines = [
        f"Table {table.id}: {table.edition}, {table.stage}, with "
        + ", ".join(map(_seat_name, table.seats))
        + (". You have a seat there." if table.yours else ".")
        for table in lobby.tables
    ]
    editions = ", ".join(edition.name for edition in lobby.editions)
    return [
        *lines,
        f"In the lobby. Type enter and a table, or open and an edition ({editions}),"
        " like: open us as Ann",
    ]


def _seat_name(seat: SeatInfo) -> str:
    return seat.name or "an open seat"
