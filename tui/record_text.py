"""The records and a series' running score as sentences, for the screen and plain mode alike."""

from __future__ import annotations

from typing import TYPE_CHECKING

from passgo.engine.errors import BadInput
from passgo.engine.sentences import counted
from passgo.engine.text import quoted, suggestion

if TYPE_CHECKING:
    from passgo.net.protocol.messages import TableInfo
    from passgo.net.saves.scoreboard import HeadToHead, PlayerRecord, Scoreboard

NO_RECORDS = "No game has been finished yet."


def board_heading(board: Scoreboard) -> str:
    return f"{board.edition or 'All editions'}: {counted(board.games, 'game')}"


def record_name(record: PlayerRecord) -> str:
    return f"{record.name} (bot)" if record.is_bot else record.name


def record_line(record: PlayerRecord) -> str:
    return f"won {record.wins} of {record.games} ({record.percent}%)"


def head_to_head_line(tally: HeadToHead) -> str:
    return f"{tally.wins} to {tally.losses} in {counted(tally.games, 'game')}"


def record_sentences(boards: list[Scoreboard], name: str = "") -> list[str]:
    """Everyone's records; or one name's, with their head-to-head."""
    if not boards:
        return [NO_RECORDS]
    if name:
        require_name(boards, name)
    lines = []
    for board in boards:
        if not name:
            lines.append(f"{board_heading(board)}.")
            lines += [f"{record_name(each)} {record_line(each)}." for each in board.players]
        elif record := board.find(name):
            lines.append(f"{board.edition or 'All editions'}: {record.name} {record_line(record)}.")
            lines += [
                f"Against {record_name(rival)}: {head_to_head_line(tally)}."
                for rival, tally in record.rivals()
            ]
    return lines


def require_name(boards: list[Scoreboard], name: str) -> None:
    if not boards[0].find(name):
        fix = suggestion(name, [each.name for each in boards[0].players[:20]])
        raise BadInput(f"Nobody called {quoted(name)} has finished a game. {fix}")


def running_score(table: TableInfo) -> str:
    """Who has won how many of this game and the earlier ones that it is a rematch of."""
    if not table.games_played:
        return ""
    seats = sorted((seat for seat in table.seats if seat.name), key=lambda seat: -seat.wins)
    score = ", ".join(f"{seat.name} {seat.wins}" for seat in seats)
    return f"After {counted(table.games_played, 'game')}: {score}."
