"""Exceptions whose messages are shown to users."""

from collections.abc import Iterator
from contextlib import contextmanager


class PassgoError(Exception):
    """An error that the user can correct. Its message is shown without a traceback."""


class Refused(PassgoError):
    """A move or request was not allowed, and changed nothing."""


class BadInput(PassgoError):
    """A file, option or name cannot be used. It holds one line for each problem."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(self.problems)

    def within(self, place: object) -> "BadInput":
        """A copy with each problem prefixed by the file or option that it is in."""
        return BadInput(*(f"{place}: {problem}" for problem in self.problems))


@contextmanager
def reported_in(place: object) -> Iterator[None]:
    """Prefix the problems of any `BadInput` raised inside with this file or option."""
    try:
        yield
    except BadInput as error:
        raise error.within(place) from None
