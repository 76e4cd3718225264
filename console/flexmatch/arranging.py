"""Deals a fixed group of parties into lawful teams, by trying every way that could differ."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Any

from console.flexmatch.board import Entry, Lineup, heads
from console.flexmatch.compiler import compile_rule
from console.flexmatch.expressions import path_of
from console.flexmatch.judge import Judge
from console.flexmatch.measures import sees_whole_match, slots_of, team_by_team
from console.flexmatch.model import Rule
from console.flexmatch.pool import Level, Pool


class OutOfSteps(Exception):
    pass


@dataclass
class Budget:
    """Work is counted, not timed, so that a search gives the same answer on any machine."""

    steps: float

    def spend(self, steps: float = 1) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise OutOfSteps


@dataclass(frozen=True)
class _Plan:
    """When each part of a level's rules can be decided, as teams are completed in slot order."""

    on_sizes: list[Judge]
    after_slot: list[list[Judge]]
    twin: list[bool]  # whether no rule and no size tells a slot from the one before it


class Arranger:
    """A group is a bit mask over `entries`, whose first is the highest bit."""

    def __init__(self, pool: Pool, entries: Sequence[Entry], budget: Budget) -> None:
        self.pool, self.board, self.budget = pool, pool.board, budget
        self.by_bit = {1 << (len(entries) - 1 - place): entry for place, entry in enumerate(entries)}
        self.board.seat()
        self.plans: dict[int, _Plan] = {
            index: pool.board.once(("plan", index), partial(_plan, pool, level))
            for index, level in pool.levels.items()
        }
        self._sizes: dict[tuple[int, int], list[tuple[int, ...]]] = {}
        self._teams: dict[int, tuple[list[Entry], int, list[list[Any]]]] = {}

    def entries(self, group: int) -> list[Entry]:
        return [entry for bit, entry in self.by_bit.items() if bit & group]

    def is_plausible(self, group: int) -> bool:
        """Whether the group passes everything that does not depend on who is in which team."""
        entries = self.entries(group)
        level = self.pool.level_of(entries)
        if not self.team_sizes(level, heads(entries)):
            return False
        self.budget.spend(2)
        self.board.seat([entries])
        return all(judge.holds() for judge in level.judges if judge.whole)

    def arrange(self, group: int) -> Lineup | None:
        if not self.is_plausible(group):
            return None
        entries = self.entries(group)
        level = self.pool.level_of(entries)
        for sizes in self.team_sizes(level, heads(entries)):
            if self._deal(level, sizes, 0, group, 0):
                return self.board.lineup()
        return None

    def team_sizes(self, level: Level, total: int) -> list[tuple[int, ...]]:
        """The lawful sizes of the teams for this many players, the most even first."""
        if (level.index, total) not in self._sizes:
            lawful, plan = [], self.plans[level.index]
            for sizes in self._all_sizes(level, plan, (), total):
                self.board.counts[:] = sizes
                if all(judge.passes() for judge in plan.on_sizes):
                    lawful.append(sizes)
            self._sizes[level.index, total] = sorted(lawful, key=lambda sizes: sum(n * n for n in sizes))
        return self._sizes[level.index, total]

    def _all_sizes(self, level: Level, plan: _Plan, so_far: tuple[int, ...], left: int) -> Iterator[Any]:
        slot = len(so_far)
        if slot == len(level.most):
            yield so_far
            return
        self.budget.spend()
        high = min(level.most[slot], left - sum(level.fewest[slot + 1 :]))
        low = max(level.fewest[slot], left - sum(level.most[slot + 1 :]))
        for size in range(min(high, so_far[-1]) if plan.twin[slot] else high, low - 1, -1):
            yield from self._all_sizes(level, plan, (*so_far, size), left - size)

    def _deal(self, level: Level, sizes: tuple[int, ...], slot: int, left: int, previous: int) -> bool:
        """Completes one team at a time. The rest wait in the next slot, where whole-match rules see them."""
        plan = self.plans[level.index]
        if slot == len(sizes) - 1 or not left:
            self._put(slot, left)
            return all(judge.holds() for judge in level.judges)
        twin = plan.twin[slot] and sizes[slot] == sizes[slot - 1]
        rest_alike = all(
            plan.twin[s] and sizes[s] == sizes[slot] for s in range(slot + 1, len(sizes)) if sizes[s]
        )
        rest_alike = rest_alike and all(sizes[slot : slot + sum(map(bool, sizes[slot:]))])
        for team in self._subsets(left, sizes[slot], with_first=rest_alike):
            self.budget.spend()
            if twin and team > previous:
                continue
            self._put(slot, team)
            self._put(slot + 1, left ^ team)
            if all(judge.passes() for judge in plan.after_slot[slot]) and self._deal(
                level, sizes, slot + 1, left ^ team, team
            ):
                return True
        self._put(slot + 1, 0)
        return False

    def _subsets(self, group: int, size: int, with_first: bool) -> Iterator[int]:
        """The parts of a group that hold exactly `size` players."""
        bits = [bit for bit in self.by_bit if bit & group]
        first = bits.pop(0) if with_first else 0
        parties = [bit for bit in bits if self.by_bit[bit].size > 1]
        singles = [bit for bit in bits if self.by_bit[bit].size == 1]
        for chosen, room in self._parties(parties, first, size - (self.by_bit[first].size if first else 0)):
            for others in combinations(singles, room):
                yield chosen + sum(others)

    def _parties(self, bits: list[int], chosen: int, room: int) -> Iterator[tuple[int, int]]:
        if room >= 0:
            self.budget.spend(0.25)
            for place, bit in enumerate(bits if room > 1 else ()):
                yield from self._parties(bits[place + 1 :], chosen | bit, room - self.by_bit[bit].size)
            yield chosen, room

    def _put(self, slot: int, team: int) -> None:
        """Swaps a slot's lists for ready-made ones. Running aggregates cover the whole group and stay."""
        board = self.board
        if team not in self._teams:
            entries = self.entries(team)
            lists = [[item for e in entries for item in values[e.index]] for _, values in board.columns]
            self._teams[team] = entries, heads(entries), lists
        board.teams[slot], board.counts[slot], lists = self._teams[team]
        for (by_slot, _), ready in zip(board.columns, lists, strict=True):
            by_slot[slot] = ready


