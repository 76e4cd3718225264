"""Compiles collection and latency rules."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from console.flexmatch.language.expressions import Path, path_of
from console.flexmatch.language.model import Rule
from console.flexmatch.language.wording import count_bounds, counted
from console.flexmatch.rules.board import AGGREGATES, Indices, MatchBoard, members, party_latencies
from console.flexmatch.rules.compiled_rule import CompiledRule, columns_of, prefilter_by_kind, shared
from console.flexmatch.rules.measures import (
    SCALAR,
    Measure,
    compile_to_depth,
    depth_of,
    innermost,
    sees_whole_match,
    team_by_team,
)
from console.flexmatch.rules.verdicts import Measurement, bounded, lacking

_NO_REGION = 1000  # counts as missing the limit by this many milliseconds


def collection(board: MatchBoard, rule: Rule) -> CompiledRule:
    fewest, most = count_bounds(rule)
    low, high = fewest or 0, math.inf if most is None else most
    parts = [(counted(rule, each), _counts(board, rule, each)) for each in _measurements(board, rule)]

    def passes() -> bool:
        return all(low <= number <= high for _, counts in parts for number in counts())

    def readings() -> Iterator[Measurement]:
        return (bounded(words, number, low, high) for words, counts in parts for number in counts())

    if low and (attribute := _must_be_shared(board, rule)):
        column = board.key(attribute, rule["partyAggregation"])
        _, prefilter = shared(board, ("list", column), lambda: [own[0] for own in board.values(column)])
        return CompiledRule(passes, readings, prefilter, lasting=True)
    return CompiledRule(passes, readings, prefilter_by_kind(board, columns_of(board, rule), passes))


def _measurements(board: MatchBoard, rule: Rule) -> Iterator[Any]:
    """Over several teams that are not flattened, `contains` counts the players of each."""
    for each in rule["measurements"]:
        by_team = rule["operation"] == "contains" and isinstance(each, Path)
        yield from team_by_team(each, board.rule_set) if by_team else [each]


def _must_be_shared(board: MatchBoard, rule: Rule) -> str | None:
    """A list attribute of which all players must have a string in common for the count to be above 0."""
    rule_set, functions, sources = board.rule_set, [], rule["measurements"]
    if rule["operation"] == "reference_intersection_count":
        if not any(sees_whole_match(each, rule_set) and innermost(each) == ("flatten",) for each in sources):
            return None
        functions, sources = ["set_intersection"], [rule["referenceValue"]]
    if rule["operation"] == "contains":
        return None
    for each in sources:
        path = path_of(each)
        if path and rule_set.types.get(path.attribute or "") == "string_list":
            pooling = [] if len(path.teams) == 1 else ["flatten"]
            if sees_whole_match(each, rule_set) and list(innermost(each)) == pooling + functions:
                return path.attribute
    return None


def _collections(board: MatchBoard, expression: Any, party: str) -> Measure:
    depth = depth_of(expression, board.rule_set)
    if depth < 3:
        return compile_to_depth(board, expression, party, 2)
    teams = compile_to_depth(board, expression, party, 3)
    return lambda: [[string for own in team for string in own] for team in teams()]


def _counts(board: MatchBoard, rule: Rule, expression: Any) -> Measure:
    """The numbers that must lie between the rule's bounds."""
    party, reference = rule["partyAggregation"], rule["referenceValue"]
    collections = _collections(board, expression, party)
    if rule["operation"] == "intersection":
        return lambda: [len(SCALAR["set_intersection"](collections()))]
    if rule["operation"] == "contains":
        if depth_of(expression, board.rule_set) == 1:
            return lambda: [list(collections()[0]).count(reference)]
        return lambda: [sum([reference in strings for strings in collections()])]
    refer = compile_to_depth(board, reference, party, 1) if path_of(reference) else lambda: reference

    def overlaps() -> list[int]:
        is_wanted = set(refer()).__contains__
        return [sum(map(is_wanted, strings)) for strings in collections()]

    return overlaps


def latency(board: MatchBoard, rule: Rule) -> CompiledRule:
    party, reach = rule["partyAggregation"], rule["maxDistance"]
    limit = math.inf if rule["maxLatency"] is None else rule["maxLatency"]
    reference = rule["distanceReference"] or "min"
    tables: list[Mapping[str, float]] = board.once(
        ("latencies", party),
        lambda: [e.players[0].latencies if e.size == 1 else party_latencies(e, party) for e in board.entries],
    )
    quick, prefilter = shared(
        board,
        ("regions", party, limit),
        lambda: [
            frozenset([region for region, delay in table.items() if delay <= limit]) for table in tables
        ],
    )

    def delays(region: str) -> list[float]:
        return [tables[entry.index][region] for entry in members(board.teams) for _ in entry.players]

    def gap(region: str) -> float:
        theirs = delays(region)
        middle: float = AGGREGATES[reference](theirs)
        return max(max(theirs) - middle, middle - min(theirs))

    def in_region(region: str) -> list[Measurement]:
        worst = bounded(f"the worst latency in {region}", max(delays(region)), 0, limit)
        if reach is None:
            return [worst]
        words = f"the gap to the {'lowest' if reference == 'min' else 'mean'} latency in {region}"
        return [bounded(words, gap(region), 0, reach), *([worst] if limit < math.inf else [])]

    def readings() -> list[Measurement]:
        entries = members(board.teams)
        if silent := [player.id for entry in entries for player in entry.players if not player.latencies]:
            return [lacking(f"{silent[0]} has no latencies", _NO_REGION * len(silent))]
        regions = sorted(SCALAR["set_intersection"]([tables[entry.index] for entry in entries]))
        if not regions:
            return [lacking("there is no region that every player reports", _NO_REGION)]
        return min(map(in_region, regions), key=lambda found: (sum(r.miss for r in found), found[0].measured))

    if reach is None:
        return CompiledRule(lambda: bool(quick[-1]), readings, prefilter, exact=True, lasting=True)
    widest = reach if reference == "min" else 2 * reach + 1e-6  # the spread past which no mean can help

    def close_enough(candidates: Indices, _slot: int) -> Any:
        hopeful = np.zeros(len(candidates), bool)
        for region in quick[-1]:
            theirs, ours = _delays_in(board, tables, party, region)[candidates], delays(region)
            spread = np.maximum(theirs, max(ours)) - np.minimum(theirs, min(ours))
            hopeful |= (theirs <= limit) & (spread <= widest)
        return hopeful

    return CompiledRule(
        lambda: any(gap(region) <= reach for region in quick[-1]), readings, close_enough, lasting=True
    )


def _delays_in(board: MatchBoard, tables: list[Mapping[str, float]], party: str, region: str) -> Any:
    return board.once(
        ("delays", party, region), lambda: np.array([each.get(region, np.nan) for each in tables])
    )
