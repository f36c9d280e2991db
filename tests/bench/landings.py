"""How closely a million rolls of the real engine match the exact landing table.

python -m tests.bench.landings
"""

from tests.engine.classic.landings import deviations

if __name__ == "__main__":
    for independent in (True, False):
        for way in ("bail", "doubles"):
            found = deviations(way, games=200, rolls=5000, independent=independent)
            gap, errors = map(max, zip(*found, strict=True))
            decks = "independent draws" if independent else "real decks"
            print(f"{decks}, leaving by {way}: largest gap {gap:.3f} points, {errors:.1f} errors")
