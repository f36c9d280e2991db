import random
from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import pytest

from passgo.engine.classic.events import Paid, Rolled
from passgo.engine.events import Jailed, Moved
from passgo.engine.island import events as island
from passgo.net.protocol.messages import RoundScores, SeatInfo
from passgo.tui.dialogs import Facts
from passgo.tui.dialogs.statistics.charts import Curve, paint_plot
from passgo.tui.dialogs.statistics.dice import chi_squared_p_value, expected_totals
from passgo.tui.dialogs.statistics.history import paint_chances, paint_scores, percent
from passgo.tui.dialogs.statistics.standings import paint_standings
from passgo.tui.rulesets.classic.dialogs import PAGES
from passgo.tui.rulesets.island.dialogs import PAGES as ISLAND_PAGES
from passgo.tui.widgets.canvas import Canvas
from tests.engine.classic.scenario_game import ScenarioGame
from tests.tui.dialogs.helpers import MIDGAME, answered, guest_at, line_with, make_moves
from tests.tui.harness import OPEN, open_table

SMALL = (80, 24)
RENT, MONEY, LANDINGS, DICE = (page.paint for page in PAGES)


def facts_of(events=(), scores=()):
    standings = [RoundScores(n, each, (0.5, 0.3, 0.2)) for n, each in enumerate(scores, 1)]
    return Facts(ScenarioGame().state, events, standings, [SeatInfo(kind="person")] * 3, "ABC")


def drawn(paint, facts, size=(76, 18)):
    canvas = Canvas(*size)
    paint(canvas, facts)
    return [" ".join(line.split()) for line in canvas.text().split("\n")]


def test_rent_is_totalled_by_deed_and_can_be_narrowed_to_one_landlord():
    rents = [Paid(0, 1, 50, "rent", 39), Paid(2, 1, 200, "rent", 39), Paid(1, 0, 4, "rent", 3)]
    facts = facts_of([*rents, Paid(0, None, 200, "tax", 4)])
    first, second, third, *_ = drawn(RENT, facts)
    assert (first[:18], first[-7:], third) == ("B Boardwalk $250 ■", "2 rents", "")
    assert second == "A Baltic Avenue $4 ■ 1 rent"
    assert drawn(RENT, replace(facts, focus=0))[0].startswith("A Baltic Avenue $4")
    assert drawn(MONEY, facts)[1] == "A Ann $0 $4 $50 $0 $0 $200"


def test_the_heat_map_counts_each_landing_and_each_trip_to_jail():
    events = [Moved(0, 19, 7), Moved(1, 19, 7), Moved(2, 30, 5), Jailed(2, "square")]
    text = "\n".join(drawn(LANDINGS, facts_of(events)))
    for words in ("4 landings", "New York 2", "New York Avenue 2", "Jail 1", "Boardwalk 0"):
        assert words in text


def test_dice_are_counted_beside_their_odds():
    throws = [Rolled(0, (one, other)) for one in range(1, 7) for other in range(1, 7)] * 2
    lines = drawn(DICE, facts_of(throws))
    assert lines[0].startswith("72 throws, mean 7.0 (odds 7), 12 doubles (odds 12)")
    assert "Thrown 2 4 6 8 10 12 10 8 6 4 2" in lines
    assert "Odds 2.0 4.0 6.0 8.0 10 12 10 8.0 6.0 4.0 2.0" in lines


def test_fair_dice_are_called_stray_as_often_as_the_page_says_and_loaded_ones_are_caught():
    chance, expected = random.Random(1), expected_totals(2, 200)

    def verdict(faces):
        seen = Counter(chance.choice(faces) + chance.choice(faces) for _ in range(200))
        return chi_squared_p_value(seen, expected)

    fair = [verdict(range(1, 7)) for _ in range(600)]
    for share in (0.05, 0.5):
        assert sum(each < share for each in fair) / 600 == pytest.approx(share, abs=0.04)
    assert verdict([1, 2, 3, 4, 5, 6, 6, 6]) < 0.001


def test_a_curve_ends_on_the_grid_line_of_its_value_and_bears_its_token():
    lines = drawn(paint_scores, facts_of(scores=[(1500,) * 3, (3000, 1000, 0)]))
    for label, token in (("3,000", "A"), ("1,000", "B"), ("0", "C")):
        line = next(line for line in lines if line.startswith(f"{label} ┤"))
        assert f"─{token}" in line


