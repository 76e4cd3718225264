import pickle
from dataclasses import replace

import pytest

from console.juggler import Improvement, Outcome, juggle
from console.juggler.debug import BinState, Breakpoints, Kind, Scope, WalkVerdict, trace
from console.juggler.debug.steps import TURNS
from console.lobby import Battle
from tests.juggler.lobbies import crowd, example, lobby_of, player, random_lobby


@pytest.fixture(scope="module")
def traces():
    return [trace(random_lobby(seed, fairness=seed % 3 > 0)) for seed in range(120)]


def open_bins(stage):
    return {view.name: view.players for view in stage.bins if view.state == BinState.OPEN}


def test_tracing_never_changes_the_result(traces):
    for it in traces:
        assert it.outcome == juggle(it.lobby)
        assert not trace(it.lobby, it.outcome).differs


def test_replaying_the_steps_gives_every_stage_and_the_outcome(traces):
    for it in traces[:60]:
        where = {}
        for step in it.steps:
            if step.kind == Kind.ATTEMPT:
                where = {p.name: p.battle for p in it.lobby.players if p.name in step.players}
            elif step.kind in (Kind.PICK, Kind.BORROW):
                assert where.get(step.players[0]) == (step.bins[1] if step.kind == Kind.BORROW else None)
                where |= dict.fromkeys(step.players, step.bins[0])
            elif step.kind == Kind.IMPROVEMENT:
                where |= dict(it.outcome.improvements[step.item].reseated)
                where = {name: battle for name, battle in where.items() if battle}
            assert it.stage(step.number).where == where
        assert where == it.outcome.seats()
        assert open_bins(it.stage(it.last)) == it.outcome.bins


def test_back_then_forward_gives_the_same_stage(traces):
    for it in traces[:15]:
        forward = [it.stage(number) for number in range(it.last + 1)]
        assert [it.stage(number) for number in range(it.last, -1, -1)] == forward[::-1]


def test_walking_every_candidate_arrives_at_the_engines_pick(traces):
    for it in traces:
        for step in (step for step in it.steps if step.kind in TURNS):
            walked = it.candidates(step.number)
            assert walked
            taken = [name for c in walked if c.verdict == WalkVerdict.TAKEN for name in c.players]
            assert tuple(taken) == step.players


def test_every_step_has_a_sentence_and_a_place_in_the_outline(traces):
    for it in traces:
        for step in it.steps:
            assert it.sentence(step.number).endswith(".")
            node = it.outline
            while inner := [child for child in node.children if child.first <= step.number <= child.last]:
                [node] = inner
            assert node.first == step.number


def test_every_cell_of_the_matrix_has_a_reason(traces):
    for matrix in (it.matrix for it in traces):
        for name in matrix.players:
            for bin in matrix.bins:
                cell = matrix.cell(name, bin)
                assert cell.reason
                assert cell.priority == matrix.priority(name, bin)


def test_the_worked_example_step_by_step():
    it = trace(example())
    top = it.outline.children
    assert [node.title for node in top] == [
        "Pool",
        "Bins",
        "Priorities",
        "Purge",
        "Attempt 1",
        "Moves",
        "Outcome",
    ]
    assert [node.title for node in top[4].children[0].children[0].children] == ["Duel: Ana"]
    assert it.sentence(3) == "Chickens is purged: only 3 could play in it, and it needs 4."
    duel, melee, chickens = it.stage(8).bins
    assert (duel.players, duel.mean_rating, duel.lacks) == (("Ana", "Bo"), 890, 0)
    assert (melee.held_for, chickens.state) == (("Cy", "Di"), BinState.PURGED)
    assert it.matrix.cell("Ana", "Duel").reason == "3 for best, plus 0.5 for choosing Duel"
    assert it.matrix.cell("Cy", "Duel").reason == "Cy has set 1v1 to never"
    assert [it.steps[n].kind for n in it.follow("Ed")] == [Kind.PURGE, Kind.PICK, Kind.MOVE]


