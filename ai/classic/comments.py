"""The moments of a classic game on which a bot may comment."""

from collections.abc import Iterable, Iterator

from passgo.ai.comments import Moment
from passgo.engine.classic.events import Bought, Paid, Traded, WentBankrupt
from passgo.engine.classic.state import State
from passgo.engine.events import Event

_BIG_RENT = 500  # on the US board


def moments(view: State, event: Event) -> Iterator[Moment]:
    match event:
        case Paid(int(payer), int(payee), amount, "rent"):
            if amount >= view.edition.scaled(_BIG_RENT):
                yield Moment("paid", payer, payee, view.edition.money(amount))
                yield Moment("collected", payee, payer, view.edition.money(amount))
        case Bought(seat, square):
            yield from _sets_finished(view, seat, (square,))
        case Traded(maker, partner, give, take):
            yield from _sets_finished(view, partner, give.deeds, maker)
            yield from _sets_finished(view, maker, take.deeds, partner)
        case WentBankrupt(seat):
            yield Moment("out", seat)


def _sets_finished(
    view: State, owner: int, deeds: Iterable[int], seller: int | None = None
) -> Iterator[Moment]:
    edition = view.edition
    for deed in deeds:
        if edition.squares[deed].color and view.owns_set(owner, deed):
            name = edition.name_of(edition.set_name(deed))
            yield Moment("set", owner, thing=name)
            for rival in set(view.seats_in()) - {owner, seller}:
                yield Moment("rivals_set", rival, owner, name)
