"""The best seating that grants a wish, found by Best's own programme and kept close to the real seating.

A wish may cost somebody the seat that Classic gave them. So that promise is not a rule here but the first
goal, and is broken no more often than the wish demands.
"""

import time
from typing import NamedTuple

from console.juggler import refereeing
from console.juggler.best import goals
from console.juggler.best.aims import PROVEN_AIMS, Scorer, deciding
from console.juggler.best.choices import Wish
from console.juggler.best.dealing import Seating, deal
from console.juggler.best.mixing import give_turns, mix
from console.juggler.best.model import Model
from console.juggler.best.solver import OutOfTime, Programme, SolverFailure
from console.juggler.revision import Revision
from console.juggler.setup import Bin, Setup, heads
from console.referee.referee import Objection

_LEAST_TIME = 2.0  # seconds, however short the time limit of a pass is
_SECOND_SEARCH = 0.4  # the share of the time by which it must end
_MOST_SEARCHED = 400  # variables, for the last goal, which only breaks ties


class Insisted(NamedTuple):
    seated: Seating | None  # None if no seating was found that grants the wish
    exhaustive: bool  # no other does better on the first aims; or, without a seating, there is none
    objection: Objection | None = None  # the referee's, to the game that was wished for


def insist(classic: Revision, real: Seating, wish: Wish, real_is_proven: bool) -> Insisted:
    """The programme does not know all that the referee does, and mending its answer can spoil other games.

    So wherever that may happen, a seating that leaves the other games alone is found first.
    """
    setup, started = classic.setup, time.monotonic()
    limit, search = max(_LEAST_TIME, setup.rules.time_limit), _Search(classic, real, wish)
    if real_is_proven and not _referee_has_a_say(setup):
        return search.run(started + limit, nearby=False)
    near = search.run(started + limit, nearby=True)
    if near.exhaustive:
        return near
    far = search.run(started + _SECOND_SEARCH * limit, nearby=False)
    if near.seated is None or far.seated is None:
        return near if far.seated is None else far
    score = Scorer(setup)
    near_scores, far_scores = score(near.seated), score(far.seated)
    aim = deciding(near_scores, far_scores)
    if aim in PROVEN_AIMS:
        return far if aim.gain(near_scores, far_scores) > 0 else near
    return near._replace(exhaustive=far.exhaustive)


def _referee_has_a_say(setup: Setup) -> bool:
    has_ties = any(p.party or p.avoids_as_partner for unit in setup.units for p in unit.members)
    return has_ties or any(bin.category.rule_set for bin in setup.bins)


class _Search:
    def __init__(self, classic: Revision, real: Seating, wish: Wish) -> None:
        self._classic, self._setup, self._real, self._wish = classic, classic.setup, real, wish

    def run(self, deadline: float, nearby: bool) -> Insisted:
        setup, real, wish = self._setup, self._real, self._wish
        # A game that really started short may do so here too. The wished one does only if it must.
        fewest = {bin: heads(units) for bin, units in real.items() if heads(units) < bin.minimum}
        try:
            seated, exhaustive = self._solve(fewest, deadline, nearby)
            if seated is None and wish.bin and (short := smallest_game(setup, wish.bin)) < wish.bin.minimum:
                seated, exhaustive = self._solve(fewest | {wish.bin: short}, deadline, nearby)
        except (OutOfTime, SolverFailure):
            return self._without_solver()
        if seated is None:
            return Insisted(None, exhaustive)
        revision = self._classic.holding(wish.units, seated)
        objection = setup.objection(wish.bin, seated[wish.bin]) if wish.bin else None
        if objection and wish.bin and not refereeing.gather_round(revision, wish.bin, wish.units):
            return Insisted(None, False, objection)
        refereeing.mend(revision)
        if mended := bool(revision.steps):
            refereeing.fill(revision, setup.bins)
        return Insisted(self._polished(revision, deadline), exhaustive and not mended and not nearby)

    def _solve(self, fewest: dict[Bin, int], deadline: float, nearby: bool) -> tuple[Seating | None, bool]:
        wish, programme = self._wish, Programme(deadline)
        model = Model(self._setup, self._real, programme, wish, fewest)
        programme.start_afresh_if_unlawful()
        if wish.bin not in (None, *model.opens):
            return None, True
        if not model.opens:
            return {}, True
        programme.maximise(goals.wish_and_promise(model, wish, self._classic.seated))
        if not wish.is_granted(deal(model)):
            return None, model.complete
        sparing = goals.other_games_whole(model, wish) if nearby else {}
        for goal in filter(None, (sparing, goals.overdue_first(model), goals.most_and_keenest(model))):
            programme.maximise(goal)
        programme.maximise(goals.least_difference(model), _MOST_SEARCHED)
        return deal(model), model.complete

    def _without_solver(self) -> Insisted:
        """The real seating, mended. A search that is cut short may be anywhere, and far worse than that."""
        wish = self._wish
        rest = {bin: [u for u in units if u not in wish.units] for bin, units in self._real.items()}
        revision = self._classic.holding(wish.units, {bin: units for bin, units in rest.items() if units})
        if wish.bin and not refereeing.gather_round(revision, wish.bin, wish.units):
            return Insisted(None, False)
        refereeing.mend(revision)
        refereeing.fill(revision, self._setup.bins)
        return Insisted(self._polished(revision, deadline=0), exhaustive=False)

    def _polished(self, revision: Revision, deadline: float) -> Seating:
        """As Best ends a pass, but mixing only the games that have changed."""
        refereeing.start_short(revision, self._setup.bins)
        give_turns(revision)
        real = self._real
        mix(
            revision,
            deadline,
            [bin for bin, units in revision.seated.items() if {*units} != {*real.get(bin, ())}],
        )
        return revision.seated


def smallest_game(setup: Setup, bin: Bin) -> int:
    """Its minimum, or less if somebody has waited long enough to start short."""
    everyone = [member for unit in setup.units for member in unit.members]
    return min(bin.minimum, setup.referees[bin.key].fewest(everyone))
