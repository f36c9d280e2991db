"""The island as text. After a change to its looks: `pytest -n0 --snapshot-update` on this file."""

import pytest

from tests.tui.harness import open_table

PLAYERS = ("Ann", "Bo", "Cato", "Wolfeschlegelste")
SHOP = [("Lighthouse", 20, 40), ("Beach Chair", 10, 20), ("Clock Tower", 31, 30)]

# Ann flies over GO, sells, learns, and buys her seventh Decoration; the others then come home.
LATE = {
    "edition": "island",
    "dice": [2, "wild", 4, "bug", 2, "fish", 6, "fruit"],
    "piles": {str(at): [at // 8 + 2] * (at % 11) for at in range(1, 32, 2)},
    "decks": {"decorations": [{"name": n, "cost": cost, "miles": m} for n, cost, m in SHOP]},
    "setup": {
        "Ann": {
            "at": 26,
            "bells": 14,
            "islands": [1, 7, 21, 29],
            "chips": ["1:2", "9:3", "25:6", "3:1", "27:5", "7:2", "15:4", "23:3", "23:5", "31:4"],
            "decorations": [20, 30, 20, 40, 30, 20],
            "cards": [
                {"kind": "task", "name": "Fossil Hunter", "chips": {"fossil": 4}, "miles": 10},
                {"kind": "task", "chips": dict.fromkeys(["fruit", "fish", "bug"], 1), "miles": 10},
                {"kind": "penalty", "name": "Late Loan", "bells": 5, "miles": 10},
            ],
        },
        "Bo": {"at": 29, "skill": "merchant", "islands": [3, 9, 11], "decorations": [40, 30, 40]},
        "Cato": {
            "at": 31,
            "skill": "peddler",
            "islands": [5, 19],
            "chips": ["5:2", "19:4", "19:5"],
        },
        "Wolfeschlegelste": {"at": 31, "bells": 104, "skill": "forager", "islands": [15, 25, 27]},
    },
}
SCREENS = {
    "roll": ["p"],
    "fly": ["space", "left", "left", "left"],
    "sell": ["enter"],
    "choose": ["c", "1"],
    "skill": ["enter"],
    "shop": ["g"],
    "redeem": ["r"],
    "trade": ["escape", "t", "tab", "down", "space", "left", "down", "space"],
    "settle": ["escape", "1", "e", "space", "e", "space", "k", "e", "space", "e"],
    "scores": ["d", "y"],
}


@pytest.mark.parametrize("size", [(80, 24), (120, 30)], ids=["80x24", "120x30"])
async def test_the_last_lap(size, snapshot):
    async with open_table(*PLAYERS, **LATE, size=size) as ann:
        for name, keys in SCREENS.items():
            await ann.press(*keys)
            assert ann.text() == snapshot(name=name)


async def test_the_ascii_setting_leaves_nothing_else_on_any_screen():
    async with open_table(*PLAYERS, **LATE, settings={"ascii": True}) as ann:
        for keys in SCREENS.values():
            await ann.press(*keys)
            assert ann.text().isascii()
