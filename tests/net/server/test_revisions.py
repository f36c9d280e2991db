"""A client of the first release says no revision in its `hello`."""

import pytest

from passgo.engine.errors import PassgoError
from passgo.net.protocol import messages as wire
from tests.net.harness import setup_of

NEW_RULE = {"income_tax_percent": 10}


async def test_an_older_client_is_asked_to_upgrade_only_for_a_game_that_it_cannot_read(
    harness, monkeypatch
):
    usual, taxed = await harness.host("here open"), await harness.host("here open", rules=NEW_RULE)
    assert (await harness.guest(taxed.table.invite)).view.rules.income_tax_percent == 10
    monkeypatch.setattr(wire, "REVISION", 0)
    assert (await harness.guest(usual.table.invite)).table.id == usual.table.id
    with pytest.raises(PassgoError, match="needs a newer passgo"):
        await harness.guest(taxed.table.invite)


async def test_an_older_client_opens_no_table_that_it_could_not_enter(lobby, monkeypatch):
    monkeypatch.setattr(wire, "REVISION", 0)
    guest = await lobby.guest()
    with pytest.raises(PassgoError, match="needs a newer passgo"):
        await guest.request(wire.Open(setup_of("here open", rules=NEW_RULE)))
    assert (await lobby.guest()).lobby.tables == ()
