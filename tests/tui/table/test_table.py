"""What the table does in every ruleset: hot-seat, chat, the log, presence, pace and size."""

import asyncio
import gc

import pytest
from rich.cells import cell_len
from rich.console import Console
from textual import events
from textual.app import App

from passgo.engine.classic.moves import Goods, Offer
from passgo.engine.events import Moved
from passgo.engine.moves import End, Roll
from passgo.net.protocol import messages as wire
from passgo.tui.screens.table import screen
from passgo.tui.screens.table.screen import TableScreen
from passgo.tui.terminal.sgr import restyle
from passgo.tui.widgets import canvas
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.text import Span, plain
from tests.tui.harness import BOT, OPEN, open_table, watching
from tests.tui.positions import EIGHT

HOSTILE = ["[/", "[red]x", "[@click=app.quit]x"]


async def guest_of(host, name=None):
    server = host.server
    client = await server.connect(server.admit(server.invite(host.client.table.id), "127.0.0.1"))
    if name:
        await client.request(wire.Sit(name))
    await host.settle()
    return client


async def test_anyone_at_the_keyboard_can_step_in_and_hand_it_back():
    async with open_table("Ann", "Bo", dice=[4, 6]) as ann:
        assert ann.text().split("\n")[-1].startswith(" A Ann ")
        await ann.press("tab")
        assert ann.text().split("\n")[-1].startswith(" B Bo ")
        ann.find("Bo's hand")
        await ann.press("m")
        assert ann.app.screen.seat == 1
        await ann.press("escape", "space")
        assert ann.view.players[0].at == 10


async def test_an_offer_waits_without_taking_the_keyboard():
    async with open_table("Ann", "Bo", dice=[4, 6], setup={"Bo": {"deeds": [1]}}) as ann:
        await ann.client.play(1, Offer(0, Goods(deeds=(1,)), Goods(cash=900)))
        await ann.press("y", "enter")
        assert isinstance(ann.app.screen, TableScreen)
        assert (ann.view.players[0].at, ann.view.owners[1]) == (10, 1)
        await ann.click("Bo's offer to Ann")
        await ann.press("y")
        assert ann.view.owners[1] == 0


async def test_bots_wait_while_a_lone_player_plans():
    async with open_table("Ann", BOT, dice=[4, 6, 4, 6]) as ann:
        await ann.press("space", "m")
        await ann.client.play(0, End())
        await ann.client.request(wire.AskStandings())
        assert ann.client.table.holding == (0,)
        assert ann.view.turn == 1
        await ann.press("escape")
        assert ann.view.round == 2


@pytest.mark.parametrize("text", HOSTILE)
async def test_markup_in_chat_and_names_shows_as_text(text):
    name = text[:16]
    async with open_table(name, "Bo", size=(200, 50), rules={"first_player": "seat"}) as ann:
        ann.send("/", *text, "enter")
        await ann.sees(f"{name}: “{text}”")
        await ann.press("!")
        ann.find(f"{name} leaves the game")


async def test_a_paste_is_one_bounded_line_of_text_and_never_keys():
    async with open_table("Ann", "Bo", dice=[1, 2]) as ann:
        ann.app.post_message(events.Paste(" b "))
        await ann.press("/")
        ann.app.post_message(events.Paste("a\x1b[2J\nb" + "c" * 100_000))
        await ann.press("enter")
        assert ann.client.lines[-1].text == ("a[2J b" + "c" * 300)[:300]
        assert ann.view.players[0].at == 0


async def test_a_small_window_gets_a_notice_and_loses_nothing_typed():
    async with open_table("Ann", "Bo", dice=[1, 2]) as ann:
        await ann.press("/", *"helo", "left", "l")
        await ann.resize(43, 20)
        ann.find("44x18")
        await ann.resize(200, 60)
        ann.find("Say hello")
        await ann.press("escape")
        await ann.resize(80, 17)
        await ann.press("space")
        assert ann.view.players[0].at == 0


