"""Cards for the events that matter most, since a line of the log is easily missed."""

from passgo.engine.classic.events import CardDrawn, Traded, WentBankrupt
from passgo.engine.classic.moves import Goods
from passgo.engine.classic.narration import goods_parts
from passgo.engine.classic.state import State
from passgo.engine.events import Event
from passgo.engine.sentences import counted, say
from passgo.tui.board.presenter import Card
from passgo.tui.rulesets.classic.cards import drawn_card
from passgo.tui.widgets.text import Line, bold, clip, sentence_line

_LONGEST_SIDE = 80  # columns of a trade's side, which then wraps to three lines or so


def event_card(view: State, event: Event) -> Card | None:
    match event:
        case CardDrawn(card=index):
            return drawn_card(view, index)
        case Traded(maker, partner, give, take):
            sides = [_gets(view, maker, take), _gets(view, partner, give)]
            return Card("A DEAL", "card-gain", sides, ["", sides[0], "", sides[1], ""])
        case WentBankrupt():
            return _bankruptcy_card(view, event)
    return None


def _gets(view: State, seat: int, goods: Goods) -> Line:
    terms = sentence_line(view, say(*goods_parts(view.edition, goods)), short=True)
    return clip([bold(view.players[seat].name), " gets ", *terms], _LONGEST_SIDE)


def _bankruptcy_card(view: State, event: WentBankrupt) -> Card:
    heir = "The bank" if event.creditor is None else view.players[event.creditor].name
    estate = [view.edition.money(event.cash)] if event.cash else []
    estate += [counted(len(event.deeds), "deed")] if event.deeds else []
    rows: list[Line] = [
        bold(f"{view.players[event.seat].name} is out of the game."),
        f"{heir} takes {' and '.join(estate)}." if estate else "Nothing is left to take.",
    ]
    title = "RESIGNED" if event.resigned else "BANKRUPT"
    return Card(title, "card-loss", rows, ["", *rows, ""], lasting=True)
