"""Checking a classic game's rolls, deal and draws against its secret."""

from collections.abc import Iterable, Iterator

from passgo.engine.classic import opening, speed_die
from passgo.engine.classic.events import CardDrawn, CardReturned, Dealt, Rolled, ThrewForRent
from passgo.engine.classic.state import State
from passgo.engine.events import Event, RolledToStart
from passgo.engine.rng import NUMBER_DIE, Rng


def audit(start: State, secret: bytes, events: Iterable[Event]) -> Iterator[str]:
    edition, rng = start.edition, Rng(secret)
    decks, deeds = opening.shuffled_decks(edition, rng), rng.shuffled("deeds", edition.deeds)
    shown: object
    due: object
    for number, event in enumerate(events, 1):
        match event:
            case RolledToStart(seat, dice) | ThrewForRent(seat, dice) | Rolled(seat, dice, None):
                verb, shown, due = "rolled", dice, tuple(rng.throw(NUMBER_DIE) for _ in dice)
            case Rolled(seat, dice, speed):
                verb, shown = "rolled", (*dice, speed)
                due = (rng.throw(NUMBER_DIE), rng.throw(NUMBER_DIE), rng.throw(speed_die.FACES))
            case Dealt(seat, dealt):
                verb, shown, due = "was dealt", dealt, tuple(sorted(deeds[: len(dealt)]))
                del deeds[: len(dealt)]
            case CardDrawn(seat, card):
                deck = decks[edition.deck_of(card)]
                top = deck.pop(0) if deck else None
                if top is not None and edition.cards[top].effect != "jail_free":
                    deck.append(top)
                verb, shown = "drew", edition.cards[card].id
                due = "nothing" if top is None else edition.cards[top].id
            case CardReturned(card):
                decks[edition.deck_of(card)].append(card)
                continue
            case _:
                continue
        if shown != due:
            name = start.players[seat].name
            yield f"Event {number}: {name} {verb} {shown}, but the secret gives {due}."
