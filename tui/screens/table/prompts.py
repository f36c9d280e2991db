"""The prompt in the board's centre and its buttons, in any ruleset. Nothing here changes state."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from passgo.engine.sentences import Who, listed, say
from passgo.engine.state import State
from passgo.tui.board.presenter import Choice, Prompt, TableActions
from passgo.tui.board.view_state import CentreButton
from passgo.tui.screens.table.commands import Commands
from passgo.tui.screens.table.people import may_resume
from passgo.tui.screens.table.state import TableState
from passgo.tui.widgets.buttons import button_line
from passgo.tui.widgets.text import bold, clip, plain, player_name, sentence_line, spans


def prompt_for(
    state: TableState, actions: TableActions, commands: Commands, *, animating: bool
) -> Prompt:
    """The ruleset's own question, unless something about the table comes first."""
    view, seat, table = state.view, state.seat, state.client.table
    if animating and state.scene.confetti is not None:
        return Prompt()
    if animating:
        return Prompt([player_name(view, view.turn), "'s turn"])
    if view.over:
        return _result(view, commands)
    if state.reconnecting:
        return Prompt([bold("Reconnecting… ", "gold"), "Your seat is kept."])
    if seat is not None and seat in view.owing and not (table.paused or table.seats[seat].auto):
        return _with_square_button(state, state.presenter.prompt(actions, view, seat))
    watching = state.presenter.onlooker_prompt(view)
    if table.paused:
        resume = replace(commands.pause(), primary=True)
        reason = bold(table.paused, "gold")
        return replace(watching, question=reason, choices=[resume] * may_resume(table))
    if seat is not None and table.seats[seat].auto:
        return replace(watching, choices=[commands.autoplay(seat)])
    if seat is not None and set(view.owing) & set(state.here):
        question = spans([*spans(watching.question), " ", player_name(view, seat)])
        back = Choice("space", "Hand back", state.hand_back, safe=True)
        return replace(watching, question=[*question, " has stepped in."], choices=[back])
    return watching


def banner_choices(state: TableState, actions: TableActions, commands: Commands) -> list[Choice]:
    """What waits for an answer. It takes a key to open, so it never steals the keyboard."""
    return _undo_choices(state, commands) or _offer_choices(state, actions)


def _undo_choices(state: TableState, commands: Commands) -> list[Choice]:
    table = state.client.table
    if table.undo is None or {table.undo.seat, *table.undo.waiting}.isdisjoint(table.yours):
        return []
    asker = plain(clip(table.seats[table.undo.seat].name, 10))
    is_asked = not set(table.undo.waiting).isdisjoint(table.yours)
    label = f"{asker} asks to undo" if is_asked else "You asked to undo"
    # Not the key for undo, which a moment too late would take back a move of one's own.
    return [Choice("j", label, partial(commands.show_undo, table.undo), about="Read the request")]


def _offer_choices(state: TableState, actions: TableActions) -> list[Choice]:
    """The first offer that waits."""
    view = state.view
    offers = [offer for offer in view.offers if offer.partner in state.here]
    if view.over or not offers:
        return []
    offer = min(offers, key=lambda offer: offer.partner != state.seat)
    maker, partner = (plain(clip(view.players[s].name, 10)) for s in (offer.maker, offer.partner))
    label = f"{maker}'s offer to {partner}" if state.shared else f"Read {maker}'s offer"
    label += f" (+{len(offers) - 1})" if offers[1:] else ""
    read = partial(state.presenter.open_trade, actions, offer.partner, offer.maker)
    return [Choice("i", label, read, about="Read the offer that waits")]


def buttons_for(
    state: TableState,
    choices: Sequence[Choice],
    click: Callable[[Choice], object],
    fill: str = "button",
) -> list[CentreButton]:
    return [
        CentreButton(
            button_line(
                "Space" if choice.safe else choice.caption,
                choice.label,
                primary=choice.safe or choice.primary,
                enabled=not state.refusal(choice, state.seat),
                fill=fill,
            ),
            partial(click, choice),
        )
        for choice in choices
    ]


def _with_square_button(state: TableState, prompt: Prompt) -> Prompt:
    """Where the answer is a square, add a button for the selected one."""
    square = prompt.selected(state.cursor)
    if square is None or not prompt.squares:
        return prompt
    label = f"{prompt.verb} {state.tiles[square].names[1]}"
    go = Choice("enter", label, prompt.squares[square], primary=True)
    return replace(prompt, choices=[go, *prompt.choices])


def _result(view: State, commands: Commands) -> Prompt:
    verb = " share the win!" if view.winners[1:] else " wins!"
    sentence = say(*listed([Who(seat) for seat in view.winners]), verb)
    results = replace(commands.statistics, label="Results, rematch", safe=True)
    star = bold("★", "gold")
    return Prompt([star, " ", *sentence_line(view, sentence), " ", star], [results, commands.leave])
