"""Whatever is played, legal or not, under any mix of house rules, these hold after every move."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from passgo.engine.classic import events as e
from passgo.engine.classic import moves as m
from passgo.engine.classic.ruleset import RULESET
from passgo.engine.classic.values import pieces, resale_value
from passgo.engine.editions import load_edition
from passgo.engine.errors import Refused
from passgo.engine.events import TurnBegan
from passgo.engine.house_rules import make_rules
from passgo.engine.moves import Accept, Bail, End, Pay, Reject, Roll, Withdraw
from passgo.engine.rng import Rng, new_secret

SWITCHES = "auctions parking_jackpot rent_in_jail lap_before_buying even_build building_limit"
SWITCHES += " auction_estates immunity player_loans bank_loans speed_die"
HOUSE_RULES = st.fixed_dictionaries(
    {},
    optional={
        **dict.fromkeys(SWITCHES.split(), st.booleans()),
        **dict.fromkeys(["go_bonus", "parking_seed", "snake_eyes"], st.sampled_from([0, 100])),
        "starting_cash": st.sampled_from([0, 300, 9000]),
        "deal": st.integers(0, 3),
        "jail_tries": st.integers(1, 4),
        "hotel_after": st.sampled_from([3, 4]),
        "bankruptcies": st.integers(0, 3),
        "income_tax_percent": st.sampled_from([0, 10]),
        "rounds": st.sampled_from([0, 8]),
    },
).filter(lambda rules: not RULESET.rules_type(**rules).contradiction())
UNSPOKEN = (TurnBegan, e.CardReturned)
WEIGHTS = {"resign": 0.01, "sell": 0.3, "mortgage": 0.2, "build": 20, "lift": 5, "accept": 20}


def new_game(seed, players, edition, rules):
    edition = load_edition(edition)
    names = [f"P{seat}" for seat in range(players)]
    game = RULESET.start(edition, make_rules(edition, None, rules), names, Rng(new_secret(seed)))
    if seed % 2:  # whole sets and the cash to fill them, so that the bank runs short
        for index, squares in enumerate(edition.sets.values()):
            for square in squares[: 3 * (index < 7)]:
                game.state.owners[square] = index % players
        for player in game.state.players:
            player.cash *= 2
    return game


def any_move(rng, state, seat):
    """A legal move, a plausible offer or bid, or nonsense."""
    square, amount = rng.randint(-2, 41), rng.choice([-1, 0, 1, 60, 250, 10**6])
    other = rng.randrange(len(state.players))
    if rng.random() < 0.12:
        return m.Offer(other, any_goods(rng, state, seat), any_goods(rng, state, other))
    legal = RULESET.legal_moves(state, seat)
    if len(legal) > 1 and rng.random() < 0.8:
        weights = [WEIGHTS.get(move.word, 10) for move in legal]
        return rng.choices(legal, weights)[0]
    by_square = (m.Build, m.Sell, m.Mortgage, m.Lift, m.Advance, m.Ride)
    bare = (Roll, End, Pay, Bail, m.Buy, m.Decline, m.Pass, m.UseCard, m.TakeChance, m.Bankrupt)
    return rng.choice(
        [kind(square) for kind in by_square]
        + [kind() for kind in bare]
        + [kind(rng.randint(-1, 8)) for kind in (Accept, Reject, Withdraw)]
        + [m.Bid(amount), m.Bid(amount, square), m.Borrow(amount), m.Repay(amount)]
    )


def any_goods(rng, state, seat):
    deeds = state.deeds_of(seat)
    grant = m.FreeLandings(rng.choice(deeds or [1]), rng.randint(0, 2))
    return m.Goods(
        cash=rng.choice([0, 0, 40, 300]),
        deeds=tuple(rng.sample(deeds, min(len(deeds), rng.randint(0, 2)))),
        cards=rng.randint(0, len(state.players[seat].jail_cards)),
        immunity=(grant,) if rng.random() < 0.1 else (),
        promise=m.Promise(rng.choice([50, 900]), 1) if rng.random() < 0.1 else None,
    )


def cash_after(before, events):
    """Each player's cash, worked out from the events alone."""
    cash = {None: 0} | {seat: player.cash for seat, player in enumerate(before.players)}
    for event in events:
        match event:
            case e.Paid(payer, payee, amount):
                assert amount > 0
                cash[payer] -= amount
                cash[payee] += amount
            case e.Bought(seat, _, cost) | e.Built(seat, _, _, cost) | e.Lifted(seat, _, cost):
                cash[seat] -= cost
            case e.Sold(seat, _, _, proceeds) | e.Mortgaged(seat, _, proceeds):
                cash[seat] += proceeds
            case e.Traded(maker, partner, give, take):
                cash[maker] += take.cash - give.cash
                cash[partner] += give.cash - take.cash
            case e.WentBankrupt(seat, creditor):
                cash[creditor] += cash[seat] + sum(
                    resale_value(before, deed) for deed in before.deeds_of(seat)
                )
                cash[seat] = 0
    return [cash[seat] for seat in range(len(before.players))]