async def test_the_board_survives_being_drawn_before_it_knows_its_new_size():
    async with open_table("Ann", "Bo", dice=[1, 2]) as ann:
        for size in ((1, 1), (30, 8), (120, 3), (79, 28)):
            canvas = Canvas(*size)
            ann.table.board.ring.paint(canvas)
            assert {len(row) for row in canvas.rows} == {size[0]}


async def test_wide_names_keep_the_layout():
    names = ["東京太郎東京太郎", "Zoë", "अनु", "😀 Bo", "Wolfeschlegelste"]
    async with open_table(*names, rules={"deal": 4}, size=(80, 24)) as ann:
        for size in ((80, 24), (120, 30), (131, 37)):
            await ann.resize(*size)
            await ann.press("tab", "space")
            assert {cell_len(strip.text) for strip in ann.strips()} == {size[0]}


async def test_a_latecomer_scrolls_back_to_the_first_roll(monkeypatch):
    monkeypatch.setattr("passgo.net.server.table.live_game.LOG_PAGE", 15)
    async with open_table("Ann", "Bo", rules={"auctions": False}) as ann:
        client = ann.client
        while client.view.round < 8:
            seat = client.view.owing[0]
            legal = {move.word: move for move in client.ruleset.legal_moves(client.view, seat)}
            word = next(word for word in ("roll", "end", "decline") if word in legal)
            await client.play(seat, legal[word])
        async with await guest_of(ann) as late, watching(ann.server, late) as watcher:
            assert len(late.log) < len(client.log)
            await watcher.press("enter", "home", "home")
            watcher.find("for the start")
            still = watcher.text().split("\n")[-5:]
            await late.say("hello")
            await watcher.settle()
            assert watcher.text().split("\n")[-5:] == still
            await watcher.press("end")
            watcher.find("“hello”")


async def test_an_onlooker_never_lags_behind_a_person_who_has_played_on(monkeypatch):
    monkeypatch.setattr("passgo.tui.screens.table.playback._MAX_LAG", 1000)
    monkeypatch.setitem(screen._TIME_SCALES, "normal", 100)
    card = {"dice": [3, 4], "decks": {"chance": ["dividend"]}}
    async with open_table("Ann", "Bo", **card) as ann:
        guest = await guest_of(ann)
        async with guest, watching(ann.server, guest, pace="normal") as watcher:
            await watcher.press("enter")
            watcher.find("Watching")
            await ann.client.play(0, Roll())
            await guest.until(lambda: guest.view.decision == "end")
            assert watcher.table.playback.busy
            await ann.client.play(0, End())
            await guest.until(lambda: guest.view.turn == 1)
            assert (watcher.table.playback.busy, watcher.table.state.view.turn) == (False, 1)


async def test_drawing_leaves_no_lines_for_the_garbage_collector():
    def lines_alive():
        return sum(type(thing) is canvas._Strip for thing in gc.get_objects())

    async with open_table("Ann", "Bo", dice=[4, 6] * 4, size=(80, 24)) as ann:
        canvas._strip.cache_clear()
        gc.collect()
        gc.disable()
        try:
            before = lines_alive()
            await ann.press(*["space"] * 6)
            canvas._strip.cache_clear()
            assert lines_alive() <= before + 24
        finally:
            gc.enable()


async def test_a_spectator_watches_and_cannot_move():
    async with open_table("Ann", "Bo", dice=[1, 2]) as ann:
        async with await guest_of(ann) as guest, watching(ann.server, guest) as watcher:
            await watcher.press("enter", "space", "m", "!")
            watcher.find("Watching")
            watcher.find("Ann is to roll.")
            await ann.sees("1 watching")
        assert ann.view.players[0].at == 0


async def test_the_bell_rings_when_the_table_comes_to_wait_for_you(monkeypatch):
    async with open_table("Ann", OPEN, dice=[4, 6, 4, 6]) as ann:
        rings = []
        monkeypatch.setattr(ann.app, "bell", lambda: rings.append(ann.view.owing))
        async with await guest_of(ann, "Bo") as bo:
            await ann.press("space", "space")
            await bo.play(1, Roll())
            await ann.settle()
            assert rings == [(0,)]  # as the game began
            await bo.play(1, End())
            await ann.until(lambda: len(rings) == 2)
        await ann.until(lambda: "away" in ann.text().split("\n")[3])


