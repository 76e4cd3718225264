from console import lobby
from console.desk.floor import games, messages, no_shows, presence
from console.desk.floor.notices import Notice
from console.desk.floor.state import read_floor
from console.desk.juggling import snapshot
from console.desk.ladder import adjustments
from console.desk.setup import categories as category_setup
from console.desk.tournaments.entries import Entry
from console.desk.tournaments.view import billings
from console.tournament.model import Format, Plan
from console.views.projector_view import COLUMN_HEIGHT, GAP, project
from console.views.standings import Standings
from tests.desk import queueing
from tests.desk.cups import Cup
from tests.evening import add_battle, arrive, category, duel, ids, like


def test_everybody_in_a_battle_is_on_one_page_and_no_column_overflows(desk):
    names = [f"Player {number}" for number in range(110)]
    arrive(desk, *names)
    category_setup.add(desk, "Royale", lobby.Shape.FREE_FOR_ALL, 2, 100)
    add_battle(desk, "Island", "royale", *names[:69])
    for number in range(15):
        table = add_battle(desk, f"Duel {number}", "1v1", *names[69 + 2 * number : 71 + 2 * number])
        if number < 14:
            games.start(desk, table)
    shown = project(read_floor(desk), {}, {}, [], {}, Standings(desk), {})
    columns = [column for page in shown.pages for column in page]
    cells = [cell for column in columns for card in column for row in card.rows for cell in row.cells]
    listed = [name for cell in cells for name in cell.split(" · ")]
    assert sorted(listed) == sorted(names[:99])
    assert all(sum(card.height + GAP for card in column) - GAP <= COLUMN_HEIGHT for column in columns)
    assert (columns[0][0].title, columns[0][0].status) == ("Duel 14", "Go now")
    assert [name for part in shown.up_next for name, _ in part] == names[99:109]


def test_the_standings_take_their_turn_with_the_boards_and_a_negative_rating_is_explained(desk, clock):
    _, bo, _, _ = arrive(desk, "Ana", "Bo", "Cy", "Di")
    duel(desk, "Ana", "Bo")
    duel(desk, "Cy", "Di")
    standings, board = projection(desk).boards
    assert standings.rows == (("Ana", 25, 1), ("Cy", 25, 1), ("Bo", 0, 3), ("Di", 0, 3))
    assert ([place for _, _, place in board.rows], board.note) == ([1, 1, 3, 3], "")
    clock.advance(1)
    adjustments.adjust(desk, bo, category(desk, "1v1"), -40, None)
    assert "below zero" in projection(desk).boards[1].note


def projection(desk):
    floor = read_floor(desk)
    return project(
        floor,
        {},
        {},
        messages.absentees(desk, floor),
        snapshot.waits(desk, floor),
        Standings(desk),
        billings(desk, floor),
    )


def cards(desk):
    columns = [column for page in projection(desk).pages for column in page]
    return {card.title: [row.cells for row in card.rows] for column in columns for card in column}


def test_there_are_columns_only_once_there_are_sides(desk):
    arrive(desk, *"ABCDEF")
    battle = add_battle(desk, "Big table", "teams", *"ABCDEF")
    assert cards(desk) == {"Big table": [("A · B · C · D · E · F",)]}
    games.start(desk, battle)
    sides = [tuple(player.name for player in team) for team in read_floor(desk).battles[battle].teams]
    assert list(zip(*cards(desk)["Big table"], strict=True)) == sides


def test_it_says_who_is_next_and_for_what(desk):
    arrive(desk, "Ana", "Bo", "Cy", "Di", "Ed", "Flo")
    table = add_battle(desk, "Duel", "1v1", "Ana", "Bo")
    add_battle(desk, "Melee", "ffa")
    add_battle(desk, "Chickens", "coop")
    games.start(desk, table)
    presence.move(desk, ids(desk, "Cy"), table)
    queueing.enqueue(desk, "ffa", "Di")
    like(desk, "Ed", duel="ok", ffa="never", coop="best")
    assert cards(desk)["Duel"] == [("Ana", "Bo"), ("Next: Cy",)]
    assert projection(desk).up_next == [
        [("Cy", "Duel"), ("Di", "FFA queue"), ("Ed", "Co-op or 1v1"), ("Flo", "any game")]
    ]


def test_whoever_missed_their_game_is_named_for_five_minutes(desk, clock):
    ana, _ = arrive(desk, "Ana", "Bo")
    add_battle(desk, "Duel", "1v1", "Ana", "Bo")
    no_shows.replace(desk, ana)
    assert cards(desk)["Missed the call"] == [("Ana",)]
    clock.advance(301)
    assert "Missed the call" not in cards(desk)


def test_it_says_how_long_once_a_game_has_been_timed(desk):
    arrive(desk, "Ana", "Bo", "Cy")
    duel(desk, "Ana", "Bo", seconds=420)
    games.start(desk, add_battle(desk, "Duel", "1v1", "Ana", "Bo"))
    assert projection(desk).up_next == [[("Cy", "1v1 ~7 min")]]


def test_whoever_a_game_would_start_without_is_not_told_to_go(desk):
    *_, last = arrive(desk, *"ABCDEFG")
    battle = add_battle(desk, "Big table", "teams", *"ABCDEFG")
    notices = {battle: Notice("", "the teams must be equal", left_out=frozenset([last]))}
    [[[card], _]] = project(read_floor(desk), {}, notices, [], {}, Standings(desk), {}).pages
    assert (card.status, card.rows[0].cells) == ("Go now", ("A · B · C · D · E · F",))


def test_the_teams_of_a_heat_go_by_their_names(desk):
    teams = {"Reds": ["A", "B"], "Blues": ["C", "D"], "Greens": ["E", "F"]}
    arrive(desk, *"ABCDEF")
    add_battle(desk, "Track", "ffa")
    Cup(desk, [Entry(players, name) for name, players in teams.items()], Plan(Format.HEATS), "ffa").start("A")
    [[[card], _]] = projection(desk).pages
    assert sorted(row.cells[0] for row in card.rows) == ["Blues: C · D", "Greens: E · F", "Reds: A · B"]


def test_an_entrant_who_is_kept_free_is_not_said_to_wait_for_any_game(desk):
    ana, *_ = arrive(desk, "Ana", "Bo", "Cy")
    add_battle(desk, "Duel", "1v1")
    Cup(desk, ["Ana", "Bo", "Cy"]).start("Bo")
    waits = snapshot.waits(desk, floor := read_floor(desk))
    assert waits[ana].sentence == "Waiting for a tournament match."
    assert "'tournament'" in str(project(floor, {}, {}, [], waits, Standings(desk), {}))
