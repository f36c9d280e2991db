"""The errors that people read."""


class PassgoError(Exception):
    """Something a person can put right. Its text is the whole report, with no traceback."""


class Refused(PassgoError):
    """A move or request was not allowed, and changed nothing."""


class BadInput(PassgoError):
    """A file, option or name cannot be used. It holds one line for each fault."""

    def __init__(self, *faults: str) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(self.faults)

    def within(self, place: object) -> "BadInput":
        """The same faults, each led by the file or option that holds it."""
        return BadInput(*(f"{place}: {fault}" for fault in self.faults))
