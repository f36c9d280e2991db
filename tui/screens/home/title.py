"""The title screen. Other pages are imported when opened, for a faster launch."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from textual import events, on
from textual.app import ComposeResult
from textual.geometry import Offset, Region
from textual.screen import Screen

from passgo.engine.sentences import counted
from passgo.tui.base_app import app_of
from passgo.tui.local_host import LocalHost
from passgo.tui.screens.home.logo import draw_logo, logo_size
from passgo.tui.widgets.backdrop import Backdrop, board_centre
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.menu import Menu, MenuItem
from passgo.tui.widgets.styles import read_styles
from passgo.tui.widgets.text import Span, fitting, muted, wrap
from passgo.tui.widgets.window import Shape

if TYPE_CHECKING:
    from passgo.net.client.client import Client

_MENU_WIDTH, _MENU_ITEMS = 52, 8
_LATEST_WIDTH = 29  # what the least window has beside "Continue"
_NOTICE = "An unofficial game, not affiliated with Hasbro or Nintendo"


class TitleLayout:
    """Logo, tagline and menu, spread down the board's centre as far as there is room."""

    def __init__(self, window: Region) -> None:
        self.centre = centre = board_centre(window)
        self.menu_rows = _MENU_ITEMS * Shape.of(window.size).pitch
        self.scale = 2 if centre.width >= logo_size(2).width + 6 and centre.height >= 32 else 1
        small = logo_size(1)
        if centre.width < small.width or centre.height < small.height + self.menu_rows + 2:
            self.scale = 0
        logo = logo_size(self.scale)
        spare = centre.height - logo.height - self.menu_rows - 2
        gap = max(0, min(self.scale, (spare - 2) // 2))
        top = centre.y + max(0, (spare - 2 * gap - 1) // 2, min(1, spare - 1))
        self.logo = Offset((window.width - logo.width) // 2, top)
        self.tagline = top + logo.height + gap
        self.menu = Offset(max(0, window.width - _MENU_WIDTH) // 2, self.tagline + 1 + max(gap, 1))


class TitleBackdrop(Backdrop):
    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        layout = TitleLayout(canvas.area)
        centre = layout.centre
        colourless = app_of(self).depth == "none"
        draw_logo(canvas, *layout.logo, layout.scale, "card-ink" if colourless else "card-loss")
        canvas.centre(centre, layout.tagline, Span("Monopoly in the terminal", "gold", bold=True))
        notice = wrap(muted(_NOTICE), centre.width - 2)
        if layout.menu.y + layout.menu_rows + len(notice) <= centre.bottom:
            for y, line in enumerate(notice, centre.bottom - len(notice)):
                canvas.centre(centre, y, line)


class TitleScreen(Screen[None]):
    DEFAULT_CSS = read_styles(__file__)

    def __init__(self, local_host: LocalHost, enter: Callable[[Client], None]) -> None:
        """`enter` is given the client, once a table has been opened, resumed or joined."""
        super().__init__()
        self.local_host, self.enter = local_host, enter
        self.backdrop, self.menu = TitleBackdrop(), Menu(self._items())
        self.menu.styles.width = _MENU_WIDTH

    def compose(self) -> ComposeResult:
        yield self.backdrop
        yield self.menu

    @on(events.Mount)
    @on(events.Resize)
    def _place_menu(self) -> None:
        self.menu.styles.offset = TitleLayout(self.app.size.region).menu
        self.menu.redraw()  # its rows are taller on an upright window

    def on_screen_resume(self) -> None:
        if self.is_active:
            self.backdrop.redraw()
            self.call_after_refresh(self.run_worker, self._show_saves, exclusive=True)

    def _items(self, latest: str = "", leader: str = "") -> list[MenuItem]:
        return [
            MenuItem("New game", self._new_game, "with bots, or at one keyboard", "n"),
            MenuItem("Continue", self._continue, latest or "a saved game", "c"),
            MenuItem("Host", lambda: self._new_game(hosted=True), "by a link or by ssh", "h"),
            MenuItem("Join", self._join, "a friend's table", "j"),
            MenuItem("Records", self._records, leader or "who has won", "r"),
            MenuItem("How to play", self._how_to_play, "", "?"),
            MenuItem("Settings", lambda: app_of(self).action_settings(), "", "s"),
            MenuItem("Quit", lambda: app_of(self).action_leave(), "", "q"),
        ]

    async def _show_saves(self) -> None:
        self.menu.show(self._items(*await asyncio.to_thread(_read_saves)))

    async def _records(self) -> None:
        from passgo.net.saves.scoreboard import read_scoreboards
        from passgo.tui.screens.home.records import RecordsPage

        boards = await asyncio.to_thread(read_scoreboards)
        if self.is_active:
            self.app.push_screen(RecordsPage(boards))

    def _new_game(self, hosted: bool = False) -> None:
        from passgo.tui.screens.home.new_game import NewGamePage

        self.app.push_screen(NewGamePage(self.local_host, self.enter, hosted=hosted))

    def _continue(self) -> None:
        from passgo.tui.screens.home.saved_games import SavedGamesPage

        self.app.push_screen(SavedGamesPage(self.local_host, self.enter))

    def _join(self) -> None:
        from passgo.tui.screens.home.join import JoinPage

        self.app.push_screen(JoinPage(self.local_host, self.enter))

    def _how_to_play(self) -> None:
        from passgo.tui.screens.how_to_play import HowToPlay

        self.app.push_screen(HowToPlay(page=True, learn=self._learn))

    async def _learn(self, ruleset_name: str) -> None:
        from passgo.tui.last_setup import default_name

        self.enter(await self.local_host.open_first_game(ruleset_name, default_name()))


def _read_saves() -> tuple[str, str]:
    """A few words each on the latest unfinished game, and on who has won most."""
    from passgo.net.saves.catalog import list_games
    from passgo.net.saves.scoreboard import scoreboards

    games, latest, leaders = list_games(receipts=True), "", ""
    if game := next((g for g in games if g.stage != "over" and not (g.fault or g.joined)), None):
        reached = "waiting" if game.stage == "waiting" else f"round {game.round}"
        everyone = f"{reached}: {game.label or ', '.join(game.names)}"
        in_short = f"{reached}: {counted(len(game.names), 'player')}"
        latest = fitting(_LATEST_WIDTH, everyone, in_short)
    for board in scoreboards(games)[:1]:
        wins = [f"{each.name} {each.wins}" for each in board.players]
        forms = (f"wins: {', '.join(wins[:most])}" for most in (3, 2, 1))
        leaders = fitting(_LATEST_WIDTH, *forms)
    return latest, leaders
