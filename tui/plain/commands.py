"""The table of plain mode's commands. Parsing, help and completion all follow from it."""

from collections.abc import Callable, Iterator
from functools import partial

from passgo.net.protocol import messages as wire
from passgo.tui.plain import coach_commands as coach
from passgo.tui.plain import info_commands as info
from passgo.tui.plain import listening_commands as listening
from passgo.tui.plain import move_commands as moves
from passgo.tui.plain import record_commands as records
from passgo.tui.plain import table_commands as table
from passgo.tui.plain import trade_commands as trading
from passgo.tui.plain.console import Command, CommandLine, Console
from passgo.tui.plain.first_game import learn
from passgo.tui.plain.help import show_help
from passgo.tui.plain.reading import ANSWERS
from passgo.tui.plain.review import review

_question = partial(Command, topic="questions")
_trading = partial(Command, topic="trading")
_advice = partial(Command, topic="advice")
_history = partial(Command, topic="history")
_listening = partial(Command, topic="listening", immediate=True)
_talk = partial(Command, topic="talk", immediate=True)


def _request(usage: str, about: str, read: Callable[[CommandLine], wire.Request]) -> Command:
    return Command(usage, about, table.sending(read), "table", immediate=True)


def _for_host(usage: str, about: str, read: Callable[[CommandLine], wire.Request]) -> Command:
    command = _request(usage, about, read)
    return command._replace(topic="hosting", listed=lambda console: console.client.table.host)


