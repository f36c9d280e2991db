"""Records: each name's games, wins and head-to-head."""

from passgo.net.protocol.messages import SeatInfo
from passgo.net.saves.catalog import SavedGame
from passgo.net.saves.scoreboard import HeadToHead, scoreboards


def game(id, names, *winners, edition="US", **more):
    """A name that starts with Bot is a bot's. Longer ids were played later."""
    names = tuple(names.split())
    seats = tuple(SeatInfo(kind="bot" if n.startswith("Bot") else "person", name=n) for n in names)
    return SavedGame(
        id=id,
        edition=edition,
        names=names,
        seats=() if more.get("joined") else seats,
        stage="over" if winners else "playing",
        round=9,
        winners=winners,
        played_at=len(id),
        **more,
    )


def figures(board):
    return [(each.name, each.games, each.wins) for each in board.players]


def test_a_name_is_the_same_in_any_case_and_people_come_before_bots():
    (board,) = scoreboards(
        [game("a", "ann Bo Bot", 2), game("bb", "Bot ANN", 0), game("ccc", "Bo Ann", 1)]
    )
    assert figures(board) == [("Ann", 3, 1), ("Bo", 2, 0), ("Bot", 2, 2)]


def test_a_shared_win_counts_for_both_and_for_neither_head_to_head():
    (board,) = scoreboards(
        [game("a", "Ann Bo", 0, 1), game("b", "Ann Bo Cy", 2), game("c", "Ann Bo", 0)]
    )
    ann, bo = board.find("ann"), board.find("Bo")
    assert (ann.wins, bo.wins) == (2, 1)
    assert (ann.against[bo], bo.against[ann]) == (HeadToHead(3, 1, 0), HeadToHead(3, 0, 1))


def test_each_edition_has_its_own_records_after_those_of_all():
    games = [game("a", "Ann Bo", 0), *(game(id, "Ann Bo", 1, edition="Island") for id in "bc")]
    assert [(board.edition, figures(board)) for board in scoreboards(games)] == [
        ("", [("Bo", 3, 2), ("Ann", 3, 1)]),
        ("Island", [("Bo", 2, 2), ("Ann", 2, 0)]),
        ("US", [("Ann", 1, 1), ("Bo", 1, 0)]),
    ]


def test_unfinished_damaged_and_bots_own_games_do_not_count():
    games = [game("a", "Ann Bo"), game("b", "Ann Bo", 0, fault="damaged"), game("c", "Bot Bot2", 0)]
    assert scoreboards(games) == []


def test_a_joined_game_counts_but_not_twice():
    receipts = [game(f"{id}-guest", "Ann Bo", 0, joined=True) for id in "ab"]
    assert scoreboards([*receipts, game("a", "Ann Bo", 0)])[0].games == 2
