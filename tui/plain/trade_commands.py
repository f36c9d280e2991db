"""Commands for bargaining: a guided offer, a bot's price, a counter-offer and a rating."""

from collections.abc import Sequence

from passgo.engine.errors import Refused
from passgo.engine.moves import Proposal
from passgo.engine.sentences import in_words
from passgo.net.protocol.messages import CHAT_LENGTH
from passgo.tui.plain.console import Action, CommandLine, Console, Question
from passgo.tui.plain.lenient_parser import LenientParser
from passgo.tui.plain.move_commands import (
    describe_moves,
    dismiss,
    make_moves,
    offered_seat,
    propose,
)
from passgo.tui.plain.presenter import Item, capitalized
from passgo.tui.plain.reading import offer_of, only_partner, read_draft, read_goods, rivals


async def trade(line: CommandLine) -> None:
    line.require_game()
    view, words = line.client.view, LenientParser(" ".join(line.words.left))
    words.skip("with")
    partner = words.maybe_player(view)
    if words:
        line.words.left.insert(0, "offer")
        await make_moves(line)
        return
    seat = line.seat(for_decision=True)
    if view.over or view.players[seat].out:
        raise Refused("Your game is over.")
    _GuidedOffer(line.console, seat).begin(partner)


async def counter(line: CommandLine) -> None:
    seat = _bargainer(line)
    partner = _maker_at_hand(line, seat)
    if not line.words:
        _GuidedOffer(line.console, seat).begin(partner)
        return
    draft = read_draft(line.console, seat, f"offer {line.console.name(partner)} {line.rest()}")
    await line.console.play(seat, draft)


async def note(line: CommandLine) -> None:
    text = line.rest()
    if len(text) > CHAT_LENGTH:
        raise Refused(f"A note may be at most {CHAT_LENGTH} characters.")
    line.console.note = text
    line.console.tell(f"{'That' if text else 'No'} note goes with your next offer.")


async def ask(line: CommandLine) -> None:
    seat, text = line.seat(), line.rest()
    if not text:
        raise Refused("Say what you want, like: ask Bo for Baltic Avenue.")
    words = LenientParser(text)
    if words.peek() != "offer" and "for" not in map(str.lower, words.left):
        partner = words.maybe_player(line.client.view)
        text = f"{'' if partner is None else line.console.name(partner)} for {' '.join(words.left)}"
    await _ask_price(line.console, seat, read_draft(line.console, seat, text))


async def rate(line: CommandLine) -> None:
    seat, view, words = _bargainer(line), line.client.view, line.words
    offer: Proposal | int
    if words.peek() == "offer" or "for" in map(str.lower, words.left[1:]):
        offer = read_draft(line.console, seat, line.rest())
    else:
        offer = words.player(view) if words else _maker_at_hand(line, seat)
    words.finish()
    advice = await line.client.rate_offer(seat, offer)
    line.console.tell(f"A {advice.verdict} deal. {advice.text}")


def _bargainer(line: CommandLine) -> int:
    offered = offered_seat(line)
    return line.seat() if offered is None else offered


def _maker_at_hand(line: CommandLine, seat: int) -> int:
    """Of the offer that `yes` would accept."""
    for question in line.questions:
        if question.seat == seat and question.maker is not None:
            return question.maker
    return only_partner(line.client.view, seat, made=False)


async def _ask_price(console: Console, seat: int, draft: Proposal) -> None:
    advice = await console.client.asking_price(seat, draft)
    console.tell(f"{console.name(draft.partner)} says: {advice.text}")
    if advice.move:
        doing = describe_moves(console, seat, [advice.move])
        propose(console, seat, [advice.move], f"{capitalized(doing)}? Yes or no.")


class _GuidedOffer:
    """Asks for the partner, then for each side, then whether to send it. `no` stops at any step."""

    def __init__(self, console: Console, seat: int) -> None:
        self._console, self._seat = console, seat
        self._partner = seat
        self._take: Sequence[Item] = ()

    def begin(self, partner: int | None) -> None:
        others = rivals(self._console.client.view, self._seat)
        if partner is not None or len(others) == 1:
            self._ask_what_to_take(others[0] if partner is None else partner)
        else:
            names = in_words([self._console.name(other) for other in others])
            self._ask(f"With whom? There are {names}. Type no to stop.", self._read_partner)

    def _ask(self, text: str, reply: Action) -> None:
        self._console.ask(Question(text, no=dismiss, reply=reply, seat=self._seat))

    async def _read_partner(self, line: CommandLine) -> None:
        self._ask_what_to_take(line.subject())

    def _ask_what_to_take(self, partner: int) -> None:
        console = self._console
        if partner not in rivals(console.client.view, self._seat):
            raise Refused("Name another player who is still in the game.")
        self._partner = partner
        self._ask(f"{self._means(partner)} What do you want?", self._read_take)

    async def _read_take(self, line: CommandLine) -> None:
        self._take = self._read_goods(line, self._partner)
        is_bot = line.client.table.seats[self._partner].kind == "bot"
        price = " Type price to hear theirs." if is_bot else ""
        self._ask(f"{self._means(self._seat)} What do you give?{price}", self._read_give)

    async def _read_give(self, line: CommandLine) -> None:
        console, client, seat = self._console, line.client, self._seat
        wants_price = line.words.skip("price")
        offer = offer_of(console, seat, self._partner, self._read_goods(line, seat), self._take)
        if wants_price:
            await _ask_price(console, seat, offer)
            return
        if refusal := client.ruleset.refusal(client.view, seat, offer):
            raise Refused(f"{refusal} What do you give? Type no to stop.")
        doing = capitalized(describe_moves(console, seat, [offer]))
        propose(console, seat, [offer], f"{doing}? Yes or no.")

    def _read_goods(self, line: CommandLine, holder: int) -> list[Item]:
        text = line.rest()
        # Alone, a number is money: nobody is led through a trade by the numbers of squares.
        words = LenientParser(f"${text}" if text.isdecimal() else text)
        items = read_goods(self._console, words, [holder])
        words.finish()
        if any(item.holder not in (None, holder) for item in items):
            raise Refused(f"{self._console.name(holder)} does not hold all of that. Try again.")
        return items

    def _means(self, seat: int) -> str:
        view, presenter = self._console.client.view, self._console.presenter
        cash = presenter.phrasebook.money(view, presenter.cash(view, seat))
        has = "You have" if seat == self._seat else f"{self._console.name(seat)} has"
        return f"{has} {cash}. {presenter.holdings(view, seat)}"
