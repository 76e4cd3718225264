"""The people behind a failed rule. A measurement has only numbers, and an operator needs names."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from console.flexmatch.language.expressions import Path, names_in, path_of
from console.flexmatch.language.model import Rule, RuleSet
from console.flexmatch.language.tickets import Member
from console.flexmatch.language.wording import figure
from console.flexmatch.rules.board import Lineup
from console.words import listing

_MOST_NAMED = 3


class Culprits:
    def __init__(self, rule_set: RuleSet, lineup: Lineup, rule: str) -> None:
        self._rule_set, self._lineup = rule_set, lineup
        self._rules = {each.name: each for each in rule_set.rules}
        self._rule = self._rules[rule]

    def block_list(self) -> str:
        """'Ana has Bo on the avoid list', if the rule allows no such thing; or else empty."""
        rule = self._rule
        if rule.type != "collection" or rule["operation"] != "reference_intersection_count":
            return ""
        paths = self._paths(rule)
        ids, lists = [path for path in paths if path.ids], [path for path in paths if path.attribute]
        if rule["maxCount"] != 0 or len(ids) != 1:
            return ""
        present = {player.id for player in self._players(ids[0])}
        for path in lists:
            for player, value in self._values(path):
                if listed := [name for name in _strings(value) if name in present]:
                    return f"{player.id} has {listing(listed, _MOST_NAMED)} on the {path.attribute} list"
        return ""

    def values(self) -> str:
        """Who holds the values that the rule looks at: 'Ana has 1, Bo has 16'. Empty if it counts heads."""
        return next(filter(None, map(self._values_under, self._parts(self._rule))), "")

    def _parts(self, rule: Rule) -> Iterator[Rule]:
        if rule.type != "compound":
            yield rule
            return
        for name in names_in(rule["statement"]):
            yield from self._parts(self._rules[name])

    def _values_under(self, rule: Rule) -> str:
        if rule.type == "latency":
            quickest = [(p, min(p.latencies.values())) for p in self._players(Path(())) if p.latencies]
            return _holding(sorted(quickest, key=lambda each: -each[1])[:1], " ms at best")
        held = [pair for path in self._paths(rule)[:1] if path.attribute for pair in self._values(path)]
        if not held:
            return ""
        if isinstance(held[0][1], int | float):
            held.sort(key=lambda each: each[1])
            return _holding(held if held[0][1] == held[-1][1] else [held[0], held[-1]])
        if rule.properties.get("operation") == "contains":
            wanted = rule["referenceValue"]
            holders = [(player, wanted) for player, value in held if wanted in _strings(value)]
            return _holding(holders or [(player, f"no {wanted}") for player, _ in held])
        words = [(player, "/".join(_strings(value)) or "none") for player, value in held]
        repeated = [pair for pair in words if [word for _, word in words].count(pair[1]) > 1]
        return _holding(repeated if rule.properties.get("operation") == "!=" and repeated else words)

    def _paths(self, rule: Rule) -> list[Path]:
        if rule.type == "batchDistance":
            return [Path((), rule["batchAttribute"])]
        return [path for each in rule.expressions if (path := path_of(each))]

    def _players(self, path: Path) -> list[Member]:
        return [
            player
            for slot, team in zip(self._rule_set.slots, self._lineup, strict=True)
            if not path.teams or slot.name in path.teams or slot.team.name in path.teams
            for entry in team
            for player in entry.players
        ]

    def _values(self, path: Path) -> list[tuple[Member, Any]]:
        attribute = next(each for each in self._rule_set.attributes if each.name == path.attribute)
        held = ((p, p.attributes.get(attribute.name, attribute.default)) for p in self._players(path))
        return [(player, value) for player, value in held if value is not None]


def _strings(value: Any) -> list[str]:
    return [value] if isinstance(value, str) else list(value)


def _holding(held: Sequence[tuple[Member, Any]], unit: str = "") -> str:
    by_value: dict[Any, list[str]] = defaultdict(list)
    for player, value in held:
        by_value[value if isinstance(value, str) else figure(value)].append(player.id)
    return ", ".join(
        f"{listing(names, _MOST_NAMED)} {'has' if len(names) == 1 else 'have'} {value}{unit}"
        for value, names in list(by_value.items())[:2]
    )
