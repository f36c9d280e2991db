import re
from pathlib import Path

import pytest

from passgo.engine import editions
from passgo.engine.errors import BadInput
from passgo.engine.house_rules import make_rules, presets_of
from passgo.engine.rulesets import ruleset_of

UK_FILE = Path(__file__).with_name("editions-1") / "uk.toml"
UK = UK_FILE.read_text(encoding="utf-8")


def load(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "mine.toml"
    path.write_bytes(text.encode(encoding))
    return editions.load_edition(path)


@pytest.mark.parametrize("name", editions.shipped_files())
def test_every_shipped_edition_and_its_presets_can_be_played(name):
    edition = editions.load_edition(name)
    assert list(ruleset_of(edition).edition_problems(edition)) == []
    rules = [make_rules(edition, preset) for preset in presets_of(edition.ruleset)]
    assert len(set(rules)) == len(rules) >= 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_an_edition_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    assert load(tmp_path, UK.replace("\n", newline), encoding) == editions.load_edition(UK_FILE)


def test_keys_and_choices_may_be_in_any_case_and_spelling(tmp_path):
    text = UK.replace("color =", "Colour =").replace('"light_blue"', '"Light Blue"')
    text = text.replace("[house_cost]", "[House-Cost]").replace("price = 60", 'PRICE = "60"')
    assert load(tmp_path, text) == editions.load_edition(UK_FILE)


def test_an_edition_pasted_from_a_chat_reads_the_same(tmp_path):
    pasted = "```toml\n" + UK.replace(" ", "\xa0") + "```\n"
    assert load(tmp_path, pasted) == editions.load_edition(UK_FILE)


def test_a_legacy_code_page_is_refused_rather_than_guessed(tmp_path):
    with pytest.raises(BadInput, match=r"Line 7 is not UTF-8\. Save the file as UTF-8"):
        load(tmp_path, UK, "cp1252")


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (
            "price = 400",
            "prise = 400",
            'squares[39] (Mayfair): "prise" is not a known key',
        ),
        ("price = 400", "price = -4", "squares[39] (Mayfair).price: -4 is too small"),
        ("price = 400", 'price = "1.500"', 'price: "1.500" cannot go here. Write a whole number'),
        ("price = 400, ", "", "(Mayfair).price: It is missing or 0"),
        ("salary = 200", "salary = £200", "Write a number as digits alone"),
        ("salary = 200", "salary = 200\nSalary = 300", "salary: It is given twice"),
        ('title = "UK"', 'title = " "', "title: It is empty"),
        ('title = "UK"', "title = “UK”", "Use straight quotes"),
        ('title = "UK"', 'title = "\\u001b[2J"', 'title: "?[2J" holds a character that cannot'),
        ('"dark_blue"', '"dark_blu"', 'Did you mean "dark_blue"?'),
        ('ruleset = "classic"', 'ruleset = "clasic"', 'ruleset: "clasic" is not known. Did you'),
        (
            'name = "Mayfair"',
            'name = "Mayfield"',
            'to: No square is called "Mayfair"',
        ),
        ("[50, 200, 600, 1400, 1700, 2000]", "[50, 200]", "rent: It lists 2. Give six"),
        ("[25, 50, 100, 200]", "[25, 50]", "but a player could own 4"),
        ('kind = "jail"', 'kind = "parking"', 'one square of kind "jail", not 0'),
        ('  { kind = "go", name = "GO" },\n', "", "There are 39. A board has 16 to 60"),
        ("dark_blue = 200", "", "house_cost.dark_blue: It is missing"),
        ("salary = 200", "salary = 9000", "so the game would never end"),
        ('label = "Mayf."', 'label = "Mayfair"', "label: Shorten it to 5 cells"),
    ],
)
def test_a_fault_is_reported_with_its_file_key_and_fix(tmp_path, old, new, fault):
    assert old in UK
    with pytest.raises(BadInput, match=r"mine\.toml: .*" + re.escape(fault)):
        load(tmp_path, UK.replace(old, new))


def test_a_deck_that_only_leads_to_more_cards_is_refused(tmp_path):
    deck = 'chance = [{ id = "again", effect = "advance", to = 7 }]\n'
    with pytest.raises(BadInput, match="chance: It needs a card that does not lead to another"):
        load(tmp_path, re.sub(r"(?s)chance = \[.*?\n\]\n", deck, UK))


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ('{"title": "Mine",\n}', "none after the last"),
        ('{"squares": [1, 2,]}', "none after the last"),
        ('{\n// my board\n"title": "Mine"}', "JSON has no comments"),
    ],
)
def test_a_slip_in_json_is_reported_with_its_fix(tmp_path, text, fix):
    with pytest.raises(BadInput, match=fix):
        load(tmp_path, text)


def test_a_file_over_the_size_limit_is_refused(tmp_path):
    with pytest.raises(BadInput, match="limit of 1 MiB"):
        load(tmp_path, UK + "#" * 2**20)


def test_a_users_editions_are_listed_and_a_broken_one_hides_no_other():
    folder = editions.editions_folder()
    folder.mkdir(parents=True)
    (folder / "Zürich.TOML").write_text(UK, encoding="utf-8")
    (folder / "us.toml").write_text("title =")
    found = {entry.name: entry for entry in editions.list_editions()}
    assert list(found) == [*editions.shipped_files(), "zürich", "us.toml"]
    assert list(found)[:2] == ["us", "uk"]
    assert (found["us"].edition.title, found["us.toml"].edition) == ("US", None)
    assert editions.load_edition("ZU\u0308RICH").title == "UK"


def test_rules_typed_on_a_command_line_go_over_a_preset():
    typed = {"Jail-Tries": "2", "auctions": "OFF", "first_player": "Seat", "hotel_after": "4"}
    rules = make_rules(editions.load_edition(), "Short", typed)
    assert (rules.deal, rules.jail_tries, rules.auctions, rules.hotel_after) == (3, 2, False, 4)


@pytest.mark.parametrize(
    ("rules", "because"),
    [
        ({"parking_seed": 5}, "parking_seed needs parking_jackpot"),
        ({"auction_estates": True, "auctions": False}, "auction_estates needs auctions"),
        ({"auction": False}, 'Did you mean "auctions"'),
        ({"fresh_shop": True}, "US edition has no rule"),
        ({"rounds": True}, "rounds: .* whole number"),
        ({"hotel_after": 2}, "hotel_after: .* 3, 4"),
    ],
)
def test_an_unknown_or_contradictory_rule_is_refused_by_name(rules, because):
    with pytest.raises(BadInput, match=because):
        make_rules(editions.load_edition(), None, rules)
