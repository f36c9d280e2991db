"""The title, set-up, Continue and settings, for the local user."""

import socket

from textual import events

from passgo.config import SHIPPED
from passgo.engine.classic.rules import HouseRules
from passgo.engine.editions import editions_folder
from passgo.net.saves.catalog import list_games, path_of
from passgo.tui import last_setup
from passgo.tui.screens.home.title import TitleScreen
from passgo.tui.screens.replay import ReplayScreen
from passgo.tui.settings import Settings, load_settings
from tests.engine.boards import priced, write_board
from tests.tui.screens.harness import ANN, BOT, at_title, new_local_host, setup_of


async def test_enter_enter_starts_a_game_however_fast_it_is_typed():
    async with at_title() as ann:
        ann.send("enter", "enter", "enter")
        await ann.reaches_table()
        assert [seat.kind for seat in ann.client.table.seats] == ["person", "bot", "bot", "bot"]
        assert (ann.view.players[0].name, ann.view.rules) == ("Ann", HouseRules())
    assert len(list_games()) == 1


async def test_a_game_set_up_by_keys_is_played_and_then_offered_again():
    async with at_title() as ann:
        await ann.press("n")
        ann.send("right", "down", "right", "down", "left", "down", "4", "5")
        ann.send("down", "down", "left", "left", "left", "tab", *"Zoë", "tab", "right")
        ann.send("shift+tab", "shift+tab", "down", "right", "down", "right", "right")
        ann.send(*["down"] * 6, "9", "9", "9")
        await ann.settle()
        await ann.sees("999")
        await ann.press("enter")
        await ann.reaches_table()
        table, view = ann.client.table, ann.view
        assert (view.edition.title, table.hints, table.turn_seconds) == ("UK", False, 45)
        assert [(seat.kind, seat.level) for seat in table.seats][1:] == [
            ("person", ""),
            ("bot", "hard"),
        ]
        assert (table.seats[1].name, table.seats[1].token) == ("Zoë", "dog")
        assert (view.rules.deal, view.rules.starting_cash) == (3, 999)
        await ann.press("q", "y")
        await ann.sees("round 1: Ann, Zoë")
        await ann.press("enter")
        assert all(word in ann.text() for word in ("UK", "short", "Zoë", "dog", "hard bot", "999"))


async def test_a_game_is_set_up_and_left_by_mouse_alone():
    async with at_title() as ann:
        await ann.click("New game")
        await ann.step("Edition", "◂")
        await ann.sees("Fresh shop")
        await ann.step("Fresh shop")
        await ann.step("4 ◂", "◂")
        await ann.click("Start")
        await ann.reaches_table()
        assert ann.client.ruleset.name == "island"
        assert ann.view.rules.fresh_shop
        assert ann.client.table.seats[3].level == "easy"
        await ann.click("Leave")
        await ann.click("y Leave")
        await ann.until(lambda: isinstance(ann.app.screen, TitleScreen))
        await ann.click("Quit")
        assert f"passgo resume {list_games()[0].id}" in await ann.gone()


async def test_a_refused_set_up_says_why_and_keeps_what_was_chosen():
    async with at_title() as ann:
        await ann.press("n")
        await ann.step("Parking seed")
        await ann.click("Start")
        await ann.sees("parking_seed needs parking_jackpot")
        await ann.step("Parking jackpot")
        await ann.click("any name")
        await ann.type("ANN")
        await ann.press("enter")
        await ann.sees("Two players are called")
        assert list_games() == []
        await ann.type("[/x]")
        ann.app.post_message(events.Paste("\x1b[31m"))
        await ann.press("enter")
        await ann.reaches_table()
        assert ann.view.players[3].name == "ANN[/x]"
        assert ann.view.rules.parking_seed == 50


async def test_set_up_lists_a_users_editions_and_names_the_fault_in_a_broken_one():
    editions_folder().mkdir(parents=True)
    board = (SHIPPED / "editions" / "us.toml").read_text(encoding="utf-8")
    mine = board.replace('title = "US"', 'title = "[red]Our town"')
    (editions_folder() / "town.toml").write_text(mine, encoding="utf-8")
    (editions_folder() / "wrong.toml").write_text("title = oops")
    async with at_title((120, 30)) as ann:
        await ann.press("n", "left", "enter")
        await ann.sees("is not valid")
        await ann.press("left", "enter")
        await ann.reaches_table()
        assert ann.view.edition.title == "[red]Our town"


async def test_set_up_shows_and_steps_a_boards_own_sums():
    editions_folder().mkdir(parents=True)
    write_board(editions_folder(), priced(10_000))
    async with at_title((120, 30)) as ann:
        await ann.press("n", "left", "down", "left")
        await ann.sees("family")
        assert {"15,000,000", "2,000,000"} <= set(ann.text().split())
        ann.app.screen.query_one("#rule-starting_cash").focus()
        await ann.press("right", "enter")
        await ann.reaches_table()
        assert (ann.view.rules.starting_cash, ann.view.rules.go_bonus) == (20_000_000, 2_000_000)


async def test_a_busy_port_is_named_and_leaves_no_game_behind():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        async with at_title() as ann:
            await ann.press("h")
            await ann.step("Open to", "◂")
            assert "this computer" in ann.text()
            await ann.press("down", *str(port), "enter")
            await ann.sees(f"ort {port}")
            assert list_games() == []
            await ann.press(*["backspace"] * 5, "enter")
            await ann.sees("@127.0.0.1")
            assert "Waiting for 1 more player" in ann.text()


async def test_continue_resumes_the_latest_game_and_replays_any():
    async with new_local_host() as local_host:
        client = await local_host.open(setup_of(ANN, BOT), seed=1)
        await client.play(0, client.ruleset.parse(client.view, 0, "roll"))
        game, square = client.table.id, client.view.players[0].at
    async with at_title() as ann:
        await ann.press("c", "r")
        await ann.until(lambda: isinstance(ann.app.screen, ReplayScreen))
        await ann.press("q")
        await ann.click(game)
        await ann.reaches_table()
        assert (ann.client.table.id, ann.view.players[0].at) == (game, square)


async def test_continue_reports_a_damaged_save_and_leaves_it_alone():
    path = path_of("broken")
    path.parent.mkdir(parents=True)
    path.write_bytes(b"not a database" * 100)
    async with at_title() as ann:
        await ann.press("c", "enter")
        await ann.sees("damaged")
    assert path.read_bytes() == b"not a database" * 100


async def test_settings_show_at_once_and_only_those_changed_are_kept():
    async with at_title() as ann:
        await ann.press("s", "right")
        await ann.step("ASCII only")
        await ann.step("Colours", "<")
        assert (ann.app.theme, ann.app.depth) == ("light", "none")
        await ann.click("Done")
        assert ann.text().isascii()
    assert load_settings() == Settings(theme="light", ascii=True, colours="none")


async def test_a_damaged_memory_of_the_last_set_up_is_forgotten(home):
    home.mkdir()
    (home / "last-setup.json").write_text('{"played": {"seats": 7}')
    assert last_setup.load() == last_setup.LastSetup()
    stale = '{"played": {"seats": [{"kind": "bot", "level": "gone"}], "edition": "gone", '
    (home / "last-setup.json").write_text(stale + '"preset": "gone", "rules": {"deal": "x"}}}')
    async with at_title() as ann:
        await ann.press("enter")
        await ann.sees("official")
