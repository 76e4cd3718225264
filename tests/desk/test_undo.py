import pytest

from console.desk import undo
from console.desk.floor import games, presence
from console.desk.ladder import levels
from console.desk.league import roster
from console.desk.setup import battles
from console.errors import Refusal
from console.store.models.floor import StationsRow
from console.store.table import ChangeKind
from tests.desk.dumps import dump
from tests.evening import add_battle, arrive, duel, ids, like, seating


def test_undo_takes_back_only_the_operators_own_action(desk):
    arrive(desk, "Ana")
    arrive(desk.acting_as("phone"), "Bo")
    assert undo.undo(desk).label == "Undone: Check in Ana"
    assert [member.name for member in roster.members(desk)] == ["Bo"]


def test_undo_names_the_later_action_in_its_way(desk):
    arrive(desk, "Ana", "Bo")
    battle = add_battle(desk, "Duel", "1v1", "Ana", "Bo")
    games.start(desk.acting_as("automatic mode"), battle)
    before = dump(desk)
    with pytest.raises(Refusal, match="the later “Start Duel”, by automatic mode, stands in the way"):
        undo.undo(desk)
    assert dump(desk) == before
    undo.revert(desk, undo.activity(desk)[0].id)
    undo.undo(desk)
    assert seating(desk) == {}


def a_result_and_the_next_seating(desk):
    """Returns the battle, and the league as it was before the result."""
    arrive(desk, "Ana", "Bo", "Cy")
    battle = add_battle(desk, "Duel", "1v1", "Ana", "Bo")
    games.start(desk, battle)
    before = dump(desk)
    games.finish(desk, battle, [1, 2])
    automatic = desk.acting_as("automatic mode")
    presence.move(automatic, ids(desk, "Ana", "Cy"), battle)
    presence.move(automatic, ids(desk, "Cy"), None)
    presence.move(automatic, ids(desk, "Bo"), battle)
    return battle, before


def test_undoing_a_result_takes_along_the_seating_that_automatic_mode_made_after_it(desk):
    _, before = a_result_and_the_next_seating(desk)
    assert undo.undo(desk).label == "Undone: Duel: Ana beat Bo, and the seating after it"
    assert dump(desk) == before


@pytest.mark.parametrize(
    ("actor", "step"),
    [("automatic mode", games.start), ("phone", lambda desk, _: presence.move(desk, ids(desk, "Ana"), None))],
)
def test_undoing_a_result_stops_no_game_and_overrules_no_person(desk, actor, step):
    battle, _ = a_result_and_the_next_seating(desk)
    step(desk.acting_as(actor), battle)
    before = dump(desk)
    with pytest.raises(Refusal, match=f"by {actor}, stands in the way.*or correct the result"):
        undo.undo(desk)
    assert dump(desk) == before


def test_a_player_who_has_played_since_cannot_be_unadded(desk):
    roster.add(desk, ["Ana", "Bo"])
    duel(desk.acting_as("a bot"), "Ana", "Bo")
    with pytest.raises(Refusal, match="Ana beat Bo”, by a bot"):
        undo.undo(desk)


def test_undo_never_overfills_a_battle(desk):
    arrive(desk, "Ana", "Bo", "Cy")
    battle = add_battle(desk, "Duel", "1v1", "Ana", "Bo")
    presence.move(desk, ids(desk, "Bo"), None)
    presence.move(desk.acting_as("phone"), ids(desk, "Cy"), battle)
    with pytest.raises(Refusal, match="Duel would have too many players"):
        undo.undo(desk)
    assert seating(desk) == {"Duel": ["Ana", "Cy"]}


def test_undo_never_double_books_stations(desk):
    arrive(desk, "Ana", "Bo", "Cy", "Di")
    [pcs] = battles.save_stations(desk, "PCs", 2).created(StationsRow)
    first = add_battle(desk, "First", "1v1", "Ana", "Bo", stations=pcs)
    second = add_battle(desk, "Second", "1v1", stations=pcs)
    games.start(desk, first)
    games.finish(desk, first, [1, 2])
    automatic = desk.acting_as("automatic mode")
    presence.move(automatic, ids(desk, "Cy", "Di"), second)
    games.start(automatic, second)
    before = dump(desk)
    with pytest.raises(Refusal, match="the PCs would be double-booked"):
        undo.undo(desk)
    assert dump(desk) == before


def test_undo_never_leaves_a_party_of_one(desk):
    ana, bo, cy = arrive(desk, "Ana", "Bo", "Cy")
    presence.form_party(desk, [ana, bo, cy])
    presence.leave_party(desk, [cy])
    presence.leave_party(desk.acting_as("phone"), [bo])
    before = dump(desk)
    with pytest.raises(Refusal, match="a party has changed since"):
        undo.undo(desk)
    assert dump(desk) == before


def test_a_new_action_ends_redo(desk):
    arrive(desk, "Ana")
    like(desk, "Ana", ffa="best")
    undo.undo(desk)
    assert undo.next_redo(desk).label == "Set FFA to best for Ana"
    like(desk, "Ana", ffa="ok")
    with pytest.raises(Refusal, match="nothing to redo"):
        undo.redo(desk)


def test_an_action_that_changes_nothing_is_not_logged(desk):
    [ana] = arrive(desk, "Ana")
    assert not levels.set_level(desk, [ana], 1)
    assert len(undo.activity(desk)) == 1


def test_a_change_says_what_kind_it_is_and_what_it_undoes(desk):
    arrival = presence.arrive(desk, ["Ana"])
    assert arrival.kind == ChangeKind.PLAYERS | ChangeKind.SEATING | ChangeKind.EVENTS
    assert presence.set_pinned(desk, ids(desk, "Ana"), True).kind == ChangeKind.SEATING
    undo.undo(desk)
    assert undo.undo(desk).undoes == arrival.logged_as == 1
    assert undo.redo(desk).undoes is None
