"""Each classic decision as a question in plain mode."""

from passgo.engine.classic import auctions, buildings, moves, speed_die, steps, taxes, values
from passgo.engine.classic.state import State
from passgo.engine.moves import End, Pay, Roll
from passgo.engine.sentences import in_words
from passgo.tui.plain.presenter import Prompt, capitalized
from passgo.tui.rulesets.classic import text_sets as sets


def prompt(view: State, seat: int) -> Prompt:
    player, money = view.players[seat], view.edition.money
    have = f"you have {money(player.cash)}."
    match view.pending:
        case steps.ForSale(_, square):
            return _buying(view, seat, square)
        case steps.Auction() as auction:
            return _bidding(view, seat, auction)
        case steps.Debt(_, _, _, amount) if amount <= player.cash:
            return Prompt(f"{have} Type pay for the {money(amount)}.", Pay())
        case steps.Debt(_, _, _, amount):
            can = values.raisable(view, seat) + values.credit(view, seat) >= amount
            way = "Type raise for a plan." if can else "Trade, or type bankrupt."
            return Prompt(f"{have} You are {money(amount - player.cash)} short. {way}")
        case steps.FineOrChance(_, amount):
            return Prompt(f"{have} Type pay for a fine of {money(amount)}, or chance for a card.")
        case steps.TaxChoice(_, square):
            flat, share = map(money, taxes.tax_choices(view))
            rate = f"{taxes.tax_percent(view, square)}% of your worth"
            return Prompt(f"{have} Type pay for {flat}, or percent for {rate}, {share}.")
        case steps.Bus():
            stops = (f"ride {n} to {_name(view, player.at + n)}" for n in speed_die.rides(view))
            return Prompt(f"type {' or '.join(stops)}.")
        case steps.Triple():
            return Prompt("type advance and any square.")
    if view.decision == "end":
        return Prompt(f"{have}{_may_build(view, seat)} Type end.", End())
    if player.jailed:
        card = ", card" if player.jail_cards else ""
        bail = money(view.edition.bail)
        return Prompt(f"{have} In jail: type roll for doubles{card} or bail for {bail}.", Roll())
    return Prompt(f"{have} Type roll{' again' * bool(view.doubles)}.", Roll())


def _buying(view: State, seat: int, square: int) -> Prompt:
    money, cash = view.edition.money, view.players[seat].cash
    price = view.edition.squares[square].price
    ask = f"Buy {_name(view, square)} for {money(price)}? Yes or no."
    if cash < price:
        ask = f"{_name(view, square)} costs {money(price)}: mortgage and buy, or decline."
    have = f"you have {money(cash)}."
    return Prompt(
        f"{have} {_set(view, square)} {ask}", moves.Buy(), moves.Decline(), f"{have} {ask}"
    )


def _bidding(view: State, seat: int, auction: steps.Auction) -> Prompt:
    money = view.edition.money
    lot = f"One {auction.piece}" if auction.piece else _name(view, auction.square)
    sites = buildings.sites(view, seat, auction.piece) if auction.piece else []
    least = money(auctions.least_bid(view, sites[0] if sites else None))
    where = f" and a street ({sets.deed_names(view, sites)})" if sites else ""
    estate = ", or pass all for this whole estate" if auction.estate is not None else ""
    high = "no bid"
    if auction.high_bidder is not None:
        high = f"{view.players[auction.high_bidder].name} leads at {money(auction.high_bid)}"
    if not auction.piece and (view.turn != seat or auction.estate is not None):
        lot = f"{_set(view, auction.square)} {lot} lists at {money(_price(view, auction))}"
    text = (
        f"you have {money(view.players[seat].cash)}. {lot}: {high}."
        f" Type bid and {least} or more{where}, limit and your most, or pass{estate}."
    )
    return Prompt(text, no=moves.Pass(), again=f"{high}. Bid or pass.")


def _price(view: State, auction: steps.Auction) -> int:
    return view.edition.squares[auction.square].price


def _set(view: State, square: int) -> str:
    shares = sets.shares(view, view.edition.set_of[square])
    return f"{capitalized(sets.title(view, square))}: {shares}."


def _may_build(view: State, seat: int) -> str:
    sites = buildings.sites(view, seat, "house") + buildings.sites(view, seat, "hotel")
    titles = list(dict.fromkeys(sets.title(view, site) for site in sorted(sites)))
    return f" You may build on {in_words(titles)}." if titles else ""


def _name(view: State, square: int) -> str:
    return view.edition.squares[square % len(view.owners)].name
