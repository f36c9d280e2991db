"""The CPU time from a key to the drawn dialog, late in an eight-player game at 120x30."""

import asyncio
import time
from statistics import median

from tests.tui.dialogs.helpers import answered
from tests.tui.harness import open_table
from tests.tui.positions import EIGHT, LATE

REPEATS = 9
STEPS = (  # a name, the keys before it, and the key that is timed
    ("open statistics", "", "s"),
    ("open help", "", "?"),
    ("turn a help page", "?", "right"),
    ("open trade", "", "t"),
    ("open manage", "", "m"),
)


async def cost(person, key):
    began = time.process_time()
    await person.press(key)
    await answered(person)
    return time.process_time() - began


async def main():
    async with open_table(*EIGHT, **LATE, table={"hints": False}) as ann:
        for name, before, key in STEPS:
            costs = []
            for _ in range(REPEATS):
                await ann.press(*before)
                await answered(ann)
                costs.append(await cost(ann, key) - await cost(ann, "f9"))  # less the harness's
                await ann.press("escape")
            print(f"{name:<18}{1000 * median(costs):4.0f} ms")


if __name__ == "__main__":
    asyncio.run(main())
