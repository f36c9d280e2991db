"""Plain mode, typed a line at a time at a real table."""

from hashlib import sha256

import pytest

from passgo.engine.classic.moves import Goods, Offer
from passgo.engine.moves import End, Roll
from passgo.net.protocol.messages import SeatSetup, Setup
from passgo.net.server.access import Identity
from passgo.net.server.server import Server
from passgo.net.server.table import pacing
from passgo.tui.idle_tables import is_idle
from tests.net.server.test_bots import with_bot
from tests.tui.plain.user import BOT, HERE, OPEN, PlainUser


async def test_a_deed_is_offered_with_who_holds_its_set_and_look_gives_its_rents(host):
    ann = await host(HERE, BOT, dice=[1, 2])
    assert "Brown: 2 unsold. Buy Baltic Avenue for $60?" in await ann.types("roll")
    assert "Rent $4, doubled with the set" in await ann.types("look")
    assert "Ann bought Baltic Avenue for $60." in await ann.types("BUY")
    assert "Brown, 1 of 2: Baltic Avenue (3), rent $4." in await ann.types("hand")


async def test_a_line_waits_for_the_bots_turns_before_it(host):
    ann = await host(HERE, BOT, BOT, dice=[4, 6] * 4)
    await ann.types("roll", "end", "roll")
    assert [player["at"] for player in (await ann.state())["players"].values()] == [20, 10, 10]


@pytest.fixture
def offered(host, monkeypatch):
    """Ann, who has just been offered $90 for a deed by a bot that gives her this long to answer."""

    async def offered(seconds):
        moves = iter([Offer(0, Goods(cash=90), Goods(deeds=(1,)))])

        def decide(view):
            return Roll() if view.decision == "roll" else next(moves, End())

        with_bot(monkeypatch, decide)
        monkeypatch.setitem(pacing._TO_OPEN_AN_OFFER, "fast", seconds)
        monkeypatch.setitem(pacing._SCALE, "fast", 0)
        easy = SeatSetup("bot", level="easy")
        ann = await host(HERE, easy, dice=[4, 6] * 3, setup={"Ann": {"deeds": [1]}})
        await ann.types("pace fast", "roll", "end")
        await ann.client.until(lambda: any("accept Bo's offer?" in line for line in ann.output))
        return ann

    return offered


async def test_a_bots_offer_can_be_looked_at_and_then_accepted(offered):
    ann = await offered(600)
    assert (await ann.state())["waiting"] == {"Bo": "end"}
    assert "Bo traded Ann $90 for Mediterranean Avenue." in await ann.types("accept Bo")


async def test_a_bot_waits_while_its_offer_is_heard_and_goes_on_after_no(offered):
    ann = await offered(600)
    await ann.client.until(lambda: ann.client.table.holding)
    assert "Bo offers Ann $90 for Mediterranean Avenue." in await ann.types("")
    await ann.types("no")
    assert (await ann.state())["waiting"] == {"Ann": "roll"}


async def test_a_move_that_ignores_a_bots_offer_is_made_once_the_offer_has_lapsed(offered):
    ann = await offered(0.2)
    assert "Ann is on Free Parking." in await ann.types("roll")
    assert (await ann.state())["players"]["Ann"]["deeds"] == [1]


async def test_an_acceptance_does_not_take_an_offer_that_replaced_the_one_on_show(host, guest_of):
    ann = await host(HERE, OPEN, setup={"Ann": {"deeds": [1]}})
    bo = await guest_of(ann)
    await bo.types("Bo", "offer Ann give $90 for 1")
    await ann.client.until(lambda: ann.client.view.offers)
    settled = ann.client.settled

    async def swap_meanwhile():
        ann.client.settled = settled
        await bo.types("withdraw Ann", "offer Ann give $1 for 1")
        await settled()

    ann.client.settled = swap_meanwhile
    await ann.types("accept Bo")
    assert (await ann.state())["players"]["Ann"]["deeds"] == [1]
    assert "Bo traded Ann $1 for Mediterranean Avenue." in await ann.types("accept Bo")


async def test_a_move_is_refused_at_once_while_its_player_holds_the_bots(offered):
    ann = await offered(600)
    assert "the game waits for Bo" in await ann.types("wait", "roll")