def _plan(pool: Pool, level: Level) -> _Plan:
    rule_set = pool.rule_set
    stage = rule_set.stages[level.index]
    on_sizes: list[Judge] = []
    after_slot: list[list[Judge]] = [[] for _ in level.most]
    for rule, judge in zip(rule_set.enforced(stage), level.judges, strict=True):
        paths = [path_of(each) for each in rule.expressions]
        if paths and all(path and path.attribute is None and not path.ids for path in paths):
            on_sizes.append(judge)
        elif paths and not judge.whole:
            for part in _parts(pool, rule):
                local = [each for each in part.expressions if not sees_whole_match(each, rule_set)]
                last = max((slot for each in local for slot in slots_of(each, rule_set)), default=0)
                after_slot[last].append(compile_rule(pool.board, part))
    named = [path for rule in stage.rules for path in map(path_of, rule.expressions) if path and path.teams]
    groups = [group for path in named for group in rule_set.groups(path)]
    marks = [
        (level.fewest[s], level.most[s], [s in group for group in groups]) for s in range(len(level.most))
    ]
    return _Plan(
        on_sizes, after_slot, [slot > 0 and mark == marks[slot - 1] for slot, mark in enumerate(marks)]
    )


def _parts(pool: Pool, rule: Rule) -> Iterator[Rule]:
    """Smaller rules that must all pass for this one to pass."""
    by_team = rule.type != "collection" and rule["referenceValue"] is not None
    for measurement in rule["measurements"]:
        for part in team_by_team(measurement, pool.rule_set) if by_team else [measurement]:
            yield Rule(rule.name, rule.type, {**rule.properties, "measurements": (part,)})
