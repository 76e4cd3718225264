"""Whatever is done, the floor stays lawful, undo is exact, and the ratings equal a replay."""

import random

import pytest

from console.desk import undo
from console.desk.database import open_desk
from console.errors import Refusal
from tests.desk.dumps import dump
from tests.desk.invariants import assert_lawful, assert_ratings_equal_a_replay
from tests.desk.walk import Walker
from tests.evening import arrive, six_players

STEPS = 200


@pytest.mark.parametrize("seed", range(2))
def test_a_random_walk_keeps_every_invariant(desk, clock, seed):
    rng = random.Random(seed)
    done = set()
    six_players(desk)
    arrive(desk, *(f"Player {number}" for number in range(10)))
    for _ in range(STEPS):
        clock.advance(rng.expovariate(1 / 40))
        actor = desk.acting_as(rng.choice(["operator", "operator", "phone"]))
        before, last = dump(desk), undo.activity(desk, 1)
        try:
            if last and rng.random() < 0.08:
                undo.revert(desk, rng.choice(undo.activity(desk, 8)).id)
            else:
                Walker(actor, rng).step()
        except Refusal:
            assert dump(desk) == before
            continue
        assert_lawful(desk)
        new = [entry for entry in undo.activity(desk, 5) if not last or entry.id > last[0].id]
        done |= {entry.label.split()[0] for entry in new}
        if len(new) == 1 and rng.random() < 0.3:
            after = dump(desk)
            desk.close()
            desk = open_desk(desk.store.path, clock=clock, durable=False)
            undo.undo(desk.acting_as(new[0].actor))
            assert dump(desk) == before, new
            undo.redo(desk.acting_as(new[0].actor))
            assert dump(desk) == after, new
    assert_ratings_equal_a_replay(desk)
    desk.close()
    assert done >= {"Check", "Move", "Juggle", "Apply", "Start", "Record:"}
    assert done & {"Battle", "Duel:", "Melee:", "Chickens:"}, "no game was played to its end"