@pytest.mark.parametrize(
    ("rule", "moves"),
    [
        ("speed_die", ["ride", "advance"]),
        ("bank_loans", ["borrow", "repay"]),
        ("immunity", ["free N on SQUARE"]),
        ("player_loans", ["repay N after R"]),
    ],
)
async def test_help_lists_a_house_rules_moves_only_while_it_is_on(host, rule, moves):
    async def listed(**rules):
        user = await host(HERE, BOT, rules=rules)
        return await user.types("help moves", "help offer", "help table")

    official, changed = await listed(), await listed(**{rule: True})
    assert "roll" in official and "lobby" not in official
    assert all(move in changed and move not in official for move in moves)


@pytest.mark.parametrize("name", ["Go", "Hand", "Zoë", "bo", "money", "no"])
async def test_a_guests_name_may_look_like_a_command(host, guest_of, name):
    guest = await guest_of(await host(HERE, OPEN))
    assert (await guest.state())["waiting"] == {}
    assert f"{name} sat down." in await guest.types(name)


@pytest.mark.parametrize("line", ["roll", "stats", "log"])
async def test_what_needs_a_game_says_that_it_has_not_started(host, line):
    assert await (await host(HERE, OPEN)).types(line) == "The game has not started yet."


async def test_whoever_opens_a_table_in_a_lobby_is_given_their_rejoin_line(server, connect):
    server.lines = lambda word: [f"ssh {word}@here"]
    ann = await connect(Identity(lobby=True, address="127.0.0.1"))
    said = await ann.types("open us open")
    assert f"To get your seat back: ssh {ann.client.table.code}@here" in said


async def test_at_a_shared_keyboard_a_move_that_anyone_could_make_needs_a_name(host):
    both = await host(HERE, HERE, setup={"Bo": {"deeds": [39]}})
    assert "Start the line with the player's name: Ann or Bo." in await both.types("resign")
    assert "Bo mortgaged Boardwalk for $200." in await both.types("bo mortgage boardwalk")


async def test_a_player_named_like_a_move_can_still_play(host):
    both = await host(HERE, HERE, players=["Roll", "End"], dice=[4, 6, 4, 6])
    await both.types("roll", "Roll end", "End roll")
    assert (await both.state())["waiting"] == {"End": "end"}


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("rol", 'Did you mean "roll"?'),
        ("Bo roll", "Bo is not played from here."),
        ("end", "the game waits for Ann to roll"),
        ("build 1; build 1", "Build evenly"),
        ("\x1b[2J", '"?[2j" is not a move'),
        ("bid 99999999999999999999", "Expected an amount"),
        ("pace warp", "instant or fast or normal"),
        ("limit 50", "auction"),
        ("rate roll", "a player's name"),
        ("fill 9", "The seats run from 1 to 2."),
        ("Ann", "is not a move"),
    ],
)
async def test_a_bad_line_gets_one_sentence_and_changes_nothing(host, line, answer):
    ann = await host(HERE, BOT, setup={"Ann": {"deeds": [1, 3]}})
    before = await ann.state()
    (reply,) = (await ann.types(line)).splitlines()
    assert (answer in reply, await ann.state()) == (True, before)


async def test_a_plan_shows_the_cost_and_new_rents_and_makes_no_move(host):
    ann = await host(HERE, BOT, setup={"Ann": {"deeds": [1, 3]}})
    reply = await ann.types("plan build 1; build baltic")
    assert "Baltic Avenue $20. You would have $1,400." in reply
    assert (await ann.state())["houses"] == 32


async def test_offers_show_the_sets_completed_and_the_interest_due(host):
    both = await host(
        HERE, HERE, setup={"Ann": {"deeds": [1], "mortgaged": [1]}, "Bo": {"deeds": [3]}}
    )
    assert "Bo, accept Ann's offer?" in await both.types("Ann offer Bo give 1 for $9")
    reply = await both.types("offers")
    assert "It would complete Bo's brown set. Bo would pay $3 mortgage interest." in reply


async def test_a_bots_asking_price_is_an_offer_that_it_accepts(host):
    ann = await host(HERE, BOT, setup={"Bo": {"deeds": [12]}})
    await ann.types("ask offer Bo give for electric", "yes")
    assert (await ann.state())["players"]["Ann"]["deeds"] == [12]


async def test_a_limit_bids_for_its_player_just_past_a_rivals(host):
    both = await host(HERE, HERE, dice=[1, 2])
    await both.types("roll", "decline", "Ann limit 40", "Bo limit 90")
    bo = (await both.state())["players"]["Bo"]
    assert (bo["deeds"], bo["cash"]) == ([3], 1459)


