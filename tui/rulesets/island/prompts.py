"""The prompt for each island decision, for its player and for onlookers."""

from collections.abc import Sequence
from functools import partial

from passgo.ai import coach
from passgo.engine.island import queries
from passgo.engine.island.edition import GO, MOST_DECORATIONS, Skill, Task
from passgo.engine.island.moves import Buy, Done, Fly, Learn, Sell, Skip, Stay
from passgo.engine.island.referee import refusal
from passgo.engine.island.state import Chip, HiddenTask, IslandState
from passgo.engine.island.wording import bells, chips_list, decoration_name
from passgo.engine.moves import Bail, End, Pay, Roll
from passgo.engine.sentences import Who, counted, listed, say
from passgo.tui.board.presenter import Card, Choice, Prompt, TableActions
from passgo.tui.rulesets.island import cards
from passgo.tui.rulesets.island.dialogs import CardsDialog, SaleDialog
from passgo.tui.rulesets.island.secret_mask import SecretMask
from passgo.tui.widgets.text import Line, addressed, clip, plain, sentence_line

# None is a key of the decision before or after, so pressing one twice cannot choose or buy.
_SKILL_KEYS: dict[Skill, str] = {"haggler": "g", "merchant": "m", "forager": "f", "peddler": "d"}
_DOING = {
    "roll": "is to roll",
    "fly": "may fly",
    "debt": "has a bill to pay",
    "sell": "may sell",
    "skill": "is choosing a Skill",
    "shop": "is shopping",
    "end": "is finishing the turn",
    "settle": "may still redeem cards",
}


def onlooker_prompt(view: IslandState) -> Prompt:
    if not view.owing:
        return Prompt()
    sentence = say(*listed([Who(seat) for seat in view.owing]), f" {_DOING[view.decision]}.")
    return _prompt(view, view.turn, sentence_line(view, sentence), ())


def _prompt(view: IslandState, seat: int, question: Line, choices: Sequence[Choice]) -> Prompt:
    heading = cards.keeper_line(view) if view.decision == "shop" else ""
    return Prompt(question, choices, _decision_cards(view, seat), heading=heading)


def _decision_cards(view: IslandState, seat: int) -> list[Card]:
    if view.decision in ("roll", "shop"):
        return cards.shop_cards(view, seat)
    if view.decision == "skill":
        return [cards.skills_card(view)]
    if view.decision == "settle" and seat in view.owing and view.players[seat].cards:
        return [cards.unfinished_card(view, seat)]
    return [cards.debt_card(view)] if view.decision == "debt" else []


