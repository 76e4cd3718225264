"""Whatever is done, the floor stays lawful, undo is exact, and the ratings equal a replay."""

import itertools
import random

from console.desk import undo
from console.desk.core import stored_settings
from console.desk.database import open_desk
from console.desk.lan import access
from console.errors import Refusal
from console.lobby import JugglerRules
from tests.desk.dumps import dump
from tests.desk.invariants import assert_lawful, assert_ratings_equal_a_replay
from tests.desk.walk import Plots, Walker, all_actions
from tests.evening import arrive, six_players

MOST_STEPS = 6000  # it ends once every action is reached, usually within a fifth of these
OVER = object()
NOVELTY = 6  # the least weight of a step that has never changed anything


class Walk:
    def __init__(self, desk, seed, monkeypatch):
        self.desk, self.rng = desk, random.Random(seed)
        self.unreached = set(all_actions())
        self._writing = set()  # the actions that wrote something in this step
        self._effective = set()  # steps, by their place in the repertoire
        self._plots = itertools.cycle(Plots(lambda: self.desk, self.rng).all())
        self._plot = iter(())
        six_players(desk)
        access.event_code(desk)
        access.projector_key(desk)
        stored_settings.change(desk, JugglerRules, {"time_limit": 60})
        for name, action in all_actions().items():
            monkeypatch.setattr(action, "within", self._watched(name, action.within))
        arrive(desk, *(f"Player {number}" for number in range(10)))

    def _watched(self, name, body):
        def within(edit, *arguments, **more):
            written = len(edit.patch)
            label = body(edit, *arguments, **more)
            if len(edit.patch) > written:
                self._writing.add(name)
            return label

        return within

    def play_plot(self, number):
        self._plot = next(itertools.islice(self._plots, number, None))()
        while self._plot.gi_frame:
            self.step(by_chance=False)

    def step(self, by_chance=True):
        desk, rng = self.desk, self.rng
        desk.clock.advance(rng.expovariate(1 / 20))
        before, last = dump(desk), undo.activity(desk, 1)[0]
        self._writing.clear()
        try:
            if next(self._plot, OVER) is not OVER or not by_chance:
                pass
            elif rng.random() < 0.01:
                self._plot = next(self._plots)()
            elif rng.random() < 0.08:
                undo.turn(desk, rng.choice(undo.activity(desk, 12)))
            else:
                self._act(desk.acting_as(rng.choice(["operator", "operator", "phone"])))
        except Refusal:
            assert dump(desk) == before
            return
        assert_lawful(desk)
        new = [entry for entry in undo.activity(desk, 50) if entry.id > last.id]
        # An action counts as reached once it has been undone and redone in a reopened file.
        if new and (self._writing & self.unreached or rng.random() < 0.1):
            self._undo_and_redo(new, before)
            self.unreached -= self._writing

    def _act(self, actor):
        steps = list(Walker(actor, self.rng).repertoire().items())
        weights = [w if at in self._effective else max(w, NOVELTY) for at, (_, w) in enumerate(steps)]
        [chosen] = self.rng.choices(range(len(steps)), weights)
        steps[chosen][0]()
        if self._writing:
            self._effective.add(chosen)

    def _undo_and_redo(self, entries, before):
        after = dump(self.desk)
        self.desk.close()
        self.desk = open_desk(self.desk.store.path, clock=self.desk.clock, durable=False)
        for entry in entries:
            undo.undo(self.desk.acting_as(entry.actor))
        assert dump(self.desk) == before, entries
        for entry in reversed(entries):
            undo.redo(self.desk.acting_as(entry.actor))
        assert dump(self.desk) == after, entries


def unreached_by_plots(folder, clock, monkeypatch):
    """Each is played once on a league of its own, where no earlier step can stand in its way."""
    unreached = set(all_actions())
    for number in range(len(Plots(None, None).all())):
        with monkeypatch.context() as patched:
            desk = open_desk(folder / f"plot {number}.juggler", create=True, clock=clock, durable=False)
            walk = Walk(desk, number, patched)
            walk.unreached = unreached
            walk.play_plot(number)
            walk.desk.close()
    return unreached


def test_a_random_walk_over_every_action_keeps_every_invariant(desk, monkeypatch, tmp_path, clock):
    unreached = unreached_by_plots(tmp_path, clock, monkeypatch)
    walk = Walk(desk, 0, monkeypatch)
    walk.unreached = unreached
    for _ in range(MOST_STEPS):
        if walk.unreached:
            walk.step()
    assert_ratings_equal_a_replay(walk.desk)
    walk.desk.close()
    assert not walk.unreached, "each action needs a step in walk.py"
