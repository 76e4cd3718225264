"""One pass of best. Whatever becomes of the solver, the answer is at least as good as classic's."""

import logging
import time
from dataclasses import replace

from console.juggler import refereeing
from console.juggler.best import goals
from console.juggler.best.dealing import Seating, deal
from console.juggler.best.filling import fill_empty_battles
from console.juggler.best.improvements import Improvements
from console.juggler.best.mixing import give_turns, mix
from console.juggler.best.model import Model
from console.juggler.best.solver import LARGE, OutOfTime, Programme
from console.juggler.classic import run_classic
from console.juggler.outcome import Outcome
from console.juggler.revision import Revision
from console.juggler.setup import Setup
from console.lobby import Lobby

_log = logging.getLogger(__name__)
# Shares of the time limit by which each part must end. The solver looks at its clock only now and then.
_SOLVING, _MIXING = 0.8, 0.92


def run_best(lobby: Lobby) -> Outcome:
    started, limit = time.monotonic(), lobby.rules.time_limit
    revision = refereeing.lawful_classic(run_classic(Setup(lobby)))
    mended = bool(revision.steps)
    search = _Search(revision.setup, revision.seated)
    try:
        search.run(started + _SOLVING * limit)
    except OutOfTime:
        search.fill_without_solver()
        trouble = f"Best reached its time limit of {limit:g} s"
    except Exception as error:  # a broken solver must not cost the night its pass
        _log.info("The solver failed", exc_info=True)
        trouble = f"Best's solver failed ({error or type(error).__name__})"
    else:
        trouble = "" if search.proven else "This lobby has too many possible duels for Best to try them all"
    revision, is_as_solved = _refereed(revision, search.seating())
    if mended or not is_as_solved:
        refereeing.fill(revision, revision.setup.bins)
    refereeing.start_short(revision, revision.setup.bins)
    give_turns(revision)
    mix(revision, started + _MIXING * limit, list(revision.seated))
    outcome, proven = revision.outcome(), search.proven and is_as_solved
    return replace(outcome, strategy="best", proven=proven, note=_note(trouble, proven, outcome))


class _Search:
    def __init__(self, setup: Setup, classic: Seating) -> None:
        self._setup, self._classic = setup, classic
        self._model: Model | None = None
        self.proven = False  # as to who is seated and the sum of priorities

    def run(self, deadline: float) -> None:
        programme = Programme(deadline)
        model = self._model = Model(self._setup, self._classic, programme)
        if not model.opens:
            self.proven = True
            return
        for goal in filter(None, (goals.overdue_first(model), goals.most_and_keenest(model))):
            programme.maximise(goal)
        self.proven = model.complete
        programme.maximise(goals.least_upheaval(model), most_searched=LARGE)

    def fill_without_solver(self) -> None:
        if self._model and not self.proven:
            fill_empty_battles(self._model)

    def seating(self) -> Seating:
        if self._model is None:
            return {bin: list(units) for bin, units in self._classic.items()}
        return deal(self._model)


def _refereed(classic: Revision, solved: Seating) -> tuple[Revision, bool]:
    """The solver's seating, and whether the referee let it stand. Mending must keep Best's promise."""
    setup, revision = classic.setup, classic.copy()
    revision.adopt(solved, Improvements(setup, classic.seated, solved).steps())
    if not refereeing.mend(revision):
        return revision, True
    refereeing.fill(revision, setup.bins)
    placed = revision.placed()
    kept = all(
        unit in placed and unit.preferences[placed[unit].key] >= unit.preferences[bin.key]
        for unit, bin in classic.placed().items()
    )
    return revision if kept else classic, False


def _note(trouble: str, proven: bool, outcome: Outcome) -> str:
    if not trouble:
        return ""
    if proven:
        return f"{trouble}. It had settled who plays, but the same games may be possible with fewer moves."
    if outcome.improvements:
        return f"{trouble}. This is the best seating it found, and it seats at least as many as Classic."
    return f"{trouble}, so Classic's seating stands."
