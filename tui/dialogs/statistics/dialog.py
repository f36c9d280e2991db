"""The statistics dialog, which is also the end of the game."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

from passgo.engine.errors import Refused
from passgo.engine.rulesets import ruleset_of
from passgo.net.client.client import Client
from passgo.net.client.events import ClientEvent, Entered, Played
from passgo.tui.dialogs.base import PagedDialog
from passgo.tui.dialogs.client_listener import ClientListener
from passgo.tui.dialogs.rematch import RematchPanel
from passgo.tui.dialogs.statistics.history import paint_chances, paint_scores, plot_rows
from passgo.tui.dialogs.statistics.page import Facts, Page
from passgo.tui.dialogs.statistics.standings import paint_standings, standings_rows
from passgo.tui.theme.tokens import tokens_for
from passgo.tui.widgets.canvas import Canvas
from passgo.tui.widgets.keys import Action, Key
from passgo.tui.widgets.window import shape_of


class FactsDialog(PagedDialog[Literal["leave"]]):
    """The shared pages and a ruleset's own, for one moment of a game."""

    def __init__(self, facts: Facts[Any], pages: Sequence[Page]) -> None:
        self.facts = facts
        score = ruleset_of(facts.view.edition).score_name.capitalize()
        self.pages = [
            Page("Standings", paint_standings, standings_rows),
            Page(score, paint_scores, plot_rows, by_player=True),
            Page("Chances", paint_chances, plot_rows, by_player=True),
            *pages,
        ]
        super().__init__(_heading(facts), [page.title for page in self.pages])
        self.page = self._opening_page()

    def keys(self) -> Iterable[Key]:
        yield from super().keys()
        if self.pages[self.page].by_player:
            focus = self.facts.focus
            who = "Everyone" if focus is None else self.facts.view.players[focus].name
            yield Key("p", who, self._next_player)
        yield from self.closing_keys()

    def closing_keys(self) -> Iterable[Key]:
        yield Key("escape s", "Close", self.finish)

    def page_rows(self, width: int) -> int:
        rows = self.pages[self.page].rows
        return rows(self.facts, width) if rows else 0

    def paint_page(self, canvas: Canvas) -> None:
        self.pages[self.page].paint(canvas, self.facts)

    def _next_player(self) -> None:
        choices = [*range(len(self.facts.view.players)), None]
        focus = choices[(choices.index(self.facts.focus) + 1) % len(choices)]
        self.facts = replace(self.facts, focus=focus)
        self.redraw()

    def _opening_page(self) -> int:
        finals = (index for index, page in enumerate(self.pages) if page.final)
        # A low window would show only the top of a picture, and none of the scores.
        return next(finals, 0) if self.facts.view.over and not shape_of(self).short else 0


class StatisticsDialog(ClientListener, FactsDialog):
    """Statistics that follow the table. Once the game is over they offer a rematch."""

    def __init__(self, client: Client, pages: Sequence[Page], review: Action) -> None:
        seats = client.table.seats
        super().__init__(Facts(client.view, client.log, [], seats, tokens_for(seats)), pages)
        self.client, self._review = client, review
        self._table_id = client.table.id
        self._stale, self._fetching = True, False

    def keys(self) -> Iterable[Key]:
        if self.facts.view.over and self.client.seats:
            yield self._rematch_key()
        if self.facts.view.over:
            yield Key("w", "Where was it lost?", self._review)
        yield from super().keys()

    def closing_keys(self) -> Iterable[Key]:
        yield Key("escape s", "Board" if self.facts.view.over else "Close", self.finish)
        if self.facts.view.over:
            yield Key("q", "Leave", lambda: self.finish("leave"))

    def receive(self, event: ClientEvent) -> None:
        self._stale |= isinstance(event, Played | Entered)

    def catch_up(self) -> None:
        if not self._fetching:  # however fast the game goes, one request is under way at a time
            self._fetching = True
            self.spawn(self._fetch)

    def _confirm_rematch(self) -> None:
        self.app.push_screen(RematchPanel(self.client))

    def _rematch_key(self) -> Key:
        seats = self.facts.seats
        people = [seat for seat in seats if seat.kind == "person" and seat.presence == "here"]
        agreed = sum(seat.rematch for seat in people)
        tally = f"{agreed} of {len(people)}"
        if all(seats[seat].rematch for seat in self.client.seats):
            return Key("r", f"Waiting: {tally}", self._confirm_rematch)
        label = f"Rematch: {tally}" if agreed else "Rematch"
        return Key("r", label, self._confirm_rematch, primary=True)

    async def _fetch(self) -> None:
        client, standings = self.client, self.facts.standings
        if self._stale:
            self._stale = False
            with suppress(Refused):  # the link is down: what is on show stays until it is back
                await client.whole_log()
                standings = await client.standings()
        if not client.at_table or client.table.id != self._table_id:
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
        self._fetching = False
        if self._stale:
            self.catch_up()


def _heading(facts: Facts[Any]) -> str:
    return f"{'The end' if facts.view.over else 'Statistics'} · round {facts.view.round}"
