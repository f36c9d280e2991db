"""The questions that the table puts to those at this keyboard: decisions, offers and requests."""

from collections.abc import Collection, Hashable, Iterator
from typing import NamedTuple

from passgo.engine.moves import Accept, Move, Reject
from passgo.engine.sentences import in_words
from passgo.engine.state import OpenOffer, State
from passgo.net.client.client import Client
from passgo.net.protocol import messages as wire
from passgo.tui.plain.console import Action, CommandLine, Console, Question
from passgo.tui.undo_text import later_moves

_TASKS = {"bid": "to bid", "debt": "to settle a debt", "settle": "to settle up"}


class Asking(NamedTuple):
    key: Hashable  # a question is put again only if this changes
    question: Question
    line: str  # the question, less what the listener has just heard


def askings(console: Console, heard: Collection[tuple[int, int]]) -> Iterator[Asking]:
    """All that stands now. `heard` has the (seat, decision) pairs that were put in full."""
    client = console.client
    view, table = client.view, client.table
    if table.stage == "playing":
        mine = [seat for seat in client.seats if not is_automatic(client, seat)]
        if not bots_are_bidding(client):
            yield from (_decision(console, seat, heard) for seat in mine if seat in view.owing)
        yield from (_offer(console, offer) for offer in view.offers if offer.partner in mine)
    if table.undo and (voters := [seat for seat in table.undo.waiting if seat in table.yours]):
        yield _undo(console, table.undo, voters)
    if table.yours:
        yield from (_claim(console, claim) for claim in table.knocks)


def is_automatic(client: Client, seat: int) -> bool:
    """Whether the seat's decision will be made without a person."""
    info = client.table.seats[seat]
    has_limit = client.view.decision == "bid" and seat in dict(client.table.bid_limits)
    return info.kind == "bot" or info.auto or info.presence == "minded" or has_limit


def bots_are_bidding(client: Client) -> bool:
    """At instant pace the bots do not wait, so a prompt would be out of date at once."""
    view = client.view
    others = [seat for seat in view.owing if seat not in client.seats]
    racing = view.decision == "bid" and client.table.pace == "instant"
    return racing and bool(others) and all(is_automatic(client, seat) for seat in others)


def waiting_line(console: Console) -> str:
    """Which people elsewhere the game waits for, unless it waits for someone here too."""
    client = console.client
    view = client.view
    people = [seat for seat in view.owing if not is_automatic(client, seat)]
    if client.table.stage != "playing" or not people or set(people) & set(client.seats):
        return ""
    if view.decision not in _TASKS:
        return f"It is {console.name(people[0])}'s turn."
    return f"Waiting for {in_words([console.name(s) for s in people])} {_TASKS[view.decision]}."


def offer_text(console: Console, offer: OpenOffer) -> str:
    view, presenter = console.client.view, console.presenter
    terms = presenter.phrasebook.terms(view, offer)
    opening = f"{console.name(offer.maker)} offers {console.name(offer.partner)} {terms}."
    return " ".join([opening, *presenter.offer_effects(view, offer)])


def _decision(console: Console, seat: int, heard: Collection[tuple[int, int]]) -> Asking:
    view, name = console.client.view, console.name(seat)
    prompt = console.presenter.prompt(view, seat)
    text = f"{name}, {prompt.text}"
    is_again = prompt.again and (seat, view.decision_id) in heard
    yes, no = _playing(prompt.yes, view), _playing(prompt.no, view)
    return Asking(
        ("decision", seat, view.decision_id, prompt.again or prompt.text),
        Question(text, yes, no, seat=seat, is_decision=True),
        f"{name}, {prompt.again}" if is_again else text,
    )


def _offer(console: Console, offer: OpenOffer) -> Asking:
    view, seat = console.client.view, offer.partner
    ask = f"{console.name(seat)}, accept {console.name(offer.maker)}'s offer? Yes, no or rate."
    yes, no = (_playing(kind(offer.maker), view, seat) for kind in (Accept, Reject))
    return Asking(
        ("offer", offer.id),
        Question(f"{offer_text(console, offer)} {ask}", yes, no, seat=seat, maker=offer.maker),
        " ".join([*console.presenter.offer_effects(view, offer), ask]),
    )


def _undo(console: Console, asked: wire.UndoRequest, voters: list[int]) -> Asking:
    """A bare yes or no may have been meant for the question before, so this one has its own."""
    names = in_words([console.name(seat) for seat in voters])
    moves = ". ".join([asked.move, *later_moves(asked)])
    text = (
        f"{console.name(asked.seat)} asks to take back this, and all since: {moves}."
        f" {names}, do you agree? Type undo yes or undo no."
    )
    return Asking(("undo", asked.number), Question(text), text)


def _claim(console: Console, claim: wire.SeatClaim) -> Asking:
    def letting_in(allow: bool) -> Action:
        async def answer(line: CommandLine) -> None:
            await line.client.request(wire.LetIn(claim.id, allow))

        return answer

    text = (
        f"Someone at {claim.address} asks for {console.name(claim.seat)}'s seat."
        f" Type admit {claim.id} or refuse {claim.id}."
    )
    return Asking(("claim", claim.id), Question(text, letting_in(True), letting_in(False)), text)


def _playing(move: Move | None, view: State, seat: int | None = None) -> Action | None:
    """The move answers the decision or offer in this view, and no later one."""
    if move is None:
        return None

    async def play(line: CommandLine) -> None:
        mover = line.seat(for_decision=True) if seat is None else seat
        await line.client.play(mover, move, seen=view)

    return play
