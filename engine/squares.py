"""The base class of board squares."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from passgo.engine.text import clipped

NAME_FORMS = {"name": 30, "short": 12, "label": 5, "code": 3}  # and the cells that each may take
_Text = Annotated[str, Meta(max_length=120)]


class Square(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A square has names in four lengths. A missing one is cut from a longer one."""

    name: Annotated[str, Meta(min_length=1, max_length=120)]
    short: _Text = ""
    label: _Text = ""
    code: _Text = ""
    kind: str
    id: Annotated[str, Meta(max_length=40)] = ""  # what cards in its file call it
    note: _Text = ""

    def __post_init__(self) -> None:
        for form in ("short", "label", "code"):
            if not getattr(self, form):
                force_setattr(self, form, clipped(self.short or self.name, NAME_FORMS[form]))

    @property
    def brief(self) -> str:
        """For a list on a small card: `short`, unless that stops in the middle of a word."""
        cut = self.name.startswith(self.short) and self.name[len(self.short) :][:1].isalnum()
        return self.name if cut else self.short