class SeatPrompts:
    """One seat's prompts. Moves come from `view`, and whatever is shown from `seen`."""

    def __init__(self, table: TableActions, mask: SecretMask, view: IslandState, seat: int) -> None:
        self.table, self.mask, self.view, self.seat = table, mask, view, seat
        self.seen = mask.seen(view)
        self.player = view.players[seat]
        self._addressed = partial(addressed, view, seat)

    def prompt(self) -> Prompt:
        return {
            "roll": self._roll,
            "fly": self._fly,
            "debt": self._debt,
            "sell": self._sell,
            "skill": self._skill,
            "shop": self._shop,
            "end": self._end,
            "settle": self._settle,
        }[self.view.decision]()

    def cards_choice(self, *, primary: bool = False) -> Choice:
        def show() -> None:
            self.table.open(CardsDialog(self.table.client, self.seat, self.mask.lend()))

        return Choice("r", "Redeem", show, primary=primary, about="Redeem your Miles cards")

    def _ask(self, words: str, *choices: Choice) -> Prompt:
        return _prompt(self.seen, self.seat, self._addressed(words), choices)

    def _roll(self) -> Prompt:
        if not self.player.jailed:
            goal = "last shop" if self.view.last_lap else "shop"
            words = f"your turn: {self.view.edition.steps(self.player.at, GO)} to the {goal}."
            return self._ask(words, Choice("space", "Roll", Roll(), safe=True))
        last = queries.on_last_try(self.player)
        return self._ask(
            "this roll frees you." if last else "a six gets you out of jail.",
            Choice("space", "Roll", Roll(), safe=True),
            Choice("b", f"Pay {bells(self.view.edition.bail)}", Bail(), about="Pay bail"),
        )

    def _fly(self) -> Prompt:
        flights = {at: Fly(at) for at in queries.destinations(self.view, self.player.at)}
        stay = Choice("n", "Stay", Stay(), about="Stay on Dodo Airlines")
        question = self._addressed("pick a flight: ←→ or tap.")
        return Prompt(question, [stay], squares=flights, verb="Fly to")

    def _debt(self) -> Prompt:
        choose = Choice("c", "Choose", self._choose_chips, about="Choose chips to sell")
        if self.player.bells >= self.view.debt:
            pay = Choice("y", f"Pay {bells(self.view.debt)}", Pay(), primary=True)
            return self._ask("you can pay now.", pay, *[choose] * bool(self.player.chips))
        plan = coach.raise_cash(self.view, self.seat)
        chips = [chip for move in plan if isinstance(move, Sell) for chip in move.chips]
        # Which chips would do, and how many, tells of their values.
        what = (
            "chips to cover it"
            if self.mask.hides(self.view)
            else chips_list(self.view.edition, chips)
        )
        settle = partial(self.table.play, self.seat, *plan, Pay())
        return self._ask(f"sell {what}?", Choice("y", "Sell and pay", settle, primary=True), choose)

    def _sell(self) -> Prompt:
        sales = queries.sales(self.view, self.seat)
        if not sales:
            return self._ask(
                "you have nothing left to sell.", Choice("k", "Go on", Skip(), safe=True)
            )
        best, covered = sales[0], self.mask.hides(self.view)
        label = "Sell all" if len(sales) == 1 else "Sell best"
        choices = [
            Choice("a", label, Sell(best), primary=True, about="Make the dearest sale"),
            Choice("c", "Choose", self._choose_chips, about="Choose chips to sell"),
            Choice("k", "Keep", Skip(), about="Sell nothing"),
        ]
        spare = () if covered else queries.spare_chips(self.view, self.seat, best)
        if spare and spare != best:
            choices.append(Choice("x", "Sell spares", Sell(spare), about="Sell what no task needs"))
        words = "sell?" if covered else f"sell {self._worth(best)}?"
        return Prompt(self._addressed(words), choices, [cards.sale_card(self.seen, self.seat)])

    def _skill(self) -> Prompt:
        free = queries.free_skills(self.view)
        choices = [
            Choice(_SKILL_KEYS[skill], self.view.edition.name_of(skill), Learn(skill))
            for skill in free
        ]
        return self._ask("choose a Skill to keep.", *choices)

    def _shop(self) -> Prompt:
        view = self.view
        for_sale = {Buy(slot): card for slot, card in enumerate(view.shop, 1) if card}
        can_buy = any(refusal(view, self.seat, buy) is None for buy in for_sale)
        words = f"you have {bells(self.player.bells)}{' to spend' * can_buy}."
        if can_buy and len(self.player.decorations) == MOST_DECORATIONS - 1 and not view.last_lap:
            words = f"you have {self.player.bells}b. One more starts the last lap."
        choices = [
            Choice(str(buy.slot), plain(clip(decoration_name(card), 12)), buy, about="Buy it")
            for buy, card in for_sale.items()
        ]
        # A lap's shopping is too much to lose to a stray Space.
        return self._ask(words, *choices, Choice("e", "End turn", End(), safe=not can_buy))

    def _end(self) -> Prompt:
        end = Choice("space", "End turn", End(), safe=True)
        held = self.seen.players[self.seat].cards
        if any(
            isinstance(card, Task) and queries.is_ready(self.seen, self.seat, card) for card in held
        ):
            return self._ask("a task is ready.", end, self.cards_choice())
        return self._ask("all done?", end)

    def _settle(self) -> Prompt:
        held = self.seen.players[self.seat].cards
        ready = sum(queries.is_ready(self.seen, self.seat, card) for card in held)
        warning = f"You can still redeem {counted(ready, 'Miles card')}." if ready else ""
        if HiddenTask() in held:
            warning = "Your tasks are covered, and one may be ready."
        return self._ask(
            "last call for Miles cards.",
            self.cards_choice(primary=bool(warning)),
            Choice(
                "d", "Done", Done(), primary=not warning, confirm=warning and f"{warning} Be done?"
            ),
        )

    def _worth(self, chips: tuple[Chip, ...]) -> str:
        takings = queries.takings(self.view, self.seat, chips)
        return f"{chips_list(self.view.edition, chips)} for {takings}b"

    def _choose_chips(self) -> None:
        self.table.open(SaleDialog(self.table.client, self.seat, self.mask.lend()))
