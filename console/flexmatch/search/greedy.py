"""The greedy search: build around an anchor, keep the first placement that passes, never look back."""

from dataclasses import dataclass
from operator import gt

import numpy as np

from console.flexmatch.rules.board import Entry, Indices, Lineup, heads, members
from console.flexmatch.search.ordering import Approach, behind, order_words
from console.flexmatch.search.outcome import Metrics, RuleMetric, summed
from console.flexmatch.search.pool import CompiledStage, TicketPool
from console.flexmatch.search.prefilter import pass_over
from console.flexmatch.search.trace import Tracer

BULK = 64  # fewer tickets than this are always tried one by one
PATIENCE = 12  # the run of refusals that is worth a prefilter
FIRST_PATIENCE = 16 * PATIENCE  # refusals before the first prefilter, while attempts succeed
FAILING_TRIALS = 4  # trials before it, while they fail
WINDOW = 1_024  # tickets that are prefiltered at once


@dataclass(frozen=True)
class Found:
    lineup: Lineup
    metrics: Metrics  # of its own attempt
    sat_through: Metrics  # of every attempt up to its own


class Greedy:
    def __init__(self, pool: TicketPool, approach: Approach, tracer: Tracer | None) -> None:
        self.pool, self.board, self.tracer = pool, pool.board, tracer
        self.approach, self.placement = approach, approach.placement
        self.found: list[Found] = []
        self.metrics: Metrics = tuple(RuleMetric(name, 0, 0) for name in pool.rule_names)
        self.free = np.ones(len(pool.parties), bool)
        self.failures = 0  # attempts in a row
        self.passed: list[int] = []  # by rule, in the present attempt
        self.failed: list[int] = []

    def run(self) -> None:
        everyone = order = self.approach.anchors
        battles = list(self.pool.battles)
        while len(order) or battles:
            anchor = self.pool.entries[order[0]] if len(order) else None
            if battles and self._goes_first(battles[0], anchor):
                battle = battles.pop(0)
                self._attempt(members(battle)[0], everyone[self.free[everyone]], battle)
            elif anchor:
                order = order[1:]
                self._attempt(anchor, order, None)
            if not self.failures:
                order = order[self.free[order]]

    def _goes_first(self, battle: Lineup, anchor: Entry | None) -> bool:
        priority = self.approach.backfill_priority
        if anchor is None or priority == "high":
            return True
        return priority == "normal" and members(battle)[0].ticket.age >= anchor.ticket.age

    def _attempt(self, anchor: Entry, others: Indices, battle: Lineup | None) -> None:
        names, tracer = self.pool.rule_names, self.tracer
        self.passed, self.failed = [0] * len(names), [0] * len(names)
        self.board.seat(battle or ())
        others = behind(self.pool, anchor, others)
        if tracer:
            tracer.anchor(
                anchor, others, "oldest first" if self.approach.by_age else order_words(self.pool, anchor)
            )
        stage = self.pool.stages[anchor.stage]
        started = battle is not None or self._place(anchor, stage, self.placement(self.board, stage))
        success = started and self._final_check(self._fill(stage, others))
        own = tuple(map(RuleMetric, names, self.passed, self.failed))
        self.metrics = summed(self.metrics, own)
        newcomers = [entry.index for entry in members(self.board.teams) if not entry.ticket.backfill]
        self.failures = 0 if success and newcomers else self.failures + 1
        if not self.failures:
            self.found.append(Found(self.approach.finish(self.board.lineup()), own, self.metrics))
            self.free[newcomers] = False
        if tracer and self.failures:
            tracer.set_aside(anchor)
        elif tracer:
            tracer.match(self.found[-1].lineup)

    def _place(self, entry: Entry, stage: CompiledStage, slots: list[int]) -> bool:
        board, counts, passed, failed = self.board, self.board.counts, self.passed, self.failed
        tried = False
        for slot in slots:
            if counts[slot] + entry.size > stage.most[slot]:
                continue
            board.add(entry, slot)
            tried = fits = True
            for rule, compiled in enumerate(stage.rules):
                if compiled.waits and self.pool.is_postponed(compiled, stage):
                    continue
                if compiled.passes():
                    passed[rule] += 1
                else:
                    failed[rule] += 1
                    fits = False
            if self.tracer:
                self.tracer.tried(entry, slot, stage, fits)
            if fits:
                return True
            board.take_back(slot)
        if self.tracer and not tried:
            self.tracer.no_room(entry)
        return False

    def _fill(self, stage: CompiledStage, others: Indices) -> CompiledStage:
        """Takes each of the others once. Returns the stage of the match as it ends up."""
        pool, counts = self.pool, self.board.counts
        if self.failures and len(others) > BULK:
            others = self._screened(others)
        # While attempts fail, prefilter early. A refusal costs a trial in each slot.
        patience = FAILING_TRIALS // len(counts) if self.failures else FIRST_PATIENCE
        slots, position, refusals, end = self.placement(self.board, stage), 0, 0, len(others)
        while position < end and counts != stage.most:
            if refusals >= patience and end - position > BULK:
                window = others[position : position + WINDOW]
                position += (skipped := self._pass_over(stage, window))
                if skipped == len(window):
                    continue
                refusals = 0
                if skipped < PATIENCE:  # it did not pay, so wait longer next time
                    patience = 2 * patience + 1
            entry = pool.entries[others.item(position)]
            position += 1
            tried = (
                stage if entry.stage == stage.index else pool.stages[pool.ruling(entry.stage, stage.index)]
            )
            outgrown = tried is not stage and any(map(gt, counts, tried.most))
            if self._place(entry, tried, [] if outgrown else slots):
                stage, refusals, slots = tried, 0, self.placement(self.board, tried)
            else:
                refusals += 1
        return stage

    def _screened(self, others: Indices) -> Indices:
        """Drops those who can never join this anchor, and everyone if too few are left."""
        hopeful, refused = self.pool.screen(others)
        kept = others[hopeful]
        self.failed = [before + more for before, more in zip(self.failed, refused, strict=True)]
        if self.tracer:
            self.tracer.skipped(len(others) - len(kept), refused)
        enough = heads(members(self.board.teams)) + self.pool.sizes[kept].sum() >= self.pool.fewest_players
        return kept if enough else kept[:0]

    def _pass_over(self, stage: CompiledStage, candidates: Indices) -> int:
        skipped, passed, failed = pass_over(self.pool, stage.index, candidates)
        for rule in range(len(passed)):
            self.passed[rule] += passed[rule]
            self.failed[rule] += failed[rule]
        if self.tracer:
            self.tracer.skipped(skipped, failed)
        return skipped

    def _final_check(self, stage: CompiledStage) -> bool:
        if self.tracer:
            self.tracer.final_check(stage)
        if not self.pool.fits(stage):
            return False
        verdicts = [compiled.holds() for compiled in stage.rules]
        for rule, verdict in enumerate(verdicts):
            (self.passed if verdict else self.failed)[rule] += 1
        return all(verdicts)
