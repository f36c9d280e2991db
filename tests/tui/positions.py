"""Staged games, as keywords for `sitting`."""

EIGHT = ("Ann", "Bo", "Cato", "Dita", "Eugenia", "Farid", "Gus", "Wolfeschlegelste")


def _built(houses: dict[int, int]) -> dict[str, int]:
    return {str(square): count for square, count in houses.items()}


# Every deed is sold. Ann's 3+4 lands her on a hotel that she cannot pay for.
LATE = {
    "dice": [3, 4],
    "setup": {
        "Ann": {
            "cash": 212,
            "at": 12,
            "deeds": [5, 6, 8, 9, 12, 15, 21, 26, 31, 37],
            "mortgaged": [12, 31],
            "buildings": _built({6: 3, 8: 3, 9: 4}),
            "jail_cards": ["chance"],
        },
        "Bo": {
            "cash": 12_480,
            "at": 10,
            "jailed": True,
            "deeds": [16, 18, 19, 25],
            "buildings": _built({16: 4, 18: 5, 19: 5}),
        },
        "Cato": {"cash": 845, "at": 10, "deeds": [1, 3, 35], "buildings": _built({1: 5, 3: 5})},
        "Dita": {"at": 24, "deeds": [11, 13, 14], "buildings": _built({11: 1, 13: 2, 14: 2})},
        "Eugenia": {"cash": 9, "at": 24, "deeds": [23, 24], "mortgaged": [23]},
        "Farid": {"cash": 377, "at": 24, "deeds": [27, 28, 29]},
        "Gus": {"cash": 64, "at": 24, "deeds": [32, 34], "mortgaged": [32, 34]},
        "Wolfeschlegelste": {"cash": 1030, "at": 19, "deeds": [39]},
    },
}