def test_a_candidate_is_passed_over_with_the_numbers():
    it = trace(lobby_of([Battle("Duel", "1v1")], [player("Ana", 700), player("Bo", 1012)]))
    [bo] = it.candidates(next(step.number for step in it.steps if step.kind == Kind.NO_PICK))
    assert (bo.distance, bo.reason) == (312, "clashes with Ana: gap 312, limit 250")


def test_fairness_shows_in_the_steps():
    players = [player("Ana", party="A", rivals=True, waited=960), player("Bo", party="A", rivals=True)]
    it = trace(lobby_of([Battle("Duel", "1v1", stations="PCs")], players, {"PCs": 3}))
    assert "PCs has 3 free stations" in it.sentence(1)
    assert "Ana and Bo are overdue" in it.sentence(2)
    assert it.marks("Bo") == ("in a party with Ana", "overdue after 16:00", "rating gap widened by 160")
    assert it.stage(it.last).free_stations == {"PCs": 1}


def test_stepping_over():
    it = trace(example())
    assert [it.step_over(9, scope) for scope in (Scope.CYCLE, Scope.LEVEL, Scope.ATTEMPT)] == [10, 12, 17]
    assert [it.step_over(11, scope, backward=True) for scope in Scope] == [10, 8, 3]
    assert (it.step_over(0, Scope.LEVEL), it.step_over(0, Scope.LEVEL, backward=True)) == (1, 0)
    assert it.step_over(it.last, Scope.ATTEMPT) == it.last


def test_breakpoints():
    battles = [Battle("Melee", "ffa"), Battle("Side", "ffa"), Battle("Spare", "ffa")]
    it = trace(
        lobby_of(battles, [*crowd("M", 7, "Melee"), *crowd("S", 2, "Side"), player("Z", battle="Spare")])
    )
    [destroy] = Breakpoints(kinds=frozenset({Kind.DESTROY})).stops(it.steps)
    borrow = Breakpoints(kinds=frozenset({Kind.BORROW})).stops(it.steps)[0]
    assert it.sentence(destroy).startswith("Side is destroyed")
    assert it.steps[borrow].kind == Kind.BORROW
    assert Breakpoints().stops(it.steps) == []
    on_player, on_bin = Breakpoints(players=frozenset({"Z"})), Breakpoints(bins=frozenset({"Spare"}))
    assert on_player.stops(it.steps)[0] == on_bin.stops(it.steps)[0]
    assert it.sentence(on_bin.stops(it.steps)[0]).startswith("Spare keeps Z")


def test_a_stored_outcome_that_differs_is_flagged_and_shown():
    stored = Outcome({"Melee": ("Bo", "Cy", "Di", "Ana")}, (), engine_version=0)
    it = trace(example(), stored)
    assert it.differs
    assert "engine version 0" in it.warning
    assert open_bins(it.stage(it.last)) == stored.bins
    assert it.steps[it.why("Ed").step].kind == Kind.STORED


def test_improvements_follow_the_classic_steps():
    lobby = lobby_of([Battle("Duel", "1v1"), Battle("Duel 2", "1v1")], crowd("P", 5))
    opening = Improvement("Open Duel 2: P3 and P4.", (("P3", "Duel 2"), ("P4", "Duel 2")), ("Duel 2",))
    classic = juggle(lobby)
    bins = {**classic.bins, "Duel 2": ("P3", "P4")}
    it = trace(lobby, replace(classic, bins=bins, strategy="best", improvements=(opening,)))
    step = it.why("P3").step
    assert (it.differs, it.sentence(step)) == (False, opening.sentence)
    assert [it.stage(n).bins[1].state for n in (step - 1, step)] == [BinState.UNUSED, BinState.OPEN]
    assert it.unseated() == {
        "P5": "P5 has no game: Duel 2 is full, and for the last seat P4 was ahead in line."
    }


def test_a_trace_can_cross_to_another_process():
    it = trace(example())
    copy = pickle.loads(pickle.dumps(it))
    assert (copy.stage(10), copy.candidates(10), copy.why("Ed")) == (
        it.stage(10),
        it.candidates(10),
        it.why("Ed"),
    )
