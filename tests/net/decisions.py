"""For each kind of decision, a scenario that leaves it to Bo."""

_BO_TO_ROLL = {"dice": [4, 6], "moves": ["Ann roll", "Ann end"]}
_ISLAND_BO_TO_ROLL = {"edition": "island", "dice": [1, "bug"], "moves": ["Ann roll", "Ann end"]}
_FINE = {"chance": [{"effect": "pay", "amount": 12}]}
_PENALTY = {"kind": "penalty", "bells": 5, "miles": 10}


def _then(start: dict, dice: list, *moves: str, **more) -> dict:
    return {**start, "dice": start["dice"] + dice, "moves": [*start["moves"], *moves], **more}


def _classic(dice: list, *moves: str, **more) -> dict:
    return _then(_BO_TO_ROLL, dice, *moves, **more)


def _island(dice: list, *moves: str, **more) -> dict:
    return _then(_ISLAND_BO_TO_ROLL, dice, *moves, **more)


def _speeding(*dice) -> dict:
    """A lap earns Bo the Speed Die."""
    lap = {"rules": {"speed_die": True}, "setup": {"Bo": {"at": 38}}}
    return _classic([1, 1, *dice], "Bo roll", "Bo roll", **lap)


DECISIONS = {
    "classic roll": _classic([]),
    "classic buy": _classic([1, 2], "Bo roll"),
    "classic bid": {"dice": [1, 2], "moves": ["Ann roll", "Ann decline", "Ann bid 10"]},
    "classic debt": _classic([1, 3], "Bo roll", setup={"Bo": {"cash": 10, "deeds": [37, 39]}}),
    "classic choose": _classic(
        [1, 1], "Bo roll", edition="uk", decks={"chest": ["fine-or-chance"]}
    ),
    "classic end": _classic([4, 6], "Bo roll"),
    "classic bus": _speeding(1, 2, "bus"),
    "classic triple": _speeding(2, 2, 2),
    "island roll": _island([]),
    "island fly": _island([4, "bug"], "Bo roll"),
    "island debt": _island([2, "bug"], "Bo roll", decks=_FINE, setup={"Bo": {"chips": ["1:3"]}}),
    "island sell": _island([1, "wild"], "Bo roll", setup={"Bo": {"chips": ["1:3"]}}),
    "island skill": _island([1, "bug"], "Bo roll", setup={"Bo": {"at": 31}}),
    "island shop": _island([1, "bug"], "Bo roll", "Bo skill haggler", setup={"Bo": {"at": 31}}),
    "island end": _island([1, "bug"], "Bo roll"),
    "island settle": _island(
        [1, "bug"],
        "Bo roll",
        "Bo end",
        rules={"rounds": 1},
        setup={"Ann": {"cards": [_PENALTY]}, "Bo": {"cards": [_PENALTY]}},
    ),
}