def check_position(game):
    state = game.state
    edition, rules = state.edition, state.rules
    assert all(player.cash >= 0 for player in state.players)
    houses, hotels = pieces(state, edition.deeds) if rules.building_limit else (0, 0)
    assert (state.houses + houses, state.hotels + hotels) == (32, 12)
    assert min(state.houses, state.hotels) >= 0
    held = [card for player in state.players for card in player.jail_cards]
    assert sorted([*held, *game.decks["chance"], *game.decks["chest"]]) == list(range(32))
    for squares in edition.sets.values():
        owners = {state.owners[square] for square in squares}
        assert owners <= {None, *state.seats_in()}
        built = [min(state.buildings[square], rules.hotel_after + 1) for square in squares]
        if any(built):
            assert len(owners) == 1
            assert not any(state.mortgaged[square] for square in squares)
            assert max(built) - min(built) <= 1 or not rules.even_build
    assert bool(state.owing) != state.over
    assert set(state.owing) <= set(state.seats_in())


def has_a_way_on(state, seat):
    """A move that answers the decision, or in debt one that raises cash towards it."""
    words = {move.word for move in RULESET.legal_moves(state, seat)}
    answers = {"roll", "decline", "pass", "pay", "bankrupt", "end", "ride", "advance"}
    return words & (answers | ({"sell", "mortgage"} if state.decision == "debt" else set()))


def play(game, rng, moves):
    """Make so many random attempts, checking each, and give the events."""
    log = []
    for _ in range(moves):
        state = game.state
        anyone = state.over or rng.random() < 0.3
        seat = rng.randrange(len(state.players)) if anyone else rng.choice(state.owing)
        move, before, saved = any_move(rng, state, seat), state.copy(), game.dump()
        if refusal := RULESET.refusal(state, seat, move):
            with pytest.raises(Refused) as raised:
                game.apply(seat, move)
            assert (str(raised.value), game.dump()) == (refusal, saved)
            if state.over:
                break
            continue
        assert RULESET.parse(state, seat, RULESET.phrase(state, move)) == move
        twin = game.load(saved) if rng.random() < 0.1 else None
        events = game.apply(seat, move)
        if twin:
            assert (twin.apply(seat, move), twin.dump()) == (events, game.dump())
        assert [player.cash for player in state.players] == cash_after(before, events)
        check_position(game)
        assert all(has_a_way_on(state, owing) for owing in state.owing)
        log += events
    return log


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.integers(2, 8), st.sampled_from(["us", "uk"]), HOUSE_RULES)
def test_money_pieces_and_decisions_hold_in_random_games(seed, players, edition, rules):
    game = new_game(seed, players, edition, rules)
    opening = game.state.copy()
    log = game.take_events() + play(game, random.Random(seed), 600)
    assert list(RULESET.audit(opening, new_secret(seed), log)) == []
    for event in log:
        sentence = RULESET.describe(game.state, event)
        assert sentence.text(game.state) if sentence else isinstance(event, UNSPOKEN)


@pytest.mark.parametrize("moves_before", [0, 37, 150, 400])
def test_a_game_saved_and_loaded_plays_on_identically(moves_before):
    game = new_game(5, 4, "uk", {"speed_die": True, "bank_loans": True})
    game.take_events()
    play(game, random.Random(1), moves_before)
    twin = game.copy()
    assert play(game, random.Random(2), 300) == play(twin, random.Random(2), 300) != []


def test_the_audit_catches_a_roll_or_a_card_that_the_secret_does_not_give():
    game = new_game(2, 4, "us", {})
    log = game.take_events() + play(game, random.Random(3), 400)
    for kind, forge in (
        (e.Rolled, lambda real: e.Rolled(real.seat, (7 - real.dice[0], real.dice[1]))),
        (e.CardDrawn, lambda real: e.CardDrawn(real.seat, real.card ^ 8)),
    ):
        at = next(index for index, event in enumerate(log) if isinstance(event, kind))
        forged = [*log[:at], forge(log[at]), *log[at + 1 :]]
        (fault,) = RULESET.audit(game.state, new_secret(2), forged)
        assert fault.startswith(f"Event {at + 1}:")
