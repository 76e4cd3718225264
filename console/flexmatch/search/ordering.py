"""The order in which tickets are tried, and the order in which teams are offered to them."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from console.flexmatch.language.model import SORT_TYPES, Rule
from console.flexmatch.rules.board import AGGREGATES, Entry, Indices, Lineup, MatchBoard
from console.flexmatch.search.pool import CompiledStage, TicketPool
from console.words import listing

# A placement strategy: the slots in the order in which to try them. Ties go to slot order.
Placement = Callable[[MatchBoard, CompiledStage], list[int]]


def fewest_players(board: MatchBoard, _stage: CompiledStage) -> list[int]:
    return sorted(range(len(board.counts)), key=board.counts.__getitem__)


def lowest_total(board: MatchBoard, _stage: CompiledStage) -> list[int]:
    totals = [*map(sum, board.lists((board.rule_set.algorithm.balanced_attribute, None)))]
    return sorted(range(len(totals)), key=totals.__getitem__)


def neediest(board: MatchBoard, stage: CompiledStage) -> list[int]:
    """Teams under their minimum first, and then those with the most free places."""
    counts = board.counts
    return sorted(range(len(counts)), key=lambda s: (counts[s] >= stage.fewest[s], counts[s] - stage.most[s]))


class Approach(NamedTuple):
    """How a greedy pass goes about it."""

    anchors: Indices  # the parties, in the order in which they become anchors
    placement: Placement
    backfill_priority: str
    by_age: bool = False  # whatever order the rule set would ask for
    finish: Callable[[Lineup], Lineup] = list  # what becomes of a match's teams once it is lawful


def as_greedy(pool: TicketPool) -> Approach:
    algorithm = pool.rule_set.algorithm
    placement = lowest_total if algorithm.strategy == "balanced" else fewest_players
    return Approach(_starting_order(pool), placement, algorithm.backfill_priority)


def sort_rules(pool: TicketPool, anchor: Entry) -> list[Rule]:
    if pool.rule_set.algorithm.strategy == "balanced":
        return []
    return [rule for rule in pool.rule_set.stages[anchor.stage].rules if rule.type in SORT_TYPES]


def _starting_order(pool: TicketPool) -> Indices:
    algorithm, order = pool.rule_set.algorithm, list(range(len(pool.parties)))
    if algorithm.balanced_attribute:
        values = pool.board.values((algorithm.balanced_attribute, None))
        order.sort(key=lambda index: -sum(values[index]))
    for name in reversed(algorithm.sort_by):
        order.sort(key=_batch_keys(pool.board, name).__getitem__)
    return np.array(order, dtype=np.intp)


def _batch_keys(board: MatchBoard, name: str) -> list[Any]:
    kind, values = board.rule_set.types[name], board.values(board.key(name, "avg"))
    if kind == "string_number_map":
        return [min(own[0].values(), default=0) for own in values]
    return [0 if kind == "string_list" else own[0] for own in values]


def behind(pool: TicketPool, anchor: Entry, others: Indices) -> Indices:
    """The others, as the sort rules order them behind this anchor."""
    keys = []
    for rule in reversed(sort_rules(pool, anchor)):
        numbers = _sort_numbers(pool.board, rule, anchor)
        key = numbers[others] if rule.type == "absoluteSort" else abs(numbers[others] - numbers[anchor.index])
        keys.append(key if rule["sortDirection"] == "ascending" else -key)  # NaN sorts last either way
    return others[np.lexsort(keys)] if keys else others


def _sort_numbers(board: MatchBoard, rule: Rule, anchor: Entry) -> NDArray[np.float64]:
    name, party = rule["sortAttribute"], rule["partyAggregation"]
    if board.rule_set.types[name] == "number":
        return board.numbers((name, party))
    maps = board.values((name, None))

    def at(key: str | None, own: list[Mapping[str | None, float]]) -> Any:
        found = [each[key] for each in own if key in each]
        return AGGREGATES[party](found) if found else np.nan

    own = maps[anchor.index]
    sign = 1 if rule["mapKey"] == "minValue" else -1
    key = min(
        sorted({key for each in own for key in each}), key=lambda key: sign * at(key, own), default=None
    )
    numbers: NDArray[np.float64] = board.once(
        ("at key", name, party, key), lambda: np.array([at(key, each) for each in maps], dtype=float)
    )
    return numbers


def order_words(pool: TicketPool, anchor: Entry) -> str:
    algorithm = pool.rule_set.algorithm
    if algorithm.balanced_attribute:
        return f"highest {algorithm.balanced_attribute} first"
    if rules := sort_rules(pool, anchor):
        return f"as {listing([rule.name for rule in rules])} would have it"
    return f"by {listing(algorithm.sort_by)}" if algorithm.sort_by else "oldest first"
