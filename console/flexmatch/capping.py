"""A rule set whose matches fit a battle with fewer seats than its teams hold."""

from dataclasses import replace
from functools import lru_cache

from console.errors import Refusal
from console.flexmatch.editing import with_value, without
from console.flexmatch.model import RuleSet, Team
from console.flexmatch.validation import load


@lru_cache(maxsize=64)
def capped(text: str, seats: int | None) -> RuleSet:
    """Only places that a match can do without are given up. If that is not enough, nothing is."""
    rule_set = load(text)
    most = max(stage.most_players for stage in (rule_set.written, *rule_set.stages))
    if seats is None or not rule_set.written.fewest_players <= seats < most:
        return rule_set
    for index, expansion in reversed(list(enumerate(rule_set.expansions))):
        if expansion.target.key == "maxPlayers":
            text = without(text, ("expansions", index))
    teams = list(rule_set.teams)
    while sum(team.max_players * team.quantity for team in teams) > seats:
        teams = _one_smaller(teams)
    for index, team in reversed(list(enumerate(teams))):
        if not team.quantity:
            text = without(text, ("teams", index))
        elif team != rule_set.teams[index]:
            text = with_value(text, ("teams", index, "maxPlayers"), team.max_players)
            text = with_value(text, ("teams", index, "quantity"), team.quantity)
    try:
        return load(text)
    except Refusal:  # a rule or an expansion needs what was taken away
        return rule_set


def _one_smaller(teams: list[Team]) -> list[Team]:
    """The largest team that can shrink does; failing that, the last optional one goes."""
    present = [team for team in teams if team.quantity]
    if roomy := [team for team in present if team.max_players > max(1, team.min_players)]:
        chosen = max(reversed(roomy), key=lambda team: team.max_players)
        smaller = replace(chosen, max_players=chosen.max_players - 1)
    else:
        chosen = [team for team in present if not team.min_players][-1]
        smaller = replace(chosen, quantity=chosen.quantity - 1)
    return [smaller if team is chosen else team for team in teams]
