from collections import Counter

import pytest
from msgspec.structs import replace

from passgo.engine.editions import load_edition, shipped_files
from passgo.engine.errors import BadInput
from passgo.engine.island.edition import KINDS, Advance, GoToJail
from passgo.engine.island.ruleset import RULESET
from tests.engine.island.games import EDITION, staged


def test_the_shipped_edition_has_the_components_of_the_rules():
    assert RULESET.edition_problems(EDITION) == []
    assert EDITION.kinds == {at: KINDS[at % 8 // 2] for at in range(1, 32, 2)}
    places = {kind: EDITION.squares_of(kind) for kind in ("chance", "dodo", "miles")}
    assert places == {"chance": [2, 10, 18, 26], "dodo": [4, 12, 20, 28], "miles": [6, 14, 22, 30]}
    assert [square.kind for square in EDITION.squares[::8]] == [
        "go",
        "jail",
        "parking",
        "go_to_jail",
    ]
    assert {len(EDITION.pile(at)) for at in EDITION.kinds} == {10}
    assert (len(EDITION.decorations), len(EDITION.chance), len(EDITION.miles)) == (35, 14, 14)
    assert Counter(EDITION.cranny_die) == Counter([*KINDS, "wild", "wild"])


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('kind = "go", ', 'kind = "parking", ', "The first square"),
        ('kind = "jail"', 'kind = "parking"', 'one square of kind "jail", not 0'),
        ('{ kind = "jail", name = "Jail" },', "", "multiple of four"),
        ('yields = "bug", side = "pink"', 'side = "pink"', "(Moth Moor).yields: It is missing"),
        ('"bug", side = "pink"', '"bug", side = "pnik"', 'Did you mean "pink"?'),
        ('"bug", side = "pink"', '"bugs", side = "pink"', 'Did you mean "bug"?'),
        ('name = "GO"', 'name = "GO", chips = [1]', "Only an island"),
        ('to = "dig"', 'to = "Bone Carg"', 'Did you mean "Bone Crag"?'),
        ('to = "dig"', 'to = "Miles"', "could be 6 or 14"),
        ("to = 12", "to = 32", "Use 0 to 31"),
        ('"wild", "wild"]', '"wild"]', "cranny_die: It lists 5"),
        ("[1, 1, 2, 2, 2, 2, 2, 2, 3, 3]", "[]", "sides.brown.chips: It is empty"),
        ("[1, 1, 2, 2, 2, 2, 2, 2, 3, 3]", "[0]", "The least is 1"),
        ("cost = 8", "cost = 0", "decorations[0].cost"),
        ("{ fossil = 4 }", "{}", "A task needs chips"),
    ],
)
def test_a_faulty_edition_is_refused_with_the_key_and_the_fix(tmp_path, old, new, fault):
    path = tmp_path / "mine.toml"
    text = shipped_files()["island"].read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
    with pytest.raises(BadInput) as error:
        load_edition(path)
    assert fault in str(error.value) and "mine.toml" in str(error.value)


def walled(kind):
    """The usual board, with six squares in a row of this kind."""
    wall = EDITION.squares[EDITION.squares_of(kind)[0]]
    return (*EDITION.squares[:16], *[wall] * 6, *EDITION.squares[22:])


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"decorations": EDITION.decorations[:24]}, "List at least 25"),
        ({"chance": (Advance(2), Advance(18))}, "Every card leads to Chance"),
        ({"squares": walled("go_to_jail"), "chance": ()}, "never get round to GO"),
        ({"squares": walled("chance"), "chance": (GoToJail(),)}, "never get round to GO"),
        (
            {
                "squares": tuple(replace(s, yields=s.yields and "bug") for s in EDITION.squares),
                "cranny_die": ("fish",) * 6,
            },
            "could be sold",
        ),
    ],
)
def test_an_edition_that_could_not_end_is_refused(changes, fault):
    assert fault in " ".join(RULESET.edition_problems(replace(EDITION, **changes)))


@pytest.mark.parametrize(
    "changes",
    [
        {"decorations": EDITION.decorations[:25]},
        {"chance": (Advance(2), Advance(3))},
        {"chance": (), "miles": ()},
        {"squares": walled("chance")},
        {"squares": walled("go_to_jail")},  # a card leads past them
    ],
)
def test_an_edition_that_can_just_end_is_allowed(changes):
    assert RULESET.edition_problems(replace(EDITION, **changes)) == []


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"piles": {"2": [1]}}, "piles.2: Square 2 is not an island"),
        ({"decks": {"chest": []}}, '"chest" is not a known key'),
        ({"decks": {"chance": [{"effect": "advance", "to": 10}]}}, "decks.chance: Every card"),
        ({"setup": {"Ann": {"chips": ["1"]}}}, 'setup.Ann.chips: "1" is not a chip'),
        ({"setup": {"Ann": {"chips": ["2:1"]}}}, "Square 2 is not an island"),
        ({"setup": {"Ann": {"at": 32}}}, "setup.Ann.at: There is no square 32. Use 0 to 31"),
        ({"setup": {"Ann": {"at": 3, "jailed": True}}}, "A jailed player is at 8"),
        ({"dice": [3, "bugs"]}, 'dice[1]: No die of this game shows "bugs". Did you mean "bug"?'),
        ({"setup": {"Ann": {"jailed": True, "tries": 3}}}, "ends at try 3"),
        ({"setup": {"Ann": {"tries": 1}}}, "Only a jailed player"),
        ({"setup": {"Ann": {"islands": [1]}, "Bo": {"islands": [1]}}}, "given twice"),
        ({"setup": {"Ann": {"islands": list(range(1, 23, 2))}}}, "only 10 markers"),
        ({"setup": {"Ann": {"decorations": [20] * 8}}}, "The most is 7"),
    ],
)
def test_an_impossible_scenario_is_refused_by_its_key(keys, fault):
    with pytest.raises(BadInput) as error:
        staged(**keys)
    assert fault in str(error.value)