# fmt: off
COMMANDS = (
    _question("look [SQUARE|SET|NAME]", "a square, a set or a player", info.look),
    _question("sets", "who holds what", info.sets),
    _question("where [NAME]", "where everyone is", info.where),
    _question("money [NAME]", "what everyone has to spend", info.money),
    _question("ahead [NAME]", "what the next roll could bring", info.ahead),
    _question("shop", "what the bank or the shop has for sale", info.shop),
    _question("players", "how everyone stands", info.players),
    _question("hand [NAME]", "everything that you hold, or that someone else does", info.hand),
    _question("board", "every square", info.board),

    _trading("trade [NAME]", "be led through an offer", trading.trade),
    _trading("ask [NAME] for GOODS", "what a bot would take for them", trading.ask),
    _trading("counter [GOODS for GOODS]", "answer an offer with your own", trading.counter),
    _trading("rate [NAME|OFFER]", "the coach on an offer to you, or on a draft", trading.rate),
    _trading("note [TEXT]", "a line to go with your next offer", trading.note, immediate=True),
    _trading("offers", "the open offers", info.offers),

    _advice("hint", "the coach's move, and why", coach.hint),
    _advice("raise", "the coach's plan for paying a debt", coach.raise_cash),
    _advice("plan MOVE; MOVE", "what building, selling or an offer would lead to", coach.plan),
    _advice("learn", "a guided game; in one, hear the guide again", learn, place="anywhere"),
    _advice("yes", "agree to what was just asked", listening.yes),
    _advice("no", "turn it down", listening.no),
    _advice("limit N [SQUARE]", "in an auction, have the table bid for you up to N", moves.limit),
    _advice("auto", "have a bot play your seat, or take it back", moves.auto, immediate=True),

    _history("undo [yes|no]", "take back your last move; or answer someone who asks to",
             moves.undo, immediate=True),
    _history("log [N|all]", "what has happened", info.log),
    _history("stats", "scores, chances of winning, landings and dice", info.stats),
    _history("review [N]", "where it was lost: the turning points, or one in full", review),
    _history("rules", "the rules in force, and the dice's hash", info.rules),
    _history("records [NAME]", "games and wins; with a name, head-to-head", records.records,
             immediate=True),
    _history("presets", "the sets of rules, and how long each takes", records.presets,
             immediate=True),
    _history("state", "the position as one line of JSON", info.state),

    _listening("repeat", "hear the last answer again", listening.repeat, place="anywhere"),
    _listening("more", "the rest of a long answer", listening.more, place="anywhere"),
    _listening("wait", "hold the bots, to build or trade between their turns", listening.wait),
    _listening("go", "let them play on", listening.go),
    _listening("pace instant|fast|normal|slow", "how quickly the bots play", listening.pace),
    _listening("narration brief|full", "brief leaves out other players' rolls, rents and bids",
               listening.narration, place="anywhere"),
    _listening("comments on|off", "the bots' small talk", listening.comments, place="anywhere"),
    _listening("default plain|screen", "how passgo starts from now on", listening.default,
               place="anywhere", listed=lambda console: bool(console.save_settings)),
    _listening("help [WORD]", "what to do now, or one topic", show_help, place="anywhere"),
    _listening("quit", "leave; the game is kept", table.leave, place="anywhere"),

    _talk("say TEXT", "talk to the table; so does /TEXT",
          table.sending(lambda line: wire.Say(line.rest(), line.named))),
    _talk("pause", "stop the game", table.pause),
    _talk("unpause", "let it go on", table.unpause),

    _request("sit NAME", "take an open seat, or a second one", lambda line: wire.Sit(line.rest())),
    _request("stand", "give up your seat before the start", lambda line: wire.StandUp(line.seat())),
    _request("watch NAME", "watch under a name", lambda line: wire.Watch(line.rest())),
    _request("claim NAME", "ask for your old seat", lambda line: wire.Claim(table.seat_of(line))),
    _request("admit N", "grant someone's claim", lambda line: wire.LetIn(line.words.number())),
    _request("refuse N", "turn them away", lambda line: wire.LetIn(line.words.number(), False)),
    Command("invite", "the message to send to friends", table.invite, "table", immediate=True),
    Command("rematch [CHANGES]", "ask for another game. The host can change it, like: "
            + records.REMATCH_EXAMPLE, records.rematch, "table", immediate=True),
    _request("lobby", "go back to the lobby", lambda line: wire.Leave())._replace(
        listed=lambda console: console.client.has_lobby),

    _for_host("start", "begin without those who have not come", lambda line: wire.Start()),
    _for_host("remove NAME", "send someone away", table.removal)._replace(run=table.remove),
    _for_host("finish [MINUTES|off]", "call the last round now, later or never", table.finish),
    _for_host("fill SEAT [LEVEL]", "seat a bot; with no level, open the seat", table.fill),
    _for_host("reinvite", "change the invite", lambda line: wire.NewInvite()),
    _for_host("name TEXT", "name the saved game", lambda line: wire.Configure(label=line.rest())),
    _for_host("hints on|off", "allow or forbid the coach", table.hints),
    _for_host("timer SECONDS", "time each decision; 0 is no timer", table.timer),
    _for_host("countdown on|off", "whether auctions close by themselves", table.countdown),

    Command("tables", "the tables here", table.tables, "table", immediate=True, place="lobby"),
    _request("enter TABLE", "go to one", lambda line: wire.Enter(line.rest()))._replace(
        place="lobby"),
    _request("open EDITION ...", "start one, like: open uk open hard preset=short as Ann",
             table.open_table)._replace(place="lobby"),
)
# fmt: on


def commands_for(console: Console) -> dict[str, Command]:
    """Those that can be typed now, by verb. At a table, the ruleset's moves are among them."""
    at_table = console.client.at_table
    places = ("anywhere", "table" if at_table else "lobby")
    here = [*(_moves(console) if at_table else ()), *(c for c in COMMANDS if c.place in places)]
    return {command.verb: command for command in here}


def _moves(console: Console) -> Iterator[Command]:
    view, presenter = console.client.view, console.presenter
    notation = console.client.ruleset.move_help
    in_play = [usage for usage in notation if presenter.in_play(view, usage)]
    for usage, about in notation.items():
        verb = usage.split()[0]
        if verb == "...":  # a house rule's goods, which are told with `offer`
            continue
        is_listed = usage in in_play
        usage, about = presenter.phrasebook.move_help.get(verb, (usage, about))
        if verb == "offer":
            about += "".join(f". {u[4:]}: {notation[u]}" for u in in_play if u.startswith("..."))
        command = Command(usage, about, moves.make_moves, "moves")
        if verb in ANSWERS:
            command = command._replace(usage=f"{verb} [NAME]")
        if verb == "offer" or verb in ANSWERS:
            command = command._replace(topic="trading")
        yield command if is_listed else command._replace(listed=lambda console: False)
