"""Everything that can be asked about one pass."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from console.juggler.best.aims import Scorer, Scores
from console.juggler.classic import run_classic
from console.juggler.debug import sentences, walk
from console.juggler.debug.games import Games
from console.juggler.debug.matrix import BestMatrix, Matrix
from console.juggler.debug.outline import Node
from console.juggler.debug.stage import Replay, Stage, Stages, peaks
from console.juggler.debug.steps import PassRecord, Scope, Step, names, seated_in
from console.juggler.debug.why import Answers, Why
from console.juggler.outcome import Outcome
from console.juggler.setup import Setup
from console.juggler.strategies import juggle
from console.lobby import Lobby
from console.referee.quality import Quality
from console.words import listing, stopwatch


def trace(lobby: Lobby, outcome: Outcome | None = None) -> "Trace":
    """Classic's steps are computed again. Given a stored outcome, no search is run."""
    classic = run_classic(Setup(lobby))
    if outcome is None:
        outcome = juggle(lobby)
    return Trace(PassRecord(classic, outcome))


class Trace:
    """Steps are named by their number. Sentences, stages and candidates are derived on demand."""

    def __init__(self, record: PassRecord) -> None:
        self._record = record
        self.lobby = record.setup.lobby
        self.outcome = record.outcome
        self.steps: Sequence[Step] = record.steps
        self.last = len(record.steps) - 1
        self.unit_of = record.setup.unit_of  # of everyone in the pool
        self.is_best = record.is_best
        self.opening = record.settled_at if record.is_best else 0  # where the strategy's own story begins
        self.decided_at = record.decided_at  # from this step on, the stage shows the outcome
        self.free_battles = tuple(record.setup.bin_named)  # managed, and not running
        self.games = Games(record.setup)
        self._stages, self._replay = Stages(record), Replay(record)
        self._scorer = Scorer(record.setup)
        self._scores: dict[int, Scores] = {}
        self.fill_starts = record.attempt_starts[0]
        self.peaks: Mapping[str, int] = peaks(record)
        self.outline = Node(record, "Pass", 0, self.last)  # its children are the top rows
        self.differs = record.differs  # the stored outcome is not what today's engine computes
        self.warning = sentences.stored_differs(record) if record.differs else ""

    def prepared(self) -> "Trace":
        """With the slow parts of the first and last steps worked out, for a worker to hand to the window."""
        for number in (self.opening, self.last) if self.is_best else (self.last,):
            self.scores(number)
            for battle, players in self._stages.seated(number).items():
                self.games.of(battle, players)
        return self

    def sentence(self, number: int) -> str:
        return sentences.sentence(self._record, self.steps[number])

    def stage(self, number: int) -> Stage:
        """As it stands after the step."""
        return self._stages.after(self.steps[number].number)

    def candidates(self, number: int) -> list[walk.Candidate]:
        """In walking order. Empty unless the step is a bin's turn."""
        return walk.candidates(self._record, self._replay, self.steps[number])

    @cached_property
    def matrix(self) -> Matrix:
        return Matrix(self._record.setup)

    def matrix_at(self, number: int) -> Matrix:
        """The priorities that a step goes by."""
        return self._best_matrix if self.is_best and number >= self.opening else self.matrix

    def scores(self, number: int) -> Scores:
        """On Best's aims, after a step. Until Classic has settled, they are those of its seating."""
        record = self._record
        number = max(record.settled_at, min(number, record.decided_at))
        if number not in self._scores:
            self._scores[number] = self._scorer(seated_in(record.setup, self._stages.seated(number)))
        return self._scores[number]

    def quality(self, battle: str) -> Quality | None:
        """The named parts of a game of the outcome, at the sides in which it would start."""
        game = self.games.of(battle, self.outcome.bins[battle])
        return game.quality if game else None

    def step_over(self, number: int, scope: Scope, backward: bool = False) -> int:
        """To the end of the cycle, level or attempt that comes next, or back to before the present one.

        Outside any it is a single step.
        """
        steps = self.steps
        if backward:
            key = steps[number].within(scope)
            while key and steps[number - 1].within(scope) == key:
                number -= 1
            return max(0, number - 1)
        number = min(self.last, number + 1)
        key = steps[number].within(scope)
        while key and steps[number + 1].within(scope) == key:
            number += 1
        return number

    def follow(self, player: str) -> list[int]:
        """The steps that seat or move a player, drop a bin that they are in, or decide their fate."""
        involved = {step.number for step in self.steps if player in step.players}
        return sorted(involved | {self.why(player).step})

    def marks(self, player: str) -> tuple[str, ...]:
        """What sets a player apart in this pass: party, immovable, overdue, a widened gap."""
        setup = self._record.setup
        if (unit := setup.unit_of.get(player)) is None:
            return (setup.outside[player],)
        mates = [name for name in unit.names if name != player]
        waited = max(member.waited for member in unit.members)
        marks = (
            f"in a party with {listing(mates)}" if mates else "",
            unit.fixed,
            f"can only join the party in {unit.tied_to}" if unit.tied_to else "",
            f"overdue after {stopwatch(waited)}" if unit.overdue else "",
            f"rating gap widened by {unit.widening}" if unit.widening else "",
        )
        return tuple(filter(None, marks))

    def why(self, player: str) -> Why:
        """For anyone in the lobby, in the pool or not."""
        return self._answers.why(player)

    def unseated(self) -> dict[str, str]:
        """Each pool player who is left out, with why."""
        seats = self.outcome.seats()
        return {
            name: self.why(name).sentence for name in names(self._record.setup.units) if name not in seats
        }

    def step_to_json(self, number: int) -> dict[str, Any]:
        step = self.steps[number]
        place = {"attempt": step.attempt, "priority": step.priority, "cycle": step.cycle}
        return {
            "step": step.number,
            "kind": str(step.kind),
            "sentence": self.sentence(number),
            "bins": list(step.bins),
            "players": list(step.players),
        } | {key: value for key, value in place.items() if value}

    @cached_property
    def _best_matrix(self) -> Matrix:
        return BestMatrix(self._record.setup)

    @cached_property
    def _answers(self) -> Answers:
        return Answers(self._record)
