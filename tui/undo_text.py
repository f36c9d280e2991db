"""What a request to undo would take back, for the screen and for plain mode."""

from passgo.net.protocol.messages import UndoRequest

_MOST_LISTED = 3


def later_moves(asked: UndoRequest) -> list[str]:
    """The moves that would go with the one asked for. Of many, the last ones."""
    if len(asked.since) <= _MOST_LISTED:
        return [*asked.since]
    last = asked.since[1 - _MOST_LISTED :]
    return [f"{len(asked.since) - len(last)} more moves", *last]