async def test_auto_plays_a_game_out_and_the_mode_stays_open_after_it(host):
    ann = await host(HERE, BOT, rules={"rounds": 6})
    await ann.types("auto")
    await ann.client.until(lambda: ann.client.table.stage == "over")
    assert (await ann.state())["winners"]
    assert "Most landings: " in await ann.types("stats")
    assert (await ann.types("log all")).endswith(("wins!", "share the win!"))
    assert len((await ann.types("board")).splitlines()) == 41
    await ann.types("quit")
    assert ann.task.result() is None


async def test_a_guest_is_asked_for_a_name_until_one_will_do_and_then_plays(host, guest_of):
    ann = await host(HERE, OPEN, dice=[4, 6])
    guest = await guest_of(ann)
    assert (guest.output[-1], (await guest.state())["waiting"]) == ("What is your name?", {})
    assert (await guest.types("ann")).endswith("What is your name?")
    await guest.types("Bo")
    await ann.client.until(lambda: ann.client.table.stage == "playing")
    await ann.types("roll", "end", "say your go, [b]Bo")
    assert "Waiting for Bo: roll." in await guest.types("players")
    assert "Bo, you have $1,500. Type roll." in guest.output
    assert "Ann says: your go, [b]Bo" in guest.output


async def test_only_the_host_has_the_hosts_commands(host, guest_of):
    ann = await host(HERE, OPEN)
    guest = await guest_of(ann)
    await guest.types("Bo")
    assert "reinvite" in await ann.types("help hosting")
    assert "reinvite" not in await guest.types("help hosting")
    assert "host" in await guest.types("hints off")
    await ann.types("hints off", "timer 30", "remove Bo", "fill 2 hard")
    table = ann.client.table
    assert (table.hints, table.turn_seconds, table.seats[1].level) == (False, 30, "hard")
    await guest.task


async def test_the_dices_hash_is_told_before_play_and_their_secret_only_after(server, connect):
    game = await server.open(Setup(seats=(HERE, HERE)))
    both = await connect(Identity(table=game, owner=True))
    before = "\n".join(both.output)
    await both.types(f"{both.client.table.seats[0].name} resign", "players")
    secret = both.client.table.secret
    assert sha256(bytes.fromhex(secret)).hexdigest() in before
    assert (secret in before, secret in "\n".join(both.output)) == (False, True)


async def test_a_table_is_opened_and_entered_from_the_lobby(connect):
    ann = await connect(Identity(lobby=True, address="127.0.0.1"))
    await ann.types("open uk open hard preset=short auctions=off as Mary Ann")
    view = ann.client.view
    assert view.players[0].name == "Mary Ann"
    assert (view.edition.title, view.rules.deal, view.rules.auctions) == ("UK", 3, False)
    bo = await connect(Identity(lobby=True, address="127.0.0.1"))
    assert f"Table {ann.client.table.id}: UK, waiting" in await bo.types("tables")
    await bo.types(f"enter {ann.client.table.id}", "Bo")
    assert bo.client.seats == (1,)


async def test_the_lobby_does_not_call_a_game_that_nobody_is_at_playing(connect):
    ann = await connect(Identity(lobby=True, address="127.0.0.1"))
    await ann.types("open us easy as Ann")
    bo = await connect(Identity(lobby=True, address="127.0.0.1"))
    assert "US, playing" in await bo.types("tables")
    await ann.client.close()
    await bo.client.until(lambda: is_idle(bo.client.lobby.tables[0]))
    assert "US, all away" in await bo.types("tables")


async def test_the_host_is_offered_a_new_invite_after_removing_someone(host, guest_of):
    ann = await host(HERE, OPEN)
    await (await guest_of(ann)).types("Bo")
    invite = ann.client.table.invite
    assert "Change the invite?" in await ann.types("remove Bo")
    await ann.types("yes")
    assert ann.client.table.invite != invite


async def test_a_script_that_resumes_a_hosted_game_starts_it_with_its_move(host, guest_of, server):
    ann = await host(HERE, OPEN)
    await (await guest_of(ann)).types("Bo")
    await ann.types("name Friday night")
    await server.close()
    async with Server() as again:
        owner = Identity(table=await again.resume("friday night"), owner=True)
        async with await again.connect(owner) as client:
            ann = PlainUser(client)
            await ann.types()
            assert "Waiting for Bo to come back. Type start to go on without them." in ann.output
            assert "Ann rolled" in await ann.types("roll")
            await ann.types("quit")
