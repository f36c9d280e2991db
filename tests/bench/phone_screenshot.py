"""Retakes the README's picture of a phone, in real Chromium.

python -m tests.bench.phone_screenshot [FILE]
"""

import asyncio
import json
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from passgo.net.protocol.messages import SeatSetup
from tests.bench.screenshots import IMAGES, MIDGAME
from tests.net.web.chromium import visiting
from tests.net.web.hosts import OPEN, web_hosting

SEATS = (OPEN, SeatSetup("here"), SeatSetup("bot"), SeatSetup("bot"))
# Ann lands on Illinois Avenue, which would complete her set.
SCENARIO = {"players": ["Ann", "Bo", "Cato", "Dita"], "dice": [3, 4], "setup": MIDGAME["setup"]}


async def main(picture: Path) -> None:
    with TemporaryDirectory() as home:
        os.environ["PASSGO_HOME"] = home
        scenario = Path(home) / "midgame.json"
        scenario.write_text(json.dumps(SCENARIO))
        async with (
            web_hosting(SEATS, scenario=scenario) as host,
            visiting("upright", device_scale_factor=2) as ann,
        ):
            await ann.sit_down(host.link)
            await ann.click("Roll")
            await ann.sees("Buy $240")
            await asyncio.sleep(1)  # for the last frame of the move
            await ann.page.screenshot(path=picture)
    print(picture)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]) if sys.argv[1:] else IMAGES / "phone.png"))
