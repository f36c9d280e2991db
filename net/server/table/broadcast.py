"""Sending a table's changes to its participants. Views and events leave only through here."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from passgo.engine.events import Event
from passgo.net.protocol import messages as wire
from passgo.net.protocol.views import Fields, changes, raw
from passgo.net.server.table.presence import Participant
from passgo.net.server.table.table_info import common_info, finish_info, info_for, table_summary
from passgo.net.server.table.table_state import TableState


@dataclass
class _Sent:
    """What one participant has been sent, so that only changes need follow."""

    lines: deque[wire.Line]
    snapshot_key: object = None
    info: wire.TableInfo | None = None
    fields: Fields = field(default_factory=dict)
    proof_of: str = ""  # a game's id


class Broadcaster:
    def __init__(self, table: TableState) -> None:
        self._table = table
        self._chat: deque[wire.Line] = deque(maxlen=100)
        self._sent: WeakKeyDictionary[Participant, _Sent] = WeakKeyDictionary()

    def send_update(self, seat: int | None, events: Sequence[Event]) -> None:
        game = self._table.game
        for participant, sent in self._recipients():
            seats = self._table.presence.seats_of(participant)
            if sent.snapshot_key == self._snapshot_key(seats):  # or else a snapshot is due
                update = wire.Update(
                    game.number, seat, game.censored(events, seats), self._take_changes(sent, seats)
                )
                participant.connection.send(update)

    def announce(self, line: wire.Line) -> None:
        for participant, sent in self._recipients():
            if not line.comment:
                sent.lines.append(line)
            if sent.snapshot_key:  # the others will have it in their snapshot
                participant.connection.send(line)
        if line.kind != "notice" and not line.comment:  # those would be stale for a latecomer
            self._chat.append(line)

    def tell_first_clients(self, text: str) -> None:
        """A notice in place of an event that clients of revision 0 skip."""
        for participant in self._table.presence.participants:
            if not participant.connection.revision:
                participant.connection.send(wire.Line("notice", text))

    def refresh(self, seats: tuple[wire.SeatInfo, ...]) -> None:
        """Send everyone whatever has changed for them, other than by a move."""
        table, game = self._table, self._table.game
        if not table.presence.participants:
            return
        common, host = common_info(table, seats), table.presence.host
        for participant, sent in self._recipients():
            connection = participant.connection
            info = info_for(table, participant, common, host=participant is host)
            if connection.wants_proof and game.stage == "over" and sent.proof_of != game.id:
                sent.proof_of = game.id
                connection.send(game.proof)
            if sent.snapshot_key != self._snapshot_key(info.yours):
                connection.send(self._snapshot(sent, info, connection.revision))
            elif info != sent.info:
                # Before the start, players' names in the view change with no move being made.
                if changed := self._take_changes(sent, info.yours):
                    connection.send(wire.Update(game.number, None, raw([]), changed))
                connection.send(wire.TableUpdate(finish_info(table, info)))
            sent.info = info

    def send_unseated(self, participant: Participant) -> None:
        """For someone being removed, so that their client drops a rejoin code that is now void."""
        table = self._table
        common = common_info(table, table_summary(table).seats)
        info = info_for(table, participant, common, host=False)
        participant.connection.send(wire.TableUpdate(finish_info(table, info)))

    def invalidate_info(self) -> None:
        for sent in self._sent.values():
            sent.info = None

    def drop_notices(self) -> None:
        """At a rematch. The chat is kept, as the last game's, whose seats may have changed."""
        chat = (line for line in self._chat if line.kind == "chat")
        earlier = [replace(line, seat=None, offer=0, earlier=True) for line in chat]
        self._chat = deque(earlier, self._chat.maxlen)
        for sent in self._sent.values():
            sent.lines = self._chat.copy()

    def _recipients(self) -> list[tuple[Participant, _Sent]]:
        participants = self._table.presence.participants
        for participant in participants:
            if participant not in self._sent:
                self._sent[participant] = _Sent(self._chat.copy())
        return [(participant, self._sent[participant]) for participant in participants]

    def _snapshot_key(self, seats: tuple[int, ...]) -> object:
        """When this changes, a participant needs a new snapshot."""
        return self._table.game.id, self._table.game.stage == "waiting", seats

    def _take_changes(self, sent: _Sent, seats: tuple[int, ...]) -> Fields:
        before, sent.fields = sent.fields, self._table.game.fields(seats)
        return changes(before, sent.fields)

    def _snapshot(self, sent: _Sent, info: wire.TableInfo, revision: int) -> wire.Snapshot:
        game = self._table.game
        log = game.log_page(game.number + 1, info.yours)
        sent.snapshot_key, sent.fields = self._snapshot_key(info.yours), game.fields(info.yours)
        table, view = finish_info(self._table, info), game.config.fixed | sent.fields
        # The first clients would show the last game's chat as this one's.
        lines = tuple(line for line in sent.lines if revision or not line.earlier)
        return wire.Snapshot(table, game.ruleset.name, game.number, view, log, lines)
