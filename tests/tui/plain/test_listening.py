"""Plain mode for someone who hears it: short answers, whole intentions and ordinary words."""

import pytest

from passgo.tui.plain.commands import COMMANDS
from passgo.tui.settings import load_settings
from tests.engine.boards import REAL_FEATURES, priced, write_board
from tests.tui.plain.user import BOT, HERE, OPEN

ORANGE = [16, 18, 19]
ONE_SHORT = {"Ann": {"deeds": [16, 18, 5, 1]}, "Bo": {"deeds": [19, 6]}, "Cy": {"deeds": [8]}}


async def built(user):
    state = (await user.state())["players"]["Ann"].get("buildings", {})
    return [state.get(str(at), 0) for at in ORANGE]


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("look orange", "New York Avenue (19): Bo's, rent $16."),
        ("look light blue", "Connecticut Avenue (9): for sale at $120."),
        ("look Bo", "Oriental Avenue and New York Avenue."),
        ("look charles", "St. Charles Place (11), pink"),
        ("look avenue", "could be Mediterranean Avenue (1) or Baltic Avenue (3)"),
        ("sets", "Orange: Ann 2, Bo 1."),
        ("where Cy", "Cy is on GO (0)."),
        ("money", "Ann $1,500, Bo $1,500, Cy $1,500."),
        ("ahead", "Dearest: Income Tax $200, 9%;"),
        ("", "Ann, you have $1,500. Type roll."),
        ("help build", "like: build orange 6"),
        ("help biuld", 'Did you mean "build"?'),
        ("raise", "You have no debt"),
    ],
)
async def test_a_short_question_gets_a_short_answer(host, line, answer):
    ann = await host(HERE, BOT, BOT, setup=ONE_SHORT)
    said = await ann.types(line)
    assert answer in said and len(said.split()) < 45


async def test_repeat_says_the_last_answer_again(host):
    ann = await host(HERE, BOT)
    assert await ann.types("look brown") == await ann.types("repeat") == await ann.types("repeat")


@pytest.mark.parametrize(
    ("lines", "houses"),
    [
        (["build orange 7"], [2, 2, 3]),
        (["build 4 houses on orange"], [1, 1, 2]),
        (["build st j"], [1, 0, 0]),
        (["build"], [0, 0, 1]),
        (["build orange 3 hotels"], [5, 5, 5]),
        (["build orange 2; build orange 2"], [1, 1, 2]),
        (["build orange 6", "sell orange 4"], [0, 1, 1]),
        (["build orange 6", "sell orange all"], [0, 0, 0]),
        (["build orange 16"], [0, 0, 0]),
        (["plan build orange 3", "look", "yes"], [1, 1, 1]),
        (["plan build orange 3", "no"], [0, 0, 0]),
    ],
)
async def test_buildings_are_spread_evenly_or_not_at_all(host, lines, houses):
    ann = await host(HERE, BOT, setup={"Ann": {"deeds": ORANGE}})
    await ann.types(*lines)
    assert await built(ann) == houses


@pytest.mark.parametrize("word", ["raise", "hint"])
async def test_a_debt_of_many_moves_is_read_out_by_name_and_paid_with_yes(host, word):
    deeds, houses = [*ORANGE, 5, 12, 21, 1, 3], dict.fromkeys(ORANGE, 3)
    setup = {
        "Ann": {"cash": 120, "at": 35, "deeds": deeds, "buildings": houses},
        "Bo": {"deeds": [37, 39], "buildings": {37: 2, 39: 2}},
    }
    ann = await host(HERE, BOT, dice=[1, 3], setup=setup)
    await ann.types("roll")
    (plan,) = (await ann.types(word)).splitlines()
    assert "Reading Railroad" in plan and "Then pay $600" in plan
    assert "Ann paid Bo $600 rent." in await ann.types("yes")


async def test_an_island_debt_is_raised_and_paid_with_yes(host):
    setup = {"Ann": {"at": 25, "bells": 1, "chips": ["1:5", "3:2"]}}
    decks = {"chance": [{"effect": "pay", "amount": 3, "text": "The roof leaks."}]}
    ann = await host(HERE, BOT, edition="island", dice=[1, "bug"], setup=setup, decks=decks)
    assert "Ann drew Chance: The roof leaks. Pay 3 Bells." in await ann.types("roll")
    assert "Ann paid 3 Bells." in await ann.types("raise", "yes")


@pytest.mark.parametrize(
    ("lines", "terms"),
    [
        (["offer $200 for new york"], "$200 for New York Avenue"),
        (["offer Bo 200 for orange"], "$200 for New York Avenue"),
        (["offer reading, med and 30 dollars for york"], "Avenue and $30 for New York Avenue"),
        (["trade Reading to Bo for $90"], "Reading Railroad for $90"),
        (["trade", "Bo", "sets", "oriental", "25", "yes"], "$25 for Oriental Avenue"),
        (["trade with Bo", "vermont", "orange", "nothing", "yes"], "nothing for New York Avenue"),
    ],
)
async def test_an_offer_is_understood_in_ordinary_words(host, lines, terms):
    ann = await host(HERE, OPEN, BOT, setup=ONE_SHORT)
    await ann.types("sit Bo", *(f"Ann {lines[0]}", *lines[1:]))
    assert "Ann offers Bo " in (said := await ann.types("offers")) and terms in said


