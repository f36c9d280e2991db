"""Which of a lobby's games nobody is playing, for the screen and for plain mode."""

from passgo.net.protocol.messages import TableSummary


def is_idle(table: TableSummary) -> bool:
    people = [seat.presence for seat in table.seats if seat.kind == "person"]
    return bool(people) and "here" not in people


def stage_of(table: TableSummary) -> str:
    return "all away" if is_idle(table) and table.stage != "over" else table.stage
