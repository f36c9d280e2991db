"""What the dialogs' tests share: a position, a guest, a finished game and ways to point."""

from rich.cells import cell_len

from passgo.net.protocol import messages as wire
from passgo.net.server.access import Identity

# Ann has light blue built on and two reds. Bo has orange built on, the last red and a mortgage.
MIDGAME = {
    "Ann": {
        "cash": 600,
        "deeds": [5, 6, 8, 9, 15, 21, 23, 31],
        "mortgaged": [15],
        "buildings": {"6": 2, "8": 2, "9": 2},
        "jail_cards": ["chance"],
    },
    "Bo": {
        "cash": 900,
        "deeds": [16, 18, 19, 24, 25, 32, 34],
        "mortgaged": [25],
        "buildings": {"16": 3, "18": 3, "19": 3},
    },
}


def line_with(person, text):
    """The line on which the text last appears, with its spacing closed up."""
    return " ".join(person.text().split("\n")[person.find(text)[1]].split())


def beside(person, text, mark):
    """Where the first mark after the text is."""
    y = person.find(text)[1]
    line = person.text().split("\n")[y]
    return cell_len(line[: line.index(mark, line.index(text) + len(text))]), y


async def click_scroll_bar(person):
    """Click the foot of the dialog's scroll bar, which scrolls down a page."""
    area = person.app.screen.query_one("ScrollSheet").region
    await person.click((area.right - 1, area.bottom - 1))


async def make_moves(client, seat, *lines):
    """Make moves behind the dialog's back."""
    for line in lines:
        await client.play(seat, client.ruleset.parse(client.view, seat, line))


async def guest_at(person, name):
    """Another connection, in the open seat."""
    guest = await person.server.connect(Identity(table=person.client.table.id))
    await guest.request(wire.Sit(name))
    await person.client.until(lambda: person.client.table.stage == "playing")
    await person.settle()
    return guest


async def play_out(client):
    """Have bots play this keyboard's seats to the end."""
    client.set_pace("instant")
    for seat in client.seats:
        await client.request(wire.Auto(seat, True))
    await client.until(lambda: client.view.over)


async def answered(person):
    """Wait for the answers to a dialog's own questions, which `settle` leaves running."""
    await person.settle()
    workers, dialog = person.app.workers, person.app.screen
    await person.until(lambda: all(each.is_finished for each in workers if each.node is dialog))
    await person.settle()
