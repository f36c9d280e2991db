"""Island events as sentences. None gives a secret, so a log is safe at a shared keyboard."""

from passgo.engine.events import Event, Moved
from passgo.engine.island import events
from passgo.engine.island.edition import GO, Bonus, IslandEdition, Penalty, Task
from passgo.engine.island.state import Goods, HeldCard, IslandState
from passgo.engine.island.wording import (
    bells,
    card_name,
    card_terms,
    chance_effect,
    chips_list,
    decoration_name,
    gathered,
)
from passgo.engine.sentences import (
    Part,
    Sentence,
    Who,
    card_told,
    counted,
    describe_shared,
    listed,
    say,
    where,
)


def describe(view: IslandState, event: Event) -> Sentence | None:
    return (
        _travel(view, event)
        or _dealings(view, event)
        or _milestones(view.edition, event)
        or describe_shared(event)
    )


def _goods(view: IslandState, goods: Goods) -> list[Part]:
    """As in "2 chips from Plum Isle and 3 Bells"."""
    items: list[Part | tuple[Part, ...]] = [
        (f"{counted(goods.piles.count(pile), 'chip')} from ", where(view.edition.squares, pile))
        for pile in sorted(set(goods.piles))
    ]
    if goods.bells:
        items.append(bells(goods.bells))
    return listed(items) or ["nothing"]


def _travel(view: IslandState, event: Event) -> Sentence | None:
    match event:
        case events.Rolled(seat, number, cranny):
            return say(Who(seat), f" rolled {number}", f" and {cranny}" if cranny else "")
        case Moved(seat, to, steps) if steps:
            verb = " is visiting " if to == view.edition.jail else " is on "
            verb = " passed GO to " if GO < to < steps else verb
            return say(Who(seat), verb, where(view.edition.squares, to))
        case events.Flew(seat, _):
            return say(Who(seat), " took a flight")
        case events.Discovered(seat, square):
            return say(Who(seat), " discovered ", where(view.edition.squares, square))
        case events.Gathered(seat, _, (), _):
            return say(Who(seat), " found the pile empty")
        case events.Gathered(seat, square, chips, visiting):
            why = "" if visiting else " as discoverer"
            return say(Who(seat), f" {gathered(view.edition, square, len(chips))}{why}")
        case events.DrewChance(seat, card):
            deck, effect = view.edition.name_of("chance"), chance_effect(view.edition, card)
            return say(Who(seat), card_told(deck, card.text, effect))
        case events.DrewMiles(seat, held):
            return say(Who(seat), f" drew {_drawn(held)}")
    return None


def _dealings(view: IslandState, event: Event) -> Sentence | None:
    match event:
        case events.Collected(seat, amount):
            return say(Who(seat), f" collected {bells(amount)}", change=amount)
        case events.Paid(seat, amount):
            return say(Who(seat), f" paid {bells(amount)}", change=-amount)
        case events.FellShort(seat, amount, True):
            return say(Who(seat), f" cannot raise {bells(amount)}, and pays nothing")
        case events.FellShort(seat, amount, False):
            return say(Who(seat), f" must sell chips to pay {bells(amount)}")
        case events.Sold(seat, chips, amount):
            sold = chips_list(view.edition, chips)
            return say(Who(seat), f" sold {sold} for {bells(amount)}", change=amount)
        case events.Bought(seat, _, decoration, amount):
            bought = f"{decoration_name(decoration)} ({counted(decoration.miles, 'Mile')})"
            return say(Who(seat), f" bought {bought} for {bells(amount)}", change=-amount)
        case events.Redeemed(seat, Penalty() as card, _):
            paid = f" paid off {card_name(card)} with {bells(card.bells)}"
            return say(Who(seat), paid, change=-card.bells)
        case events.Redeemed(seat, card, _):
            cost = 0 if isinstance(card, Task) else card.bells
            return say(Who(seat), f" redeemed {card_name(card)}: {card_terms(card)}", change=-cost)
        case events.Offered(offer):
            swap = swap_parts(view, offer.give, offer.take)
            return say(Who(offer.maker), " offers ", Who(offer.partner), " ", *swap)
        case events.Traded(maker, partner, give, take):
            swap = swap_parts(view, give, take)
            return say(
                Who(maker), " gave ", Who(partner), " ", *swap, change=take.bells - give.bells
            )
    return None


def _milestones(edition: IslandEdition, event: Event) -> Sentence | None:
    match event:
        case events.Learned(seat, skill):
            return say(Who(seat), f" is now the {edition.name_of(skill)}")
        case events.ShopCleared():
            return say("The shop changed its cards")
        case events.LastLapBegan(seat):
            return say(Who(seat), " has seven Decorations: this is the last lap!")
        case events.Finished(seat):
            return say(Who(seat), " has finished")
        case events.SettlingBegan(seats):
            return say(*listed([Who(seat) for seat in seats]), " may still settle Miles cards")
        case events.Settled(seat):
            return say(Who(seat), " is done")
        case events.Resigned(seat, _):
            return say(Who(seat), " resigned")
    return None


def _drawn(card: HeldCard) -> str:
    if isinstance(card, Bonus | Penalty):
        return f"{card_name(card)}: {card_terms(card)}"
    return "a task"


def swap_parts(view: IslandState, give: Goods, take: Goods) -> list[Part]:
    return [*_goods(view, give), " for ", *_goods(view, take)]
