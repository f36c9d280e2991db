"""What the felt asks of the person at the keyboard, whatever the ruleset."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from passgo.engine.moves import Move
from passgo.engine.sentences import Who, listed, say
from passgo.engine.state import OpenOffer
from passgo.net.protocol import messages as wire
from passgo.tui.board.centre import Button
from passgo.tui.board.presenter import Choice, Prompt
from passgo.tui.widgets.dialog import button_line
from passgo.tui.widgets.text import Line, bold, clip, plain, player_name, sentence_line, spans

if TYPE_CHECKING:
    from passgo.tui.screens.table.screen import TableScreen


def prompt_for(screen: TableScreen) -> Prompt:
    """The ruleset's own question, unless something about the table comes first."""
    view, seat, table = screen.view, screen.keyboard.seat, screen.client.table
    watching = screen.face.watch(view)
    if screen.playback.busy:
        return Prompt([player_name(view, view.turn), "'s turn"])
    if view.over:
        return _result(screen)
    if screen.link_lost:
        return Prompt([bold("Reconnecting… ", "gold"), "Your seat is kept."])
    if table.paused:
        resume = Choice("z", "Resume", partial(screen.request, wire.Pause(False)), primary=True)
        return replace(watching, question=bold(table.paused, "gold"), choices=[resume] * table.host)
    if seat is None:
        return watching
    if table.seats[seat].auto:
        back = Choice("=", "Take over", partial(screen.request, wire.Auto(seat, False)))
        return replace(watching, choices=[back])
    if seat in view.owing:
        return _with_square(screen, screen.face.prompt(screen, view, seat))
    if set(view.owing) & set(screen.keyboard.here):
        question: Line = [
            *spans(watching.question),
            " ",
            player_name(view, seat),
            " has stepped in.",
        ]
        back = Choice("space", "Hand back", partial(screen.keyboard.hand_back, view), safe=True)
        return replace(watching, question=question, choices=[back])
    return watching


def buttons_for(screen: TableScreen, choices: Sequence[Choice]) -> list[Button]:
    return [
        Button(
            button_line(
                "space" if choice.safe else choice.key,
                choice.label,
                primary=choice.safe or choice.primary,
                enabled=not screen.controls.refusal(choice),
            ),
            partial(screen.controls.click, choice),
        )
        for choice in choices
    ]


def waiting_offers(screen: TableScreen) -> list[OpenOffer]:
    """The offers that someone here has to answer, those to whoever has the keyboard first."""
    view, keyboard = screen.view, screen.keyboard
    offers = [offer for offer in view.offers if offer.partner in keyboard.here and not view.over]
    return sorted(offers, key=lambda offer: offer.partner != keyboard.seat)


def offer_choices(screen: TableScreen) -> list[Choice]:
    """The first offer that waits. It takes a key to open, so it never steals the keyboard."""
    view, offers = screen.view, waiting_offers(screen)
    if not offers:
        return []
    offer = offers[0]
    maker, partner = (plain(clip(view.players[s].name, 10)) for s in (offer.maker, offer.partner))
    label = f"{maker}'s offer to {partner}" if screen.keyboard.shared else f"Read {maker}'s offer"
    label += f" (+{len(offers) - 1})" if offers[1:] else ""
    read = partial(screen.face.open_offer, screen, view, offer.partner, offer.maker)
    return [Choice("i", label, read, about="Read the offer that waits")]


def offer_banners(screen: TableScreen) -> list[Button]:
    return [
        Button(
            button_line(choice.key, choice.label, fill="gain"),
            partial(screen.controls.click, choice),
        )
        for choice in offer_choices(screen)
    ]


def _with_square(screen: TableScreen, prompt: Prompt) -> Prompt:
    """Where the answer is a square, put the cursor on one and give it a button."""
    top = screen.top
    if not prompt.squares:
        return prompt
    if top.cursor is None or top.cursor not in prompt.squares:
        top.cursor = next(iter(prompt.squares))
    move: Move = prompt.squares[top.cursor]
    go = Choice("enter", f"{prompt.verb} {top.tiles[top.cursor].names[1]}", move, primary=True)
    return replace(prompt, choices=[go, *prompt.choices])


def _result(screen: TableScreen) -> Prompt:
    winners = screen.view.winners
    sentence = say(
        *listed([Who(s) for s in winners]), " share the win!" if winners[1:] else " wins!"
    )
    choices = [
        Choice("s", "Results, rematch", screen.commands.statistics, safe=True),
        Choice("q", "Leave", screen.passgo.action_leave),
    ]
    star = bold("★", "gold")
    return Prompt([star, " ", *sentence_line(screen.view, sentence), " ", star], choices)
