"""What a trade would do for one side, as far as the view shows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from passgo.engine.island import queries
from passgo.engine.island.edition import Task
from passgo.engine.island.state import HIDDEN, Chip, Goods, IslandState
from passgo.engine.island.wording import bells, card_name, chips_list


class Effect(NamedTuple):
    text: str
    good: bool | None = None


def trade_effects(view: IslandState, seat: int, gives: Goods, gets: Goods) -> Iterator[Effect]:
    edition, player = view.edition, view.players[seat]
    given = queries.traded_chips(player, gives.piles)
    if given:
        yield Effect(f"Gives {chips_list(edition, given)}, {_worth(view, given)}")
    if gets.bells != gives.bells:
        yield Effect(f"Ends with {bells(player.bells + gets.bells - gives.bells)}")
    after = [*(Counter(player.chips) - Counter(given)).elements()]
    after += [Chip(pile, HIDDEN) for pile in gets.piles]
    for card in player.cards:
        if isinstance(card, Task):
            lacked = queries.task_lacks(edition, player.chips, card).total()
            lacks = queries.task_lacks(edition, after, card).total()
            if lacks != lacked:
                verb = "Sets back" if lacks > lacked else "Helps" if lacks else "Completes"
                yield Effect(f"{verb} {card_name(card)}", good=lacks < lacked)


def _worth(view: IslandState, chips: Sequence[Chip]) -> str:
    if queries.face_up(chips):
        return f"worth {bells(queries.total(chips))}"
    return f"usually {bells(round(sum(view.edition.usual_value(chip.pile) for chip in chips)))}"
