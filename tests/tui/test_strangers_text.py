"""`passgo join` may reach a stranger's server, whose edition no check of ours has seen."""

import pytest
from msgspec.structs import replace

from passgo.engine.numbers import NumberStyle
from passgo.net.protocol.views import Codec
from tests.tui import tour

ODD = "\x1b[2J[/b]"
NOT_A_COLOUR = "#ffffff link='https://example.org'"


def spoiled(edition):
    edition = replace(
        edition,
        title=ODD,
        squares=[replace(square, note=ODD) for square in edition.squares],
        names=dict.fromkeys(edition.usual_names, ODD),
        numbers=NumberStyle(example="1\x1b234.5", short={1000: "{}\x1b"}),
        tokens=("\x1b",),
    )
    if edition.ruleset == "classic":
        return replace(edition, colors=dict.fromkeys(edition.usual_names, NOT_A_COLOUR))
    return replace(
        edition,
        sides={name: replace(side, color=NOT_A_COLOUR) for name, side in edition.sides.items()},
        pictures=dict.fromkeys(edition.pictures, ODD),
        keeper=replace(edition.keeper, name=ODD, sayings=(ODD,), picture=ODD),
    )


@pytest.mark.parametrize("stops", [tour.classic_early, tour.island_late])
async def test_nothing_in_an_edition_becomes_an_escape_code_or_a_style(monkeypatch, stops):
    decode = Codec.view

    def view(codec, fields):
        sent = decode(codec, fields)
        return replace(sent, edition=spoiled(sent.edition))

    monkeypatch.setattr(Codec, "view", view)
    async for name, person in stops((120, 30)):
        assert person.view.edition.title == ODD
        for segment in (segment for strip in person.strips() for segment in strip):
            assert "\x1b" not in segment.text, name
            assert not (segment.style and segment.style.link), name
