"""What really happens in a tournament."""

import pytest

from console.desk import undo
from console.desk.events import contests, events
from console.desk.identity import erasure
from console.desk.ladder import adjustments, boards, corrections, result_log
from console.desk.ladder.results import NewResult
from console.desk.tournaments import calling, entries, hosting, matches
from console.desk.tournaments.entries import Entry
from console.desk.tournaments.view import Phase, Stage
from console.errors import Refusal
from console.tournament.model import Format, Plan
from tests.desk.cups import Cup
from tests.evening import add_battle, arrive, category, ids, seating

EIGHT = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


@pytest.fixture(autouse=True)
def venue(desk):
    arrive(desk, *EIGHT)
    for name in "ABCD":
        add_battle(desk, name, "1v1")


def wins(desk):
    return {s.name: s.state.wins for s in boards.leaderboard(desk, category(desk, "1v1")) if s.state.wins}


def test_a_no_show_and_a_withdrawal_in_mid_match_are_unrated_walkovers(desk):
    cup = Cup(desk, EIGHT[:4])
    cup.start("Bo")
    matches.no_show(desk, cup.id, "R1.1", [cup.entrant("Ana")])
    withdrawal = entries.withdraw(desk, cup.id, cup.entrant("Bo"))
    assert (cup.shown.matches["F"].title, seating(desk), wins(desk)) == ("Di v Cy", {}, {})
    undo.revert(desk, withdrawal.logged_as)
    assert cup.shown.matches["R1.2"].stage is Stage.PLAYING
    matches.reopen(desk, cup.id, "R1.1")
    assert cup.shown.matches["F"].title == "Winner of R1.1 v Winner of R1.2"


def test_groups_that_lead_to_a_bracket_are_not_called_a_round_robin(desk, juggler):
    Cup(desk, EIGHT, Plan(Format.ROUND_ROBIN, groups=2, advance=2))
    said = juggler("tournament", "--db", desk.store.path, "show", "Cup").out
    assert said.startswith("Cup: Groups, then single elimination in 1v1.")


def test_a_wrong_result_found_two_rounds_later(desk):
    cup = Cup(desk, EIGHT)
    cup.win("Ana", "Bo", "Cy", "Di", "Ana", "Bo")
    cup.start("Ana")
    right = cup.ranks("Hal", "Ana")
    assert matches.would_undo(desk, cup.id, "R1.1", right) == ["R2.1", "F"]
    correction = matches.decide(desk, cup.id, "R1.1", right)
    assert correction.label == "Correct Cup: Hal beat Ana, undoing 2 later matches"
    assert [match.title for match in cup.shown.matches.values() if match.is_open] == [
        "Hal v Di",
        "Winner of R2.1 v Bo",
    ]
    assert (seating(desk), wins(desk)) == ({}, {"Hal": 1, "Ana": 1, "Bo": 2, "Cy": 1, "Di": 1})
    undo.revert(desk, correction.logged_as)
    assert cup.shown.matches["F"].stage is Stage.PLAYING


def test_a_correction_on_the_ladder_reaches_the_bracket_unless_it_would_undo_a_match(desk):
    cup = Cup(desk, EIGHT[:4])
    cup.win("Ana", "Bo")

    def correct(winner, loser):
        sides = [[player] for player in ids(desk, winner, loser)]
        corrections.correct(
            desk, cup.shown.matches["R1.1"].result, category(desk, "1v1"), NewResult(sides, [1, 2])
        )

    correct("Di", "Ana")
    cup.win("Di")
    with pytest.raises(Refusal, match="would undo Di v Bo in Cup"):
        correct("Ana", "Di")


def test_a_late_entry_is_taken_while_it_undoes_nothing(desk):
    cup = Cup(desk, EIGHT[:4])
    cup.win("Bo")
    entries.enter(desk, cup.id, [Entry(["Ed"])])
    cup.win("Ed")
    with pytest.raises(Refusal, match="would undo Bo v Cy in Cup"):
        entries.enter(desk, cup.id, [Entry(["Flo"])])


def test_a_substitute_takes_over_in_mid_match_and_shares_the_place(desk):
    add_battle(desk, "Hall", "teams")
    cup = Cup(desk, [Entry(EIGHT[:2], "Reds"), Entry(EIGHT[2:4], "Blues")], key="teams")
    cup.start("Ana")
    entries.substitute(desk, cup.id, *ids(desk, "Bo", "Ed"))
    cup.win("Ed")
    assert result_log.get(desk, cup.shown.matches["F"].result).headline == "Ana and Ed beat Cy and Di"
    [contest] = contests.held_at(desk, events.latest(desk))
    assert contest.champion == "Reds"
    assert contest.places == dict(zip(ids(desk, *EIGHT[:5]), (1, 1, 2, 2, 1), strict=True))


def test_those_who_enter_themselves_are_seeded_by_rating_and_drawn_into_even_teams(desk):
    players = ids(desk, *EIGHT[:4])
    adjustments.set_starting_ratings(desk, dict(zip(players, (500, 900, 700, 600), strict=True)), None)
    cup = Cup(desk, [], key="teams", at_once=False, open_entry=True, team_size=2)
    for player in players:
        assert cup.shown.waiting_for.startswith("It cannot begin yet")
        entries.enter_oneself(desk, cup.id, player)
    assert [each.name for each in cup.shown.entrants.values()] == ["Bo", "Cy", "Di", "Ana"]
    hosting.begin(desk, cup.id)
    assert [each.name for each in cup.shown.entrants.values()] == ["Bo & Ana", "Cy & Di"]
    with pytest.raises(Refusal, match="Ask the host"):
        entries.enter_oneself(desk, cup.id, *ids(desk, "Ed"))


def test_a_heat_goes_on_without_the_absent_and_the_withdrawn(desk):
    add_battle(desk, "Track", "ffa")
    cup = Cup(desk, EIGHT[:5], Plan(Format.HEATS, heat_size=5, advance=1), key="ffa")
    matches.no_show(desk, cup.id, "F", [cup.entrant("Ana")])
    cup.start("Bo")
    entries.withdraw(desk, cup.id, cup.entrant("Bo"))
    matches.decide(desk, cup.id, "F", cup.ranks("Ed", "Cy", "Di"))
    assert (cup.places, seating(desk)) == ({"Ed": 1, "Cy": 2, "Di": 3, "Ana": 4, "Bo": 4}, {})


def test_a_swiss_round_stays_paired_when_an_earlier_result_is_corrected(desk):
    cup = Cup(desk, EIGHT[:4], Plan(Format.SWISS, rounds=2))
    cup.win("Ana", "Bo", "Ana", "Cy")
    assert matches.would_undo(desk, cup.id, "R1.1", cup.ranks("Cy", "Ana")) == []
    matches.decide(desk, cup.id, "R1.1", cup.ranks("Cy", "Ana"))
    assert (cup.shown.phase, cup.places) == (Phase.FINISHED, {"Cy": 1, "Ana": 2, "Bo": 3, "Di": 4})


def test_undoing_the_tournament_frees_its_battles(desk):
    Cup(desk, EIGHT[:2])
    calling.tick(desk.acting_as("automatic mode"))
    undo.undo(desk)
    calling.tick(desk)
    assert seating(desk) == {}


def test_an_erased_entrant_is_withdrawn_and_keeps_no_name(desk):
    cup = Cup(desk, ["Single", "Bo"])
    erasure.erase(desk, *ids(desk, "Single"))
    assert [name[:13] for name in cup.places] == ["Bo", "Former player"]
