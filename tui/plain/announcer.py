"""Prints game events, table changes and prompts as they arrive."""

from passgo.engine.events import TurnBegan
from passgo.engine.sentences import in_words
from passgo.net.client.events import ClientEvent, Entered, Played, Reconnecting, TableChanged
from passgo.net.protocol.messages import Line, Lobby, SeatInfo, TableInfo
from passgo.tui.idle_tables import stage_of
from passgo.tui.plain import prompts
from passgo.tui.plain.console import Console
from passgo.tui.plain.narration import narrate
from passgo.tui.record_text import running_score

_RECAP_SENTENCES = 8  # told from the log on entering a game


class Announcer:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._client = console.client
        self._announced: set[str] = set()  # status lines already printed and still true
        self._heard: set[tuple[int, int]] = set()  # (seat, decision), put in full in this turn

    def announce_arrival(self) -> None:
        client = self._client
        if client.at_table:
            self.announce(Entered(client.table, client.view, client.log))
        elif client.lobby:
            self.announce(client.lobby)

    def announce_departure(self) -> None:
        client = self._client
        self._console.tell_events()
        if client.close_reason:
            self._console.tell(client.close_reason)
        if client.at_table and client.table.stage != "over":
            self._console.tell(*rejoin_lines(self._console))

    def announce(self, event: ClientEvent) -> None:
        console = self._console
        match event:
            case Played():
                self._narrate(event)
            case Entered():
                self._recap(event)
            case Line("notice", text):
                console.tell(text)
            case Line(_, text, name, offer=offer) if offer:
                console.tell(f"With the offer, {name} says: {text}")
            case Line(_, text, name):
                console.tell(f"{name} says: {text}")
            case Reconnecting(reason):
                console.tell(f"{reason} Reconnecting.")
            case Lobby():
                console.untold, console.follow_up = [], None
            case TableChanged():
                pass
        console.hold.follow_offers()
        if not self._bots_play_on():
            console.tell_events()
        self._announce_status()
        self._announce_questions(in_full=isinstance(event, Entered))

    def _narrate(self, played: Played) -> None:
        """A bot's turn is kept back until it ends, to be told as one line."""
        console, client = self._console, self._client
        console.untold += played.events
        is_own = played.seat in client.seats and not prompts.is_automatic(client, played.seat)
        turn_began = any(isinstance(event, TurnBegan) for event in played.events)
        if is_own:
            console.follow_up = None
        if turn_began:
            self._heard.clear()
        if is_own or turn_began:
            console.tell_events()

    def _recap(self, entered: Entered) -> None:
        console, view = self._console, entered.view
        console.untold, console.prompts, console.follow_up = [], {}, None
        self._heard.clear()
        if entered.table.stage != "waiting":
            names = ", ".join(player.name for player in view.players)
            console.tell(f"{view.edition.title} edition, with {names}. Round {view.round}.")
            if entered.table.stage == "playing" and entered.table.games_played:
                console.tell(running_score(entered.table))
            if plan := entered.table.rematch_plan:
                console.tell(f"The host would like a rematch, with changes: {plan}.")
            if recap := narrate(self._client, entered.log, brief=console.brief):
                console.tell(" ".join(recap[-_RECAP_SENTENCES:]))

    def _bots_play_on(self) -> bool:
        client = self._client
        if not client.at_table or client.table.stage != "playing" or client.view.over:
            return False
        if client.table.paused or client.table.holding or client.table.undo:
            return False
        automatic = (prompts.is_automatic(client, seat) for seat in client.view.owing)
        return all(automatic) or prompts.bots_are_bidding(client)

    def _announce_status(self) -> None:
        client = self._client
        if client.at_table:
            lines = self._table_lines(client.table)
        else:
            lines = lobby_lines(client.lobby) if client.lobby else []
        self._console.tell(*(line for line in lines if line not in self._announced))
        self._announced = set(lines)

    def _announce_questions(self, in_full: bool) -> None:
        console, client = self._console, self._client
        standing = list(prompts.askings(console, self._heard)) if client.at_table else []
        asked = {key: question for key, question, _ in standing}
        console.prompts = {key: asked[key] for key in console.prompts if key in asked}
        for key, question, line in standing:
            if key in console.prompts:
                continue
            console.prompts[key] = question
            console.tell(question.text if in_full else line)
            if question.is_decision and question.seat is not None:
                self._heard.add((question.seat, client.view.decision_id))
            if console.follow_up and not console.follow_up.reply:
                console.follow_up = None  # `yes` answers what was asked last

    def _table_lines(self, table: TableInfo) -> list[str]:
        console = self._console
        lines = [*invite_lines(console), *rejoin_lines(console)]
        if table.seeded or not console.brief:  # a hash takes half a minute to hear
            lines += dice_lines(table)
        if not table.yours:
            lines += [f"You have asked for {console.name(c.seat)}'s seat." for c in table.knocks]
        return lines + status_lines(console)


def status_lines(console: Console) -> list[str]:
    """What the table waits for, when that is not someone at this keyboard."""
    table = console.client.table
    if table.stage == "waiting":
        left = sum(seat.kind == "open" for seat in table.seats)
        start = " Type start to begin without them." if table.host else ""
        return [f"Waiting for {left} more to sit down.{start}"]
    if table.stage == "over":
        lines = ["The game is over. Type stats, review, rematch or quit."]
        return lines + [running_score(table)] * (table.games_played > 1)
    if table.gathering:
        return [table.paused + " Type start to go on without them." * table.host]
    if table.undo and not table.paused:
        names = in_words([console.name(seat) for seat in table.undo.waiting])
        waiting = f"Waiting for {names} to allow {console.name(table.undo.seat)}'s undo."
        return [waiting] if set(table.undo.waiting).isdisjoint(table.yours) else []
    line = f"Paused. {table.paused}" if table.paused else prompts.waiting_line(console)
    return [line] if line else []


def dice_lines(table: TableInfo) -> list[str]:
    if table.seeded:
        return ["The host chose the dice, with a seed or a scenario."]
    lines = [f"The dice are fixed by a secret whose hash is {table.commitment}"]
    if table.secret:
        lines.append(f"The secret was {table.secret}. To check it: passgo verify {table.id}")
    return lines


def invite_lines(console: Console) -> list[str]:
    """A link is slow to hear, so only the host is told it unasked."""
    link, line = console.invitation
    lines = [f"Friends join with: {line}"] if line else []
    return [*lines, f"Or in a browser: {link}"] if link and console.client.table.host else lines


def rejoin_lines(console: Console) -> list[str]:
    table = console.client.table
    if console.is_serving or not table.yours:
        return []
    lines = console.ssh_lines(table.code) if console.ssh_lines else table.rejoin_lines
    return [f"To get your seat back: {line}" for line in lines[:1]]


def lobby_lines(lobby: Lobby) -> list[str]:
    lines = [
        f"Table {table.id}: {table.edition}, {stage_of(table)}, with "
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
