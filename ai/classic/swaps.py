"""Move generation for trades: the swaps of deeds that are worth pricing."""

from collections import defaultdict
from collections.abc import Iterator

from passgo.ai.classic.holdings import Ownership
from passgo.ai.classic.trades import Swap


def set_swaps(ownership: Ownership, seat: int) -> list[Swap]:
    """Those that finish a set for this player: first those that finish one for both."""
    mine, shared = ownership.owned[seat], defaultdict(list)  # by the partner who has the rest
    for mask in ownership.board.set_masks:
        if mine & mask and (rest := mask & ~mine):
            partner = ownership.owners[rest.bit_length() - 1]
            if partner is not None and ownership.owned[partner] & rest == rest:
                shared[partner].append(mask)
    mutual, bought = [], []
    for partner, masks in sorted(shared.items()):
        for mask in masks:
            mutual += [Swap(partner, mine & m, mask & ~mine) for m in masks if m != mask]
            bought.append(Swap(partner, 0, mask & ~mine))
    return mutual + bought


def nearing_swaps(ownership: Ownership, seat: int) -> list[Swap]:
    """Purchases that add to a group of this player's without finishing a set."""
    mine = ownership.owned[seat]
    return [
        Swap(partner, 0, taken)
        for group in ownership.board.groups
        if mine & group.mask
        for partner, theirs in enumerate(ownership.owned)
        if partner != seat and (taken := theirs & group.mask)
        if not group.streets or mine & group.mask | taken != group.mask
    ]


def other_swaps(ownership: Ownership, seat: int) -> list[Swap]:
    """Sales to those who collect the group, and purchases in groups that are new to this player."""
    board, mine = ownership.board, ownership.owned[seat]
    sold, bought = [], []
    for partner, theirs in enumerate(ownership.owned):
        for mask in board.masks if partner != seat else ():
            if mine & mask and theirs & mask:
                sold.append(Swap(partner, mine & mask, 0))
            elif 0 < theirs & mask < mask:
                bought.append(Swap(partner, 0, theirs & mask))
    return sold + bought


def asking_more(ownership: Ownership, swap: Swap) -> Iterator[Swap]:
    """The swap with the partner's deeds in one more group, where nothing is built."""
    partner, given, taken = swap
    theirs = ownership.owned[partner]
    for mask in ownership.board.masks:
        more = theirs & mask & ~taken
        if more and not given & mask and not ownership.sets_in(theirs) & mask:
            yield Swap(partner, given, taken | more)


def giving_more(ownership: Ownership, seat: int, swap: Swap) -> Iterator[Swap]:
    for mirror in asking_more(ownership, Swap(seat, swap.taken, swap.given)):
        yield Swap(swap.partner, mirror.taken, mirror.given)
