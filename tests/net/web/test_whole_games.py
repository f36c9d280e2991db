"""A guest in real Chromium plays a game out, beside a guest on real `ssh` and a bot."""

from contextlib import asynccontextmanager

import pytest

from passgo.net.protocol.messages import SeatSetup
from passgo.net.web import link
from tests.net.ssh.openssh import SshUser
from tests.net.web.chromium import DEVICES, needs_chromium, visiting
from tests.net.web.hosts import OPEN, FaultyNetwork, web_hosting
from tests.waiting import eventually

pytestmark = [needs_chromium, pytest.mark.parametrize("device", DEVICES)]

# Ann lands on Baltic Avenue and Bo on Reading Railroad. The bot is too poor to outbid her.
CLASSIC = """
players = ["Ann", "Bo", "Cy"]
dice = [1, 2, 1, 4, 4, 6]
rules.rounds = 1
setup.Bo.deeds = [39]
setup.Cy.cash = 150
"""
# Ann passes GO to a fruit island.
ISLAND = """
edition = "island"
players = ["Ann", "Bo", "Cy"]
dice = [2, "bug", 3, "bug", 3, "bug"]
rules.rounds = 1
piles = { 1 = [2], 3 = [1, 1] }
decks.decorations = [{ cost = 4, miles = 20 }]
setup.Ann = { at = 31, skill = "merchant" }
setup.Bo.chips = ["7:3"]
"""


@asynccontextmanager
async def game_night(tmp_path, scenario, device):
    """Everyone is seated, and Ann has chatted, reloaded and lost her connection."""
    (tmp_path / "game.toml").write_text(scenario)
    async with (
        web_hosting((OPEN, OPEN, SeatSetup("bot")), scenario=tmp_path / "game.toml") as host,
        FaultyNetwork(host.web.port) as network,
        SshUser(tmp_path) as ssh_user,
        visiting(device) as ann,
    ):
        await ann.sit_down(link(network.base, host.token))
        await host.seats(0)
        bo = ssh_user.ssh(host.ssh_line, "-T", name="Bo")
        await ann.has_title("Your turn")

        await ann.sees("Ann, your turn")  # the title changes before the table is drawn
        await ann.choose("/", "Chat")
        await ann.enter("héllo <b>猫</b>")
        await bo.shows("héllo <b>猫</b>")
        await bo.type("say good luck\n")
        await ann.sees("good luck")

        await ann.page.reload()
        await ann.has_title("Your turn")
        network.cut()
        await ann.sees("Reconnecting", within="#offline")
        await host.seats(0, "away")
        network.is_up = True
        await ann.has_title("Your turn")
        await host.seats(0)
        yield host.owner, ann, bo


async def offer_cash_for(ann, wanted: str, amount: int, zero: str) -> None:
    await ann.choose("t", "Trade")
    await ann.sees("Pick what each side gives")
    await ann.click(wanted)
    await ann.sees("[✓]")
    if "You give" in "".join(await ann.rows()):  # a narrow window shows one side at a time
        await ann.click("You give")
        await ann.stops_seeing("[✓]")
    if ann.is_phone:
        await ann.click(zero, first=True)
        await ann.enter(str(amount))
    else:
        await ann.page.keyboard.press("ArrowLeft")
        await ann.page.keyboard.type(str(amount))
    await ann.sees(zero.replace("0", str(amount)).strip())
    await ann.choose("s", "Send")


async def accept(table, ann, bo) -> None:
    await eventually(lambda: table.view.offers)
    await bo.type("accept Ann\n")
    await ann.sees("It's a deal")
    await ann.choose("Escape", "Close")
    await ann.stops_seeing("It's a deal")


async def test_a_classic_game(tmp_path, device):
    async with game_night(tmp_path, CLASSIC, device) as (table, ann, bo):
        await ann.choose(" ", "Roll")
        await ann.choose("b", "Buy $60")
        await ann.sees("End turn")
        await offer_cash_for(ann, "Boardwalk", 300, " $0 ")
        await accept(table, ann, bo)
        await ann.choose(" ", "End turn")
        await ann.has_title("^passgo$")

        await bo.type("roll\ndecline\n")
        await eventually(lambda: table.view.auction and table.view.auction.high_bid)
        await ann.sees(f"Cy bids ${table.view.auction.high_bid}")  # which moves the buttons
        await ann.choose("n", "Bid…")
        await ann.sees("How much do you bid")
        await ann.enter("199")
        if ann.is_phone:
            assert await ann.page.get_attribute("#composed", "inputmode") == "numeric"
        await bo.shows(r"Ann bids? \$199")
        await bo.type("pass\n")
        await eventually(lambda: table.view.decision != "bid", lambda: bo.text)
        await bo.type("end\n")
        await ann.sees("Bo wins")
        await bo.shows("The game is over")
        assert table.view.players[0].cash == 1500 - 60 - 300 - 199


async def test_an_island_game(tmp_path, device):
    async with game_night(tmp_path, ISLAND, device) as (table, ann, bo):
        await offer_cash_for(ann, "Fossil", 5, " 0b ")
        await accept(table, ann, bo)
        await ann.choose(" ", "Roll")
        await ann.choose("1", "[1 ")
        await eventually(lambda: table.view.players[0].decorations)
        await ann.stops_seeing("[1 ")  # or the tap may go to where the next button was
        await ann.choose("e", "End turn")
        await ann.has_title("^passgo$")
        await bo.type("auto\n")
        await ann.sees("Ann wins")
        await bo.shows("The game is over")
        assert table.view.players[0].bells == 10 - 5 - 4
