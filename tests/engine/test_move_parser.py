import pytest
from hypothesis import given
from hypothesis import strategies as st

from passgo.engine.classic import moves as m
from passgo.engine.classic.ruleset import RULESET
from passgo.engine.errors import BadInput, Refused
from passgo.engine.move_parser import MoveParser
from passgo.engine.moves import Accept
from passgo.engine.scenario import Scenario, initial_game
from passgo.engine.text import clean_name, clean_names

VIEW = initial_game(Scenario(players=["Mary", "Mary Ann", "Zoë"])).state


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("BUILD park place", m.Build(37)),
        ("mortgage st james place", m.Mortgage(16)),
        ("lift vent", m.Lift(27)),
        ("sell Pennsylvania Railroad", m.Sell(15)),
        ("bid $1,200", m.Bid(1200)),
        ("bid 60 Baltic", m.Bid(60, 3)),
        ("accept mary ann", Accept(1)),
        ("accept ZOE\u0308", Accept(2)),
        (
            "offer Mary give Park Place 3 $50 for card card",
            m.Offer(0, m.Goods(deeds=(37, 3), cash=50), m.Goods(cards=2)),
        ),
    ],
)
def test_moves_are_read_as_people_type_them(text, move):
    assert RULESET.parse(VIEW, 0, text) == move


@pytest.mark.parametrize(
    ("text", "because"),
    [
        ("rol", 'Did you mean "roll"'),
        ("roll 7", "does not belong"),
        ("bid", "stops short"),
        ("bid -5", "Expected an amount"),
        ("bid 1.5", "Expected an amount"),
        ("build chance", "could be 7 or 22 or 36"),
        ("accept Nobody", "a player's name"),
        ("offer Mary 1 for 3", 'Expected "give"'),
        ("offer Mary give $1 $2 for 3", "one sum of cash"),
    ],
)
def test_a_malformed_move_is_refused_with_its_cause(text, because):
    with pytest.raises(Refused, match=because):
        RULESET.parse(VIEW, 0, text)


@given(st.sampled_from(["bid", "build", "offer Mary give", "accept", ""]), st.text())
def test_any_text_is_a_move_or_a_refusal_that_is_safe_to_show(start, text):
    try:
        assert RULESET.parse(VIEW, 0, f"{start} {text}").word
    except Refused as refusal:
        assert not set(str(refusal)) & set("\x1b\n\r\x9b\u202e")


@pytest.mark.parametrize("name", ["李小龍", "[red]x", "می\u200cخواهم", "O'Neil", "x" * 16])
def test_a_name_may_be_in_any_script(name):
    assert clean_name(f" {name} ") == name


@pytest.mark.parametrize("name", ["", " ", "a\x1b[2J", "\u202eAnn", "龍" * 9, "\u0301", "x" * 17])
def test_a_name_that_is_blank_too_wide_or_unprintable_is_refused(name):
    with pytest.raises(BadInput):
        clean_name(name)


def test_two_names_that_differ_only_in_case_are_refused():
    with pytest.raises(BadInput, match="Two players"):
        clean_names(["Zoë", "ZOE\u0308"])


def test_the_islands_bots_also_answer_to_the_names_that_scripts_know():
    view = initial_game(Scenario(edition="island", players=["Cog", "Mango", "Olive"])).state
    seats = [MoveParser(name).maybe_player(view) for name in ("bolt", "Mango", "Cog", "Dynamo")]
    assert seats == [1, 1, 0, None]