async def test_a_pause_and_the_turn_timer_are_shown():
    async with open_table("Ann", "Bo", dice=[4, 6]) as ann:
        await ann.client.request(wire.Configure(turn_seconds=600))
        await ann.sees("s to decide")
        await ann.press("z", "space")
        ann.find("Paused")
        assert ann.view.players[0].at == 0
        await ann.click("Resume")
        await ann.press("space")
        assert ann.view.players[0].at == 10


async def test_the_hint_key_gives_the_coachs_words_unless_hints_are_off():
    async with open_table("Ann", "Bo", dice=[1, 2], size=(200, 50)) as ann:
        await ann.press("space", "h")
        ann.find("Hint: Buy $60. " + (await ann.client.hint(0)).text[:30])
        await ann.client.request(wire.Configure(hints=False))
        await ann.press("h")
        assert "Hint" not in ann.text().replace("Hints", "")


async def test_pace_changes_in_play_and_reaches_the_table():
    async with open_table("Ann", "Bo", dice=[1, 2]) as ann:
        await ann.press("-", "-", "-", "-")
        assert ann.app.settings.pace == ann.client.pace == "slow"
        await ann.press("+", "+")
        assert ann.app.settings.pace == ann.client.table.pace == "fast"


async def test_the_mouse_alone_reaches_what_the_footer_has_no_room_for():
    async with open_table("Ann", "Bo", "Cy", dice=[1, 2], size=(80, 24)) as ann:
        for target in ("More", "Resign", "Go back", "More", "Resign", "y Resign"):
            assert not ann.view.players[0].out
            await ann.click(target)
        assert ann.view.players[0].out


async def test_no_timer_runs_while_the_table_waits():
    async with open_table("Ann", "Bo", dice=[1, 2], settings={"pace": "fast"}) as ann:
        await ann.press("space")
        await ann.sees("BALTIC")
        loop = asyncio.get_running_loop()
        for _ in range(600):  # Textual's own paint timer takes a moment to pause itself
            if not (timers := [each for each in loop._scheduled if not each.cancelled()]):
                break
            await asyncio.sleep(0.05)
        assert timers == []


async def test_an_animated_turn_sends_under_thirty_kilobytes(monkeypatch):
    sent, console = [], Console(color_system="truecolor", force_terminal=True)

    def record(app, screen, update):
        if update is not None:
            sent.append(len(restyle(update.render_segments(console), "truecolor").encode()))

    monkeypatch.setattr("passgo.tui.screens.table.playback.is_busy", lambda: False)
    async with open_table(*EIGHT[:4], dice=[6, 5], settings={"pace": "normal"}) as ann:
        for line in range(30):  # a full log is the dearest to scroll
            ann.table.state.log.add([Moved(line % 4, line, 1)])
        await ann.press("escape")
        await ann.pilot.pause()
        monkeypatch.setattr(App, "_display", record)  # what is left once our app has trimmed it
        for key in ("space", "b", "space"):
            await ann.press(key)
            await ann.until(lambda: not ann.table.playback.busy)
            await ann.pilot.pause()
        assert ann.view.turn == 1
        assert 2_000 < sum(sent) < 30_000


async def test_endless_chat_is_forgotten_from_its_start_and_the_game_is_not(monkeypatch):
    monkeypatch.setattr("passgo.tui.board.log._MAX_CHAT_LINES", 10)
    async with open_table("Ann", "Bo") as ann:
        log = ann.table.state.log
        for number in range(100):
            log.add_chat([Span(f"said {number}")])
        lines = [plain(row.left) for row in log.window(ann.view, 60, 200)]
        assert "for the start" in lines[0] and lines[-1] == "said 99"
        assert 5 <= sum(line.startswith("said") for line in lines) <= 10