def test_the_looks_of_the_standings_over_their_plot(snapshot):
    scores = [(1500 + 40 * n * n, 1500 + 300 * (n % 4), 1500 - 100 * n) for n in range(12)]
    canvas = Canvas(76, 18)
    paint_standings(canvas, facts_of(scores=scores))
    assert canvas.text() == snapshot


@pytest.mark.parametrize(("share", "words"), [(0, "0%"), (0.004, "<1%"), (0.996, ">99%")])
def test_a_chance_is_never_rounded_to_a_certainty(share, words):
    assert percent(share) == words


@pytest.mark.parametrize("scores", [[], [(0, 0, 0)] * 2, [(-900, 10**9, 1)] * 1000])
@pytest.mark.parametrize("size", [(0, 0), (1, 1), (12, 4), (76, 18), (296, 90)])
def test_every_page_keeps_to_its_canvas_whatever_the_size_and_the_figures(size, scores):
    facts = facts_of([Rolled(0, (1, 1)), Moved(0, 2, 2), Paid(0, 1, 9, "rent", 1)], scores)
    for paint in (paint_standings, paint_scores, paint_chances, RENT, MONEY, LANDINGS, DICE):
        canvas = Canvas(*size)
        paint(canvas, facts)
        assert [len(row) for row in canvas.rows] == [size[0]] * size[1]


def test_one_throw_of_the_cranny_die_is_counted_in_the_singular():
    view = SimpleNamespace(edition=SimpleNamespace(cranny_die=["fish", "bug"]))
    facts = replace(facts_of([island.Rolled(0, 3, "fish")]), view=view)
    assert drawn(ISLAND_PAGES[-1].paint, facts)[0].startswith("1 throw of the Cranny die")


async def test_pages_turned_in_one_burst_end_on_the_last_and_stay_there():
    async with open_table("Ann", "Bo", size=SMALL) as ann:
        ann.send("s", "right", "right", "right", "left", "right")
        await ann.sees("No rent has been collected")
        await answered(ann)
        assert "[Rent]" in ann.text()
        assert "No rent has been collected" in ann.text()


async def test_statistics_follow_the_game_and_turn_into_the_end():
    async with open_table("Ann", "Bo", "Cy", size=SMALL, setup=MIDGAME, dice=[4, 6]) as ann:
        await ann.press("s", "left")
        assert "No dice have been thrown yet." in ann.text()
        await make_moves(ann.client, 0, "roll")
        await ann.sees("1 throw, mean 10.0")
        await ann.press("p", "p")
        assert "p Bo" in ann.text()
        assert "No dice" in ann.text()
        await ann.press("r", "q")
        await make_moves(ann.client, 2, "resign")
        await make_moves(ann.client, 0, "resign")
        await ann.sees("Bo wins!")
        assert "2nd A Ann" in line_with(ann, "Ann")
        await ann.press("space", "enter", "escape")
        assert ann.app.screen is ann.table


async def test_every_page_of_the_end_and_a_rematch_are_reached_by_mouse():
    async with open_table("Ann", "Bo", size=SMALL, rules={"rounds": 1}, dice=[4, 6] * 2) as ann:
        await ann.press(*["space"] * 4)
        await ann.sees("Ann and Bo share the win!")
        assert "1st B Bo" in line_with(ann, " Bo ")
        pages = {
            "Chances": "The plot begins",
            "Rent": "No rent",
            "Money": "Salary",
            "Landings": "2 landings",
        }
        for title, words in (pages | {"Dice": "2 throws"}).items():
            await ann.click((ann.text().split("\n")[1].index(title), 1))
            assert words in ann.text()
        await ann.click("p Everyone")
        assert "1 throw," in ann.text()
        await ann.click("Rematch")
        await ann.click("y Play again")
        await ann.sees("Roll")
        assert not ann.view.over


async def test_a_rematch_waits_for_the_other_players():
    async with open_table("Ann", OPEN, size=SMALL) as ann, await guest_at(ann, "Bo") as bo:
        await make_moves(bo, 1, "resign")
        await ann.sees("Ann wins!")
        await ann.press("r", "y")
        await answered(ann)
        assert "Waiting: 1 of 2" in ann.text()
        await ann.click("q Leave")
        await ann.until(lambda: not ann.app.is_running or "The end" not in ann.text())


@pytest.mark.parametrize("height", range(6, 16))
@pytest.mark.parametrize("high", [1_499, 19_807, 49_000])
def test_a_plot_has_a_figure_on_its_axis_above_the_floor(high, height):
    canvas = Canvas(40, height)
    paint_plot(canvas, canvas.area, [Curve([0, high], "gold", "A")], [1, 2], str)
    assert canvas.text().count("┤") >= 2
