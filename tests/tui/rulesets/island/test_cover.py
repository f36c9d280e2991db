"""Secrets at a shared keyboard."""

from tests.tui.harness import BOT, open_table

# Every place that could give a secret away: a drawn task, a sale, each dialog, another's hand.
KEYS = ("space", "c", "1", "escape", "r", "escape", "t", "down", "space", "left", "down", "space")


def table(values, task, players=("Ann", "Bo")):
    hand = {
        "chips": [f"{pile}:{value}" for pile, value in zip((1, 9, 3), values, strict=True)],
        "cards": [{"kind": "task", "chips": task, "miles": sum(values)}],
    }
    return open_table(
        *players,
        edition="island",
        size=(200, 50),  # so that the hand shows beside a dialog
        dice=[6, "wild"],
        decks={"miles": hand["cards"]},
        setup={"Ann": hand, players[1] if players[1] is not BOT else "Bot1": hand},
    )


async def screens(values, task):
    async with table(values, task) as ann:
        seen = []
        for key in (*KEYS, "s", "escape", "tab", "w"):
            await ann.press(key)
            seen.append(ann.strips())
        return seen


async def test_changing_only_secrets_changes_no_cell_of_a_shared_screen():
    assert await screens((1, 2, 9), {"fruit": 2}) == await screens((8, 7, 1), {"bug": 3})


async def test_a_peek_shows_one_holders_secrets_until_the_keyboard_passes_on():
    async with table((71, 2, 9), {"bug": 3}) as ann:
        assert "73b" not in ann.text()
        await ann.press("p")
        assert "73b" in ann.text() and "3 bugs" in ann.text()
        await ann.press("tab")
        assert "Bo's hand" in ann.text() and "73b" not in ann.text()
        await ann.press("tab")
        assert "Ann's hand" in ann.text() and "73b" not in ann.text()
        await ann.press("p", "space", "k", "space")
        assert "Bo's hand" in ann.text() and "73b" not in ann.text()


async def test_a_peek_in_the_trade_dialog_ends_when_the_offer_is_handed_over():
    async with table((71, 2, 9), {"bug": 3}) as ann:
        await ann.press("p", "t", "left", "down", "space")
        assert "worth 71 Bells" in ann.text()
        await ann.press("s")
        assert "Accept" in ann.text() and "71" not in ann.text()
        assert "Ann's hand" in ann.text()
        await ann.press("escape", "p", "i")
        assert "Accept" in ann.text() and "71" not in ann.text()


async def test_a_player_alone_needs_no_peek_and_never_sees_anothers_values():
    async with table((71, 2, 9), {"bug": 3}, players=("Ann", BOT)) as ann:
        assert "73b" in ann.text() and "Peek" not in ann.text()
        await ann.click("B  Bot1")
        assert "Bot1's hand" in ann.text() and "73b" not in ann.text()


async def test_a_hint_at_a_shared_keyboard_warns_first_unless_its_holder_is_peeking():
    async with table((71, 2, 9), {"bug": 3}) as ann:
        await ann.press("space", "h")
        ann.find("A hint may tell")
        await ann.press("escape")
        assert "Hint:" not in ann.text()
        await ann.press("h", "y")
        ann.find("Hint:")
        await ann.press("p", "h")
        ann.find("Hint:")