async def test_an_offer_is_countered_and_accepted_with_no_names(host):
    both = await host(HERE, HERE, BOT, setup=ONE_SHORT)
    await both.types("Ann offer $100 for new york", "counter new york for $300", "accept")
    assert (await both.state())["players"]["Ann"]["cash"] == 1200


async def test_of_two_offers_rate_means_the_one_that_yes_would_accept(host):
    three = await host(HERE, HERE, HERE, setup={"Ann": {"deeds": [1]}})
    await three.types("Bo offer Ann give $1 for 1", "Cy offer Ann give $1400 for 1")
    assert "A good deal" in await three.types("Ann rate")
    assert "A poor deal" in await three.types("Ann rate Bo")


async def test_island_chips_are_traded_and_sold_by_kind(host):
    setup = {"Ann": {"at": 15, "chips": ["3:2", "11:4", "3:1"]}, "Bo": {"chips": ["7:5"]}}
    both = await host(HERE, HERE, edition="island", setup=setup, dice=[1, "fish"])
    await both.types("Ann offer 1 fish and 2 bells for a fossil", "yes", "roll")
    assert "Ann sold 1 fish for 4 Bells." in await both.types("sell 1 fish")


async def test_a_bare_number_that_is_read_as_a_deed_is_named_with_the_way_back(host):
    both = await host(HERE, HERE, BOT, setup=ONE_SHORT)
    said = await both.types("Ann offer Bo give 5 for New York")
    assert "5 is Reading Railroad. For cash, write $5. Type withdraw" in said
    assert "Ann withdrew the offer" in await both.types("Ann withdraw")


async def test_a_bot_names_its_price_and_yes_pays_it(host):
    ann = await host(HERE, BOT, BOT, setup=ONE_SHORT)
    await ann.types("ask Bo for Oriental", "yes")
    assert 6 in (await ann.state())["players"]["Ann"]["deeds"]


@pytest.mark.parametrize("pace", ["normal", "instant"])
async def test_an_auction_asks_once_and_then_briefly(host, pace):
    ann = await host(HERE, BOT, BOT, pace=pace, dice=[2, 4])
    said = await ann.types("roll", "no", "offers")
    assert said.count("or pass") == 1 and ("no bid" in said) == (pace == "normal")
    if pace == "normal":
        said = await ann.types("bid 1", "offers")
        assert said.count("Bid or pass.") == 1 and "limit" not in said


async def test_a_roll_after_doubles_is_asked_for(host):
    ann = await host(HERE, BOT, dice=[5, 5])
    assert (await ann.types("yes")).endswith("Type roll again.")


async def test_a_bots_turn_is_one_line_and_in_brief_only_its_news(host):
    ann = await host(HERE, BOT, BOT, dice=[4, 6, 1, 2, 4, 6, 4, 6, 1, 2, 4, 6])
    said = (await ann.types("roll", "end", "offers")).splitlines()
    assert "Bo rolled 1+2. Bo is on Baltic Avenue. Bo bought Baltic Avenue for $60." in said
    said = await ann.types("narration brief", "roll", "end", "offers")
    assert "Ann rolled" in said and "Bo bought Oriental" in said and "Bo rolled" not in said
    assert load_settings().narration == "full"  # a guest's choice is not the host's


async def test_the_bots_comments_can_be_turned_off(host):
    ann = await host(HERE, BOT)
    await ann.types("comments off")
    assert not ann.client.wants_comments


async def test_while_a_person_thinks_the_others_are_told_once_whose_turn_it_is(host, guest_of):
    ann = await host(HERE, OPEN, dice=[1, 2])
    bo = await guest_of(ann)
    await bo.types("Bo", "offers")
    await ann.types("roll", "buy")
    await bo.types("offers")
    assert bo.output.count("It is Ann's turn.") == 1


async def test_a_boards_own_names_notes_and_tax_are_said_and_understood(host, tmp_path):
    board = str(write_board(tmp_path, REAL_FEATURES))
    ann = await host(HERE, BOT, edition=board, dice=[1, 3], setup={"Ann": {"deeds": [1, 3]}})
    assert "Gran was born here." in await ann.types("look baltic")
    assert "2 houses on Altstadt" in await ann.types("build altstadt 2")
    assert "pay for $200, or percent for 10% of your worth, $162." in await ann.types("roll")


@pytest.mark.parametrize("typed", ["1,5 Mio €", "1.500.000", "1500k", "$1500000"])
async def test_an_amount_is_read_in_the_boards_own_style(host, tmp_path, typed):
    style = '[numbers]\nexample = "1.234.567,8"\nshort = { 1000000 = "{} Mio" }\n'
    board = write_board(tmp_path, priced(10_000).replace('"$"', '"{} €"') + style)
    both = await host(HERE, HERE, edition=str(board), dice=[1, 2])
    assert "bid 1,5 Mio €" in await both.types("roll", "no", f"Ann bid {typed}")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("mor", ["more", "mortgage"]),
        ("build ora", ["orange"]),
        ("look new y", ["New York Avenue"]),
        ("roll; offer Bo $5 for kent", ["Kentucky Avenue"]),
        ("narration ", ["brief", "full"]),
        ("help tradi", ["trading"]),
        ("borr", []),
    ],
)
async def test_tab_completes_what_a_commands_usage_names(host, text, names):
    assert (await host(HERE, BOT)).completions(text) == names


def test_no_verb_is_declared_twice():
    assert len({command.verb for command in COMMANDS}) == len(COMMANDS)
