"""Regenerate the README's pictures by playing the real app: python tests/bench/screenshots.py"""

import asyncio
import os
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[2]))

from passgo.net.protocol.messages import SeatSetup
from tests.tui.harness import TableHarness, open_table

IMAGES = Path(__file__).parents[2] / "docs" / "images"
BOTS = (SeatSetup("bot", "Cato"), SeatSetup("bot", "Dita"))
MIDGAME = {
    "dice": [1, 2, 3, 2, 2, 3, 3, 4],
    "moves": ["Cato roll", "Cato end", "Dita roll", "Dita end"],
    "setup": {
        "Ann": {
            "cash": 612,
            "at": 17,
            "deeds": [5, 6, 8, 9, 15, 21, 23],
            "buildings": {"6": 2, "8": 2, "9": 3},
            "jail_cards": ["chance"],
        },
        "Bo": {
            "cash": 198,
            "at": 10,
            "deeds": [12, 16, 18, 19],
            "buildings": {"16": 3, "18": 3, "19": 3},
        },
        "Cato": {
            "cash": 845,
            "at": 3,
            "deeds": [1, 3, 26, 31],
            "mortgaged": [31],
            "buildings": {"1": 5, "3": 5},
        },
        "Dita": {"cash": 903, "at": 21, "deeds": [11, 13, 25, 29, 37], "mortgaged": [13]},
    },
}


def save(harness: TableHarness, name: str) -> None:
    svg = harness.app.export_screenshot(title="passgo", simplify=True)
    svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)  # a picture fetches nothing
    svg = re.sub(r"terminal-\d+", "t", svg)
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)  # or some viewers trim each run
    (IMAGES / f"{name}.svg").write_text(svg, encoding="utf-8")
    print(IMAGES / f"{name}.svg")


async def classic() -> None:
    async with open_table(*BOTS, "Bo", "Ann", **MIDGAME) as ann:
        await ann.press("space", "/", *"Not again!", "enter", "space", "space")
        ann.find("ILLINOIS AVENUE")
        save(ann, "table")
        await ann.resize(200, 55)
        save(ann, "table-large")
        await ann.resize(80, 24)
        save(ann, "table-80x24")
        await ann.resize(120, 30)
        await ann.press("b", "m")
        save(ann, "manage")
        await ann.press("escape", "t")
        save(ann, "trade")


async def island() -> None:
    async with open_table("Ann", *BOTS, edition="island", seed=7) as ann:
        while ann.view.round < 9 or ann.view.decision != "roll":
            advice = await ann.client.hint(0)
            await ann.client.play(0, advice.move)
            await ann.settle()
        save(ann, "island")


async def main() -> None:
    IMAGES.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as home:
        os.environ["PASSGO_HOME"] = home
        await classic()
        await island()


if __name__ == "__main__":
    asyncio.run(main())
