"""Keeps a rule set's teams in step with a category's smallest and largest game."""

import json
from typing import Any

from console.errors import Refusal
from console.flexmatch.document import read_document
from console.flexmatch.model import RuleSet
from console.flexmatch.validation import load


def match_sizes(rule_set: RuleSet) -> tuple[int, int]:
    """The fewest and the most players that the teams take, as written."""
    return rule_set.written.fewest_players, rule_set.written.most_players


def resized(rule_set: RuleSet, fewest: int, most: int) -> RuleSet:
    """With the tightest teams that take `fewest` to `most` players. Only `teams` is rewritten."""
    if not 1 <= fewest <= most:
        raise Refusal(f"No teams can take from {fewest} to {most} players.")
    if match_sizes(rule_set) == (fewest, most):
        return rule_set
    document = read_document(rule_set.text)
    written = document.value["teams"]
    each_alone = all(team.max_players == 1 for team in rule_set.teams) and len(rule_set.slots) > len(written)
    teams = _counted(written, fewest, most) if each_alone else _stretched(rule_set, written, fewest, most)
    start, end = document.spans["teams"]
    listed = json.dumps(teams, indent=2, ensure_ascii=False).replace("\n", "\n  ")
    return load(
        rule_set.text[:start] + listed + rule_set.text[end:], f"With teams for {fewest} to {most} players"
    )


def _counted(written: list[dict[str, Any]], fewest: int, most: int) -> list[dict[str, Any]]:
    """Everyone plays alone, so it is the number of teams that changes."""
    needed = written[0] | {"minPlayers": 1, "quantity": fewest}
    spare = written[1] if written[1:] else {"name": f"{needed['name']}-extra"}
    optional = spare | {"minPlayers": 0, "maxPlayers": 1, "quantity": most - fewest}
    return [needed, optional] if most > fewest else [needed]


def _stretched(
    rule_set: RuleSet, written: list[dict[str, Any]], fewest: int, most: int
) -> list[dict[str, Any]]:
    """Teams of a fixed size keep it, if there are others to take up the change."""
    fixed = [team for team in rule_set.teams if team.min_players == team.max_players]
    if len(fixed) == len(written):
        fixed = [team for team in fixed if team.max_players < max(each.max_players for each in fixed)]
    held = sum(team.max_players * team.quantity for team in fixed)
    if held >= fewest:
        fixed, held = [], 0
    slots = sum(team.quantity for team in rule_set.teams if team not in fixed)
    sizes = {"minPlayers": (fewest - held) // slots, "maxPlayers": -((held - most) // slots)}
    return [raw if team in fixed else raw | sizes for team, raw in zip(rule_set.teams, written, strict=True)]
