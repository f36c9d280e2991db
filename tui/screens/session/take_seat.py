"""The seat picker: a name, token and seat, for a newcomer or another player at this keyboard."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.app import ComposeResult

from passgo.engine.text import folded
from passgo.net.client.client import Client
from passgo.net.protocol import messages as wire
from passgo.tui.base_app import app_of
from passgo.tui.screens.session.live_panel import LivePanel, game_summary, seat_label, seat_status
from passgo.tui.screens.setup.seats import colour_options, token_options
from passgo.tui.widgets.fields import Picker, TextField
from passgo.tui.widgets.keys import Key
from passgo.tui.widgets.menu import Menu, MenuItem
from passgo.tui.widgets.panel import TextBlock, labelled
from passgo.tui.widgets.text import Span, bold, muted

_WATCH = "watch"


class TakeSeatPanel(LivePanel[None]):
    """Given `watch`, it is a newcomer's first page, and calls that if they will only watch."""

    def __init__(
        self, client: Client, name: str = "", watch: Callable[[], None] | None = None
    ) -> None:
        page = watch is not None
        super().__init__("Welcome to the table" if page else "Take a seat", client, page=page)
        self._begin_watching = watch
        self.field = TextField(name, placeholder=self._default_name(), id="name")
        self._tokens = token_options("your initial", client.view.edition.tokens)
        self.token = Picker("Token", self._tokens, client.wanted_token, id="token")
        self.colour = Picker("Colour", colour_options(self, named=True), client.wanted_colour)
        self.menu = Menu(self._items())
        self.menu.can_focus = False
        self.progress = TextBlock(classes="apart")
        self._seats_before = client.seats
        self._claimed = False

    def body(self) -> ComposeResult:
        yield TextBlock(game_summary(self.client.view), "")
        yield labelled("Your name", self.field)
        yield from (self.token, self.colour)
        yield TextBlock("", [bold("↑↓", "gold"), muted(" pick a seat")])
        yield self.menu
        yield self.progress

    def keys(self) -> Iterable[Key]:
        # The name keeps the focus while the arrows pick a seat.
        yield Key("up", "", self.menu.action_cursor_up)
        yield Key("down", "", self.menu.action_cursor_down)
        yield Key("tab shift+tab", "", self.focus_next)
        yield Key("enter", self._enter_label(), self._choose, primary=True)
        yield Key("escape", "Leave", app_of(self).action_leave) if self.page else self.escape_key()

    def on_mount(self) -> None:
        self._highlight_likely_seat()

    def on_option_list_option_highlighted(self) -> None:
        self.refresh_keys()

    def on_input_changed(self) -> None:
        self._highlight_likely_seat()

    def sync(self) -> None:
        table = self.client.table
        if len(table.yours) > len(self._seats_before):
            if not self.page:
                self.finish()
            return
        self.field.placeholder = self._default_name()
        for picker, options, taken in (
            (self.token, self._tokens, {seat.token for seat in table.seats}),
            (self.colour, colour_options(self, named=True), {seat.colour for seat in table.seats}),
        ):
            free = [each for each in options if each.value not in taken - {""}]
            picker.offer(free, picker.value)
        self.menu.show(self._items())
        if self._claimed and not table.knocks:
            self._claimed = False
            self.progress.say()
            self.complain("You were not let in.")

    def _choose(self) -> None:
        if self.menu.item is None:
            self.complain("Every seat is taken.")
        self.menu.choose()

    def _items(self) -> list[MenuItem]:
        table, items = self.client.table, []
        for index, seat in enumerate(table.seats):
            item = MenuItem(seat_label(table, index), None, seat_status(table, index), id=index)
            if seat.kind == "open":
                item = item._replace(then=partial(self.attempt, partial(self._sit, index)))
            elif seat.kind == "person" and not table.yours:
                item = item._replace(then=partial(self.attempt, partial(self._claim, index)))
            items.append(item)
        if self.page:
            items.append(MenuItem("Just watch", partial(self.attempt, self._watch), id=_WATCH))
        return items

    def _highlight_likely_seat(self) -> None:
        """Someone who gives an absent player's name wants that seat; anyone else, an open one.

        With none open and no name given, they are likeliest to be that player, back without a line.
        """
        typed, seats = folded(self.field.value.strip()), list(enumerate(self.client.table.seats))
        away = [i for i, s in seats if s.kind == "person" and s.presence != "here"]
        away = [] if self.client.seats else away
        own = [index for index, seat in seats if index in away and typed == folded(seat.name)]
        free = [index for index, seat in seats if seat.kind == "open"]
        picked = [index for index in free if index == self.menu.highlighted]
        choices = own or picked or free or ([] if typed else away)
        if choices or self.page:
            self.menu.highlighted = choices[0] if choices else len(seats)

    def _enter_label(self) -> str:
        index = self.menu.item and self.menu.item.id
        seats = self.client.table.seats if self.client.at_table else ()
        if isinstance(index, int) and index < len(seats) and seats[index].kind == "person":
            return f"I am {seats[index].name}: ask to be let back in"
        return "Watch" if index == _WATCH else "Sit down"

    async def _sit(self, seat: int) -> None:
        name = self._given_name()
        await self.client.request(wire.Sit(name, self.token.value, seat, self.colour.value))

    async def _claim(self, seat: int) -> None:
        name = self.client.table.seats[seat].name
        await self.client.request(wire.Claim(seat))
        if self.client.at_table and self.client.table.knocks:
            self._claimed = True
            self.progress.say(Span(f"Asking the table to let you back in as {name}…", "gold"))

    async def _watch(self) -> None:
        await self.client.request(wire.Watch(self._given_name()))
        if self._begin_watching:
            self._begin_watching()

    def _given_name(self) -> str:
        return self.field.value.strip() or self._default_name()

    def _default_name(self) -> str:
        """For someone who types none, as with a mouse alone."""
        table = self.client.table
        taken = {folded(name) for name in (*(s.name for s in table.seats), *table.spectators)}
        names = ("Guest", *(f"Guest {number}" for number in range(2, len(taken) + 2)))
        return next(name for name in names if folded(name) not in taken)
