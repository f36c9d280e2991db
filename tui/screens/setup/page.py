"""The set-up page's base class, which lists the editions, presets, rules and bot levels."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from passgo.engine.errors import BadInput
from passgo.engine.house_rules import DEFAULT_PRESET, Value, presets_of
from passgo.engine.rulesets import ruleset_named
from passgo.engine.text import quoted
from passgo.net.protocol.messages import EditionSummary, SeatSetup, Setup
from passgo.tui.game_length import usual_minutes
from passgo.tui.screens.setup.extra_money import ExtraMoney
from passgo.tui.screens.setup.options import hints_field, timer_field
from passgo.tui.screens.setup.rules import RuleList
from passgo.tui.screens.setup.seats import MAX_SEATS, SeatRow, show_tokens
from passgo.tui.widgets.buttons import ButtonBar
from passgo.tui.widgets.fields import Picker, PickerOption
from passgo.tui.widgets.keys import Key, hint_line
from passgo.tui.widgets.panel import Form, TextBlock, heading

_USUAL_MONEY = 1500  # for an older server, which does not say
_TALL = 40  # lines; then every rule fits inside the board


class SetupPage(Form[None]):
    """A subclass says how the table is opened."""

    extra_fields: Sequence[Widget] = ()

    def __init__(self, title: str, editions: Sequence[EditionSummary], setup: Setup) -> None:
        super().__init__(title, page=True)
        self._editions = {each.name: each for each in editions}
        options = [PickerOption(each.name, each.title, each.about) for each in editions]
        self.edition = Picker("Edition", options, setup.edition, id="edition")
        self.preset = Picker("Preset", self._preset_options(), setup.preset, id="preset")
        self.hints = hints_field(setup.hints)
        self.timer = timer_field(setup.turn_seconds)
        seats = [*setup.seats, *[None] * MAX_SEATS][:MAX_SEATS]
        self.rows = [SeatRow(index, seat, self.ruleset) for index, seat in enumerate(seats)]
        self.extra_money = ExtraMoney(self.rows)
        self.rules = RuleList(self.ruleset, self._preset_rules(), setup.rules)

    @property
    def ruleset(self) -> str:
        return self._editions[self.edition.value].ruleset

    async def open(self, setup: Setup) -> None:
        """Open the table and go to it, or raise `PassgoError`."""
        raise NotImplementedError

    def body(self) -> ComposeResult:
        with Horizontal(id="columns"):
            with Vertical(id="left"):
                yield heading("Game")
                yield from (self.edition, self.preset, self.hints, self.timer)
                yield from self.extra_fields
                yield heading("Seats")
                yield from (*self.rows, self.extra_money)
            with Vertical(id="right"):
                yield heading("House rules")
                yield self.rules

    def foot(self) -> ComposeResult:
        yield TextBlock(id="about")
        up, _, tab, *others = self.keys()
        hints = hint_line([up, *self.edition.keys(), replace(tab, hint="name, token")], 80)
        yield Horizontal(TextBlock(hints), ButtonBar(self, others), id="footer")

    def keys(self) -> Iterable[Key]:
        yield from super().keys()
        yield Key("enter", "Start", lambda: self.attempt(self._start, last=True), primary=True)
        yield self.escape_key()

    def on_mount(self) -> None:
        self.reconcile()

    def on_resize(self) -> None:
        self.set_class(self.size.height >= _TALL, "tall")

    async def on_picker_changed(self, event: Picker.Changed) -> None:
        if event.picker is self.edition:
            self.preset.offer(self._preset_options(), self.preset.value)
        if event.picker in (self.edition, self.preset):
            preset = self._preset_rules()
            await self.rules.set_preset(self.ruleset, preset, afresh=event.picker is self.preset)
        self.reconcile()

    def on_input_changed(self) -> None:
        self.complain()
        show_tokens(self.rows, self._editions[self.edition.value].tokens)

    def reconcile(self) -> None:
        """Bring each field into line with the others."""
        most = ruleset_named(self.ruleset).most_players
        for row in self.rows:
            row.set_ruleset(self.ruleset, allowed=row.index < most)
        self.extra_money.follow(self._editions[self.edition.value].starting_money or _USUAL_MONEY)
        self._show_lengths()
        show_tokens(self.rows, self._editions[self.edition.value].tokens)

    def seats(self) -> tuple[SeatSetup, ...]:
        return tuple(seat for row in self.rows if (seat := row.read()))

    def _show_lengths(self) -> None:
        """Beside each preset, for these seats and any limit among the rules."""
        bots = sum(seat.kind == "bot" for seat in self.seats())
        people, presets = len(self.seats()) - bots, presets_of(self.ruleset)
        options = []
        for name, _, about, *_ in self._preset_options():
            rules = presets[name].rules | self.rules.changes()
            minutes = usual_minutes(self.ruleset, name, rules, people=people, bots=bots)
            options.append(PickerOption(name, f"{name}, ~{minutes} min", about))
        self.preset.offer(options, self.preset.value)

    async def _start(self) -> None:
        for kind in ("token", "colour"):
            chosen = [choice for seat in self.seats() if (choice := getattr(seat, kind))]
            if twice := next((choice for choice in chosen if chosen.count(choice) > 1), None):
                raise BadInput(f"Two seats have the {kind} {quoted(twice)}; each needs its own.")
        await self.open(
            Setup(
                seats=self.seats(),
                edition=self.edition.value,
                preset=self.preset.value,
                rules=self.rules.changes(),
                hints=self.hints.value,
                turn_seconds=self.timer.value,
            )
        )

    def _preset_rules(self) -> Mapping[str, Value]:
        """As they are on this edition. An older server does not say."""
        usual = presets_of(self.ruleset)[self.preset.value].rules
        return self._editions[self.edition.value].presets.get(self.preset.value, usual)

    def _preset_options(self) -> list[PickerOption[str]]:
        found = presets_of(self.ruleset)
        names = sorted(found, key=lambda name: name != DEFAULT_PRESET)
        return [PickerOption(name, name, found[name].about) for name in names]
