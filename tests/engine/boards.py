"""Boards as people make them, from copies of those that ship."""

import re

from passgo.engine.editions import shipped_files

US = shipped_files()["us"].read_text(encoding="utf-8")
ISLAND = shipped_files()["island"].read_text(encoding="utf-8")
REAL_FEATURES = (
    US.replace('name = "Income Tax",', 'name = "Income Tax", percent = 10,')
    .replace('name = "Baltic Avenue",', 'name = "Baltic Avenue", note = "Gran was born here.",')
    .replace('"dividend", effect = "collect", amount = 50', '"nap", effect = "miss_turn"')
    .replace('"speeding", effect = "pay", amount = 15', '"view", effect = "story"')
    .replace("A speed camera caught your best side.", "What a view.")
) + '[names]\nbrown = "Altstadt"\nchance = "Ereignis"\n[colors]\nbrown = "#b5651d"\n'
_SUMS = (
    r"(?m)(?:\b(?:price|amount|house|hotel)|^salary|^bail|^[a-z_]+(?= = \d+0$)) = \d+|rent = .*?]"
)


def priced(times):
    """The US board with every sum multiplied, its starting cash included."""

    def scaled(found):
        return re.sub(r"\d+", lambda n: str(max(round(int(n[0]) * times), 1)), found[0])

    return re.sub(_SUMS, scaled, US) + f"\n[rules]\nstarting_cash = {round(1500 * times)}\n"


def write_board(folder, text):
    path = folder / "mine.toml"
    path.write_text(text, encoding="utf-8")
    return path
