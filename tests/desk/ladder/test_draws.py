"""A category without draws takes none, by whichever way a result comes."""

import json

import pytest

from console.desk.ladder import corrections, result_log, results
from console.desk.ladder.results import NewResult
from console.desk.setup import categories as category_setup
from console.desk.staff import chores
from console.desk.tournaments import matches
from console.errors import Refusal
from console.store.models.results import ResultRow
from console.tournament.model import Format, Plan
from tests.desk.cups import Cup
from tests.evening import arrive, category, duel


def forbid_draws(desk):
    category_setup.change(desk, category(desk, "1v1"), draws=False)


def test_a_win_cannot_be_corrected_into_one_but_an_old_one_can_be_amended(desk):
    sides, duels = [[player] for player in arrive(desk, "Ana", "Bo")], category(desk, "1v1")
    [drawn] = results.record(desk, duels, NewResult(sides, [1, 1])).created(ResultRow)
    won = duel(desk, "Ana", "Bo")
    forbid_draws(desk)
    with pytest.raises(Refusal, match="cannot end in a draw"):
        corrections.correct(desk, won, duels, NewResult(sides, [1, 1]))
    chores.correct(desk, drawn, [1, 1], "2:2")
    assert result_log.get(desk, drawn).score == "2:2"


def test_nor_does_a_match_that_is_decided_by_hand(desk):
    arrive(desk, "Ana", "Bo")
    forbid_draws(desk)
    cup = Cup(desk, ["Ana", "Bo"], Plan(Format.ROUND_ROBIN))
    [match] = cup.shown.matches
    with pytest.raises(Refusal, match="cannot end in a draw"):
        matches.decide(desk, cup.id, match, {cup.entrant("Ana"): 1, cup.entrant("Bo"): 1})


def test_nor_does_the_command_line_which_knows_a_leagues_only_category(juggler, tmp_path):
    venue, db = tmp_path / "venue.json", tmp_path / "fights.juggler"
    fight = {"key": "fight", "min_players": 2, "max_players": 2, "draws": False}
    venue.write_text(json.dumps({"categories": [fight], "battles": [{"name": "TV", "category": "fight"}]}))
    juggler("setup", "--db", db, venue)
    assert juggler("record", "--db", db, "Ana", "Bo", "--json").json["category"] == "fight"
    assert "cannot end in a draw" in juggler("record", "--db", db, "Ana", "Bo", "--draw").err
