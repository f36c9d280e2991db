"""The statistics dialog, which is also the end of the game."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

from passgo.engine.errors import Refused
from passgo.engine.rulesets import ruleset_of
from passgo.net.client.client import Client
from passgo.net.client.events import ClientEvent, Entered, Played
from passgo.net.protocol.messages import Rematch
from passgo.tui.dialogs.base import PagedDialog
from passgo.tui.dialogs.statistics.history import paint_chances, paint_scores
from passgo.tui.dialogs.statistics.page import Facts, Page
from passgo.tui.dialogs.statistics.standings import paint_standings
from passgo.tui.theme.tokens import tokens_for
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.dialog import Confirm, KeyButton
from passgo.tui.widgets.sheet import Action
from passgo.tui.widgets.text import clip, plain


class FactsDialog(PagedDialog[Literal["leave"]]):
    """The shared pages and a ruleset's own, for one moment of a game."""

    DEFAULT_CSS = "FactsDialog > #dialog { max-width: 150; max-height: 44; }"

    def __init__(self, facts: Facts[Any], pages: Sequence[Page]) -> None:
        super().__init__(_heading(facts))
        self.facts = facts
        score = ruleset_of(facts.view.edition).score_name.capitalize()
        self.pages = [
            Page("Standings", paint_standings),
            Page(score, paint_scores, by_player=True),
            Page("Chances", paint_chances, by_player=True),
            *pages,
        ]
        self.page = self._opening_page()

    def titles(self) -> Sequence[str]:
        return [page.title for page in self.pages]

    def old_keys(self) -> Mapping[str, Action]:
        return {**super().old_keys(), "s": self.finish}

    def buttons(self) -> Iterable[KeyButton]:
        yield KeyButton("p", "Everyone", "next_player")
        yield KeyButton("escape", "Close", "close")

    def offered(self) -> Mapping[str, tuple[str, bool]]:
        offered = {"close": ("Close", True)}
        if self.pages[self.page].by_player:
            focus = self.facts.focus
            who = "everyone" if focus is None else self.facts.view.players[focus].name
            offered["next_player"] = (f"Player: {plain(clip(who, 12))}", True)
        return offered

    def draw_page(self, width: int, height: int) -> Canvas:
        page = self.pages[self.page]
        canvas = Canvas(width, max(height, page.rows(self.facts) if page.rows else 0), "bar")
        page.paint(canvas, self.facts)
        return canvas

    def action_next_player(self) -> None:
        choices = [*range(len(self.facts.view.players)), None]
        focus = choices[(choices.index(self.facts.focus) + 1) % len(choices)]
        self.facts = replace(self.facts, focus=focus)
        self.redraw()

    def _opening_page(self) -> int:
        finals = (index for index, page in enumerate(self.pages) if page.final)
        return next(finals, 0) if self.facts.view.over else 0


class StatisticsDialog(FactsDialog):
    """Statistics that follow the table. Once the game is over they offer a rematch."""

    def __init__(self, client: Client, pages: Sequence[Page]) -> None:
        seats = client.table.seats
        super().__init__(Facts(client.view, client.log, [], seats, tokens_for(seats)), pages)
        self.client = client
        self._game = client.table.id
        self._moved, self._catching_up = True, False

    def buttons(self) -> Iterable[KeyButton]:
        yield KeyButton("r", "Rematch", "rematch", primary=True)
        yield from super().buttons()
        yield KeyButton("q", "Leave", "leave")

    def offered(self) -> Mapping[str, tuple[str, bool]]:
        offered = dict(super().offered())
        if self.facts.view.over:
            offered |= {"close": ("See the board", True), "leave": ("Leave", True)}
            if self.client.seats:
                offered["rematch"] = self._rematch_button()
        return offered

    def on_mount(self) -> None:
        self._stop_listening = self.client.listen(self._hear)
        self._hear()

    def on_unmount(self) -> None:
        self._stop_listening()

    def action_leave(self) -> None:
        self.finish("leave")

    def action_rematch(self) -> None:
        question = "Play again, with the same players and rules? This game stays saved."
        self.app.push_screen(Confirm("Rematch", question, "Play again"), self._ask_for_rematch)

    def _ask_for_rematch(self, agreed: bool | None) -> None:
        async def ask() -> None:
            try:
                await self.client.request(Rematch())
            except Refused as refusal:
                self.complain(str(refusal))

        if agreed:
            self.spawn(ask)

    def _rematch_button(self) -> tuple[str, bool]:
        seats = self.facts.seats
        people = [seat for seat in seats if seat.kind == "person" and seat.presence == "here"]
        keen = sum(seat.rematch for seat in people)
        if all(seats[seat].rematch for seat in self.client.seats):
            return f"Waiting: {keen} of {len(people)}", False
        return (f"Rematch: {keen} of {len(people)}" if keen else "Rematch"), True

    def _hear(self, news: ClientEvent | None = None) -> None:
        self._moved |= isinstance(news, Played | Entered)
        if not self._catching_up:
            self._catching_up = True
            self.call_later(self._start_catching_up)

    def _start_catching_up(self) -> None:
        self.spawn(self._catch_up)

    async def _catch_up(self) -> None:
        """However fast the game goes, one question about it is under way at a time."""
        client, standings = self.client, self.facts.standings
        moved, self._moved = self._moved, False
        if moved:
            with suppress(Refused):  # the link is down: what is on show stays until it is back
                await client.whole_log()
                standings = await client.standings()
        if not client.at_table or client.table.id != self._game:
            self.finish()
            return
        was_over, seats = self.facts.view.over, client.table.seats
        self.facts = replace(
            self.facts, view=client.view, events=client.log, standings=standings, seats=seats
        )
        if self.facts.view.over and not was_over:
            self.page = self._opening_page()
        self.heading = _heading(self.facts)
        self.redraw()
        self._catching_up = False
        if self._moved:
            self._hear()


def _heading(facts: Facts[Any]) -> str:
    return f"{'The end' if facts.view.over else 'Statistics'} · round {facts.view.round}"
