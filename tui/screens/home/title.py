"""The title screen. Where it leads is imported on the way there, so that it appears at once."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.geometry import Offset, Region
from textual.screen import Screen

from passgo.tui.local_host import LocalHost
from passgo.tui.screens.home.logo import draw_logo, logo_size
from passgo.tui.terminal.app import TerminalApp
from passgo.tui.widgets.backdrop import Backdrop, felt_of
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.menu import Menu, MenuItem
from passgo.tui.widgets.text import Span, fitting

if TYPE_CHECKING:
    from passgo.net.client.client import Client

_MENU_WIDTH, _MENU_HEIGHT = 52, 7
_NOTICE = "An unofficial game, not affiliated with Hasbro or Nintendo"


class Layout:
    """Logo, tagline and menu, spread down the felt as far as there is room."""

    def __init__(self, window: Region) -> None:
        self.felt = felt = felt_of(window)
        self.scale = 2 if felt.width >= logo_size(2).width + 6 and felt.height >= 32 else 1
        if felt.width < logo_size(1).width or felt.height < logo_size(1).height + _MENU_HEIGHT + 2:
            self.scale = 0
        logo = logo_size(self.scale)
        spare = felt.height - logo.height - _MENU_HEIGHT - 2
        gap = max(0, min(self.scale, (spare - 2) // 2))
        top = felt.y + max(0, (spare - 2 * gap - 1) // 2)
        self.logo = Offset((window.width - logo.width) // 2, top)
        self.tagline = top + logo.height + gap
        self.menu = Offset(max(0, window.width - _MENU_WIDTH) // 2, self.tagline + 1 + max(gap, 1))


class Cover(Backdrop):
    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        layout = Layout(canvas.area)
        felt = layout.felt
        colourless = isinstance(self.app, TerminalApp) and self.app.depth == "none"
        draw_logo(canvas, *layout.logo, layout.scale, "card-ink" if colourless else "card-loss")
        canvas.centre(felt, layout.tagline, Span("Monopoly in the terminal", "gold", bold=True))
        if layout.menu.y + _MENU_HEIGHT < felt.bottom:
            canvas.centre(felt, felt.bottom - 1, Span(fitting(felt.width, _NOTICE), "muted"))


class Title(Screen[None]):
    DEFAULT_CSS = f"""
    Title {{ layers: backdrop default; overflow: hidden; }}
    Title > Menu, Title > Menu:focus {{ width: {_MENU_WIDTH}; max-width: 100%; background: $felt; }}
    """

    def __init__(self, venue: LocalHost, sit: Callable[[Client], None]) -> None:
        """`sit` is given the client, once a table has been opened, resumed or joined."""
        super().__init__()
        self.venue, self.sit = venue, sit
        self.cover, self.menu = Cover(), Menu(self._items())

    def compose(self) -> ComposeResult:
        yield self.cover
        yield self.menu

    def on_resize(self) -> None:
        self.menu.styles.offset = Layout(self.size.region).menu

    def on_mount(self) -> None:
        self.menu.styles.offset = Layout(self.app.size.region).menu

    def on_screen_resume(self) -> None:
        if self.is_active:
            self.cover.redraw()
            self.call_after_refresh(self.run_worker, self._name_latest_game, exclusive=True)

    def _items(self, latest: str = "") -> list[MenuItem]:
        return [
            MenuItem("New game", self._new_game, "with bots, or at one keyboard", "n"),
            MenuItem("Continue", self._continue, latest or "a saved game", "c"),
            MenuItem("Host", self._host, "friends need only ssh", "h"),
            MenuItem("Join", self._join, "a friend's table", "j"),
            MenuItem("How to play", self._how_to_play, "", "?"),
            MenuItem("Settings", lambda: self.app.run_action("settings"), "", "s"),
            MenuItem("Quit", lambda: self.app.run_action("leave"), "", "q"),
        ]

    async def _name_latest_game(self) -> None:
        from passgo.net.saves import list_games

        for game in await asyncio.to_thread(list_games):
            if game.stage != "over" and not game.fault:
                reached = "waiting" if game.stage == "waiting" else f"round {game.round}"
                self.menu.show(self._items(f"{reached}: {', '.join(game.names)}"))
                return
        self.menu.show(self._items())

    def _new_game(self, hosted: bool = False) -> None:
        from passgo.tui.screens.home.new_game import NewGamePage

        self.app.push_screen(NewGamePage(self.venue, self.sit, hosted=hosted))

    def _host(self) -> None:
        self._new_game(hosted=True)

    def _continue(self) -> None:
        from passgo.tui.screens.home.saved import SavedPage

        self.app.push_screen(SavedPage(self.venue, self.sit))

    def _join(self) -> None:
        from passgo.tui.screens.home.join import JoinPage

        self.app.push_screen(JoinPage(self.venue, self.sit))

    def _how_to_play(self) -> None:
        from passgo.tui.screens.how_to_play import HowToPlay

        self.app.push_screen(HowToPlay(page=True))
