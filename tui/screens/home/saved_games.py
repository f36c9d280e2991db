"""The Continue page: a list of saved games to resume or replay."""

import asyncio
from collections.abc import Callable, Iterable
from datetime import date, datetime
from functools import partial

from textual.app import ComposeResult

from passgo.engine.errors import PassgoError
from passgo.net.client.client import Client
from passgo.net.saves.catalog import SavedGame, list_games
from passgo.net.saves.replay import open_replay
from passgo.tui.local_host import LocalHost
from passgo.tui.widgets.keys import Key
from passgo.tui.widgets.menu import Menu, MenuItem
from passgo.tui.widgets.panel import Panel, TextBlock
from passgo.tui.widgets.text import Span, muted


class SavedGamesPage(Panel[None]):
    def __init__(self, local_host: LocalHost, enter: Callable[[Client], None]) -> None:
        super().__init__("Continue", page=True)
        self.local_host, self.enter = local_host, enter
        # Unfinished games come first, so that Enter goes on with the latest of them.
        games = sorted(list_games(), key=lambda game: game.stage == "over")
        self.menu = Menu([self._item(game) for game in games])

    def body(self) -> ComposeResult:
        if self.menu.items:
            yield TextBlock("")
            yield self.menu
        else:
            yield TextBlock("", "No games yet. Every game saves itself, move by move.")

    def keys(self) -> Iterable[Key]:
        if self.menu.items:
            yield Key("enter", "Open", self.menu.choose, primary=True)
            yield Key("r", "Replay", self._replay_highlighted)
        yield self.escape_key()

    def _replay_highlighted(self) -> None:
        if self.menu.item:
            self.attempt(partial(self._replay, str(self.menu.item.id)))

    def _item(self, game: SavedGame) -> MenuItem:
        label = [muted(f"{game.id}  "), Span(", ".join(game.names) or "?")]
        detail = f"{_progress(game)} · {_when(game.played_at)}"
        over = game.stage == "over"
        step = partial(self._replay, game.id) if over else partial(self._resume, game)
        return MenuItem(label, partial(self.attempt, step, last=not over), detail, id=game.id)

    async def _resume(self, game: SavedGame) -> None:
        if game.fault:
            raise PassgoError(game.fault)
        self.enter(await self.local_host.resume(game.id))

    async def _replay(self, game: str) -> None:
        from passgo.tui.screens.replay import ReplayScreen

        replay = await asyncio.to_thread(open_replay, game)
        if self.is_active:
            self.app.push_screen(ReplayScreen(replay))


def _progress(game: SavedGame) -> str:
    if game.fault:
        return "cannot be read"
    if game.stage == "over":
        state = f"{' and '.join(game.names[seat] for seat in game.winners)} won"
    elif game.in_use:
        state = "open elsewhere"
    else:
        state = "not started" if game.stage == "waiting" else f"round {game.round}"
    return f"{game.edition} · {'hosted · ' * game.hosted}{state}"


def _when(moment: float) -> str:
    then = datetime.fromtimestamp(moment)
    if then.date() == date.today():
        return f"{then:%H:%M}"
    return f"{then.day} {then:%b}" + f" {then.year}" * (then.year != date.today().year)
