"""What holds after every move of random games, with random house rules."""

from collections import Counter
from contextlib import suppress
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from passgo.engine.errors import Refused
from passgo.engine.events import GameEnded
from passgo.engine.island import events, queries, referee
from passgo.engine.island.edition import Task
from passgo.engine.island.ruleset import RULESET
from passgo.engine.island.state import Chip
from passgo.engine.rng import new_secret
from tests.engine.island.games import EDITION, random_game, random_moves

# Sixteen squares: every other pair of the usual board, which leaves two Dodo Airlines.
SMALL = replace(
    EDITION,
    squares=(*EDITION.squares[:10], *EDITION.squares[22:26], *EDITION.squares[28:30]),
    chance=EDITION.chance[:11],
)


def bells_created(event):
    match event:
        case events.Collected() | events.Sold():
            return event.bells
        case events.Paid() | events.Bought():
            return -event.bells
        case events.Redeemed() if not isinstance(event.card, Task):
            return -event.card.bells
    return 0


def check_components(game):
    state, edition = game.state, game.state.edition
    held = [chip for player in state.players for chip in player.chips]
    piled = [Chip(at, value) for at, pile in enumerate(state.piles) for value in pile]
    assert sorted(held + piled) == sorted((at, v) for at in edition.kinds for v in edition.pile(at))
    owned = [card for player in state.players for card in player.decorations]
    assert Counter([*owned, *filter(None, state.shop), *game.decorations]) == Counter(
        edition.decorations
    )
    assert Counter(game.chance) == Counter(edition.chance)
    cards = [card.name for player in state.players for card in player.cards + player.redeemed]
    cards += [card.name for card in game.miles]
    assert len(set(cards)) == len(cards)
    assert len(cards) == len(edition.miles) or len(state.seats_in()) < len(state.players)
    for seat, player in enumerate(state.players):
        assert player.bells >= 0 and len(player.decorations) <= 7
        assert player.chips == sorted(player.chips)
        assert state.markers.count(seat) <= (0 if player.out else edition.markers)
        assert player.at == 0 or not player.finished


@pytest.mark.parametrize(("seed", "edition"), [*((n, EDITION) for n in range(8)), (8, SMALL)])
def test_everything_is_accounted_for_and_a_refusal_changes_nothing(seed, edition):
    game = random_game(seed, edition)
    log = game.take_events()
    bells = edition.bells * len(game.state.players)
    for seat, move in random_moves(game, seed):
        before = game.dump()
        try:
            happened = game.apply(seat, move)
        except Refused as refusal:
            assert game.dump() == before and str(refusal).endswith(".")
            continue
        log += happened
        bells += sum(map(bells_created, happened))
        assert bells == sum(player.bells for player in game.state.players)
        check_components(game)
        for owing in game.state.owing:
            assert any(type(m) in referee.ANSWERS for m in RULESET.legal_moves(game.state, owing))
    assert isinstance(log[-1], GameEnded)
    assert not any(RULESET.legal_moves(game.state, seat) for seat in game.state.seats_in())
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(log), type=list[RULESET.event_type]) == log
    assert all(
        sentence.text(game.state) for e in log if (sentence := RULESET.describe(game.state, e))
    )


@pytest.mark.parametrize("seed", range(10, 13))
def test_a_game_saved_and_loaded_at_any_point_plays_on_identically(seed):
    game = random_game(seed)
    game.take_events()
    copy = game.copy()
    for seat, move in random_moves(game, seed):
        if RULESET.refusal(game.state, seat, move) is None:
            copy = copy.copy()
            assert copy.apply(seat, move) == game.apply(seat, move)
    assert copy.dump() == game.dump()


@pytest.mark.parametrize("seed", range(20, 23))
def test_a_seats_view_is_enough_to_judge_and_to_word_its_moves(seed):
    game = random_game(seed)
    for seat, move in random_moves(game, seed):
        view = game.view([seat])
        assert RULESET.refusal(view, seat, move) == RULESET.refusal(game.state, seat, move)
        assert RULESET.scores(view) == RULESET.scores(game.state)
        with suppress(Refused):
            game.apply(seat, move)
            assert RULESET.parse(view, seat, RULESET.phrase(view, move)) == move


def whole_game(seed):
    game = random_game(seed)
    log, opening = game.take_events(), game.copy().state
    for seat, move in random_moves(game, seed):
        with suppress(Refused):
            log += game.apply(seat, move)
    return game, opening, log


@pytest.mark.parametrize("seed", range(30, 36))
def test_the_secret_explains_every_roll_and_draw(seed):
    game, opening, log = whole_game(seed)
    assert not list(RULESET.audit(opening, new_secret(seed), log))
    assert not list(RULESET.audit(opening, new_secret(seed), [game.censor(e, [0]) for e in log]))
    assert list(RULESET.audit(opening, new_secret("another"), log))


@pytest.mark.parametrize(
    ("kind", "forge"),
    [
        (events.Rolled, lambda event: replace(event, number=event.number % 6 + 1)),
        (events.Rolled, lambda e: replace(e, cranny="bug" if e.cranny == "fish" else "fish")),
        (events.Gathered, lambda event: replace(event, chips=(Chip(event.square, 99),))),
        (events.DrewChance, lambda event: replace(event, card=replace(event.card, text="x"))),
        (events.DrewMiles, lambda event: replace(event, card=replace(event.card, miles=99))),
        (events.Stocked, lambda e: replace(e, decoration=replace(e.decoration, cost=99))),
    ],
)
def test_the_audit_names_a_forged_event(kind, forge):
    _, opening, log = whole_game(30)
    index = next(index for index, event in enumerate(log) if isinstance(event, kind))
    log[index] = forge(log[index])
    assert next(RULESET.audit(opening, new_secret(30), log)).startswith(f"Event {index + 1}:")


def with_other_secrets(game, seat, dice):
    """The same game as far as the seat can know, with every secret different."""
    other = game.copy()
    for deck in (other.decorations, other.chance, other.miles):
        dice.shuffle(deck)
    other.rng.secret = new_secret("another")
    other.state.piles = [[dice.randint(1, 9) for _ in pile] for pile in other.state.piles]
    for player in other.state.players[:seat] + other.state.players[seat + 1 :]:
        player.chips = sorted(Chip(chip.pile, dice.randint(1, 9)) for chip in player.chips)
        task = Task(chips={"bug": dice.randint(1, 9)}, miles=dice.randint(1, 9))
        player.cards = [task if isinstance(card, Task) else card for card in player.cards]
    return other


@pytest.mark.parametrize("seed", range(40, 42))
def test_no_view_refusal_or_list_of_moves_depends_on_another_seats_secrets(seed):
    game, dice = random_game(seed), Random(seed)
    game.take_events()

    def known(game, seat, move):
        view = msgspec.msgpack.encode(game.view([seat]))
        return view, RULESET.refusal(game.state, seat, move), RULESET.legal_moves(game.state, seat)

    for seat, move in random_moves(game, seed):
        assert known(game, seat, move) == known(with_other_secrets(game, seat, dice), seat, move)
        with suppress(Refused):
            game.apply(seat, move)
    assert game.state.winners and queries.miles(game.state.players[game.state.winners[0]])
