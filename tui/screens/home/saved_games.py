"""The Continue page: a list of saved games to resume, replay, name or delete."""

import asyncio
from collections.abc import Callable, Iterable
from datetime import date, datetime
from functools import partial

from textual.app import ComposeResult

from passgo.engine.errors import PassgoError
from passgo.net.client.client import Client
from passgo.net.saves.catalog import (
    LABEL_CELLS,
    SavedGame,
    delete_save,
    label_save,
    list_games,
    path_of,
)
from passgo.net.saves.replay import open_replay
from passgo.tui.local_host import LocalHost
from passgo.tui.widgets.dialog import Confirm
from passgo.tui.widgets.fields import TextField
from passgo.tui.widgets.keys import Key
from passgo.tui.widgets.menu import Menu, MenuItem
from passgo.tui.widgets.panel import Panel, TextBlock
from passgo.tui.widgets.text import Span, bold, muted

_NO_GAMES = "No games yet. Every game saves itself, move by move."


class SavedGamesPage(Panel[None]):
    def __init__(self, local_host: LocalHost, enter: Callable[[Client], None]) -> None:
        super().__init__("Continue", page=True)
        self.local_host, self.enter = local_host, enter
        self.caption, self.menu = TextBlock(), Menu()
        self._list()

    def body(self) -> ComposeResult:
        yield from (self.caption, self.menu)

    def keys(self) -> Iterable[Key]:
        if self.menu.items:
            yield Key("enter", "Open", self.menu.choose, primary=True)
            yield Key("r", "Replay", self._replay_highlighted)
            yield Key("n", "Name", self._ask_name)
            yield Key("d delete", "Delete", self._confirm_delete)
        yield self.escape_key()

    def _list(self) -> None:
        """Unfinished games come first, so that Enter goes on with the latest of them."""
        self.games = sorted(list_games(), key=lambda game: game.stage == "over")
        self.menu.show([self._item(game) for game in self.games])
        self.menu.display = bool(self.games)
        self.caption.say("", *[_NO_GAMES] * (not self.games))

    def _ask_name(self) -> None:
        game = self.games[self.menu.highlighted or 0]
        self.ask(NamePanel(game), lambda _: self._list())

    def _confirm_delete(self) -> None:
        place = self.menu.highlighted or 0
        game = self.games[place]

        async def delete() -> None:
            delete_save(path_of(game.id))
            self._list()
            if self.games:
                self.menu.highlighted = min(place, len(self.games) - 1)
            self.refresh_keys()

        which = f"{game.label or ', '.join(game.names) or game.id} ({_progress(game)})"
        question = f"Delete {which} for good?" + " It leaves the records too." * bool(game.winners)
        self.ask(Confirm("Delete a game", question, "Delete"), lambda _: self.attempt(delete))

    def _replay_highlighted(self) -> None:
        if self.menu.item:
            self.attempt(partial(self._replay, str(self.menu.item.id)))

    def _item(self, game: SavedGame) -> MenuItem:
        named = [bold(f"{game.label}  ")] if game.label else [muted(f"{game.id}  ")]
        label = [*named, Span(", ".join(game.names) or "?")]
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


class NamePanel(Panel[bool]):
    AUTO_FOCUS = "TextField"

    def __init__(self, game: SavedGame) -> None:
        super().__init__(f"Name game {game.id}")
        self.game = game
        self.field = TextField(game.label, placeholder="such as Friday night", longest=LABEL_CELLS)

    def body(self) -> ComposeResult:
        yield from (TextBlock(""), self.field)

    def keys(self) -> Iterable[Key]:
        yield Key("enter", "Name it", partial(self.attempt, self._save), primary=True)
        yield self.escape_key()

    async def _save(self) -> None:
        await asyncio.to_thread(label_save, path_of(self.game.id), self.field.value)
        self.finish(True)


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
