"""Says expressions, rules, teams and expansions in plain words."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from console.flexmatch.language.expressions import FunctionCall, Path, Statement, Target
from console.flexmatch.language.model import Attribute, Expansion, Rule, Team
from console.flexmatch.language.tickets import Member
from console.words import count, listing, stopwatch

RELATIONS = {"=": "", "!=": "other than", "<": "below", "<=": "at most", ">": "above", ">=": "at least"}
_ADJECTIVES = {
    "min": "lowest",
    "max": "highest",
    "avg": "mean",
    "median": "median",
    "sum": "total",
    "stddev": "standard deviation of",
}


def figure(value: Any) -> str:
    """Any value of the language, as a sentence shows it."""
    if isinstance(value, int | float):
        return f"{value:,.2f}".rstrip("0").rstrip(".")
    if isinstance(value, str):
        return f"'{value}'"
    if isinstance(value, FunctionCall | Path):
        return phrase(value)
    if isinstance(value, Mapping):
        return listing([f"{key} {figure(number)}" for key, number in value.items()], 6) or "nothing"
    return "not set" if value is None else listing([figure(item) for item in value], 6) or "nothing"


def member_values(member: Member, declared: Sequence[Attribute] | None = None) -> list[tuple[str, str]]:
    """Each attribute and latency with its value in words: those `declared`, or else those that are set."""
    values: Mapping[str, Any] = member.attributes
    if declared is not None:
        values = {each.name: values.get(each.name, each.default) for each in declared}
    delays = [(region, f"{figure(ms)} ms") for region, ms in member.latencies.items()]
    return [*((name, figure(value)) for name, value in values.items()), *delays]


def describe_member(member: Member, declared: Sequence[Attribute] | None = None) -> str:
    return "  ·  ".join(f"{name} {value}" for name, value in member_values(member, declared))


def phrase(expression: Any) -> str:
    """'each team's mean skill', 'the match's highest level'."""
    if isinstance(expression, Path):
        place = f" in {listing(expression.teams)}" if expression.teams else ""
        if expression.attribute is None:
            return f"the players{place}" if not expression.ids else f"the players' ids{place}"
        return f"each player's {expression.attribute}{place}"
    if not isinstance(expression, FunctionCall):
        return figure(expression)
    function, argument = expression.function, expression.argument
    if function == "flatten":
        return phrase(argument)
    owned = _owner(argument)
    if owned is None:
        noun = {"count": "number", "set_intersection": "shared part"}.get(function) or _ADJECTIVES[function]
        inner = phrase(argument)
        if function in ("min", "max") and inner.startswith("each team's "):
            return f"the {noun} team {inner.split(' ', 2)[2]}"
        return f"the {noun.removesuffix(' of')} of {inner}"
    owner, attribute = owned
    if function == "count":
        return _possessed(owner, "size") if attribute is None else f"the count of {attribute} in {owner}"
    if function == "set_intersection":
        return f"the {attribute or 'ids'} that everyone in {owner} shares"
    return _possessed(owner, f"{_ADJECTIVES[function]} {attribute}")


def _possessed(owner: str, thing: str) -> str:
    return f"{owner}'s {thing}" if owner in ("the match", "each team") else f"the {thing} of {owner}"


def _owner(argument: Any) -> tuple[str, str | None] | None:
    """Whose values a function is given, and which, if they come straight from the players."""
    pooled = isinstance(argument, FunctionCall) and argument.function == "flatten"
    path = argument.argument if pooled else argument
    if not isinstance(path, Path):
        return None
    if not path.teams:
        return "the match" if pooled else "each team", path.attribute
    each = "each of " if len(path.teams) > 1 and not pooled else ""
    return each + listing(path.teams), path.attribute


def capitalised(text: str) -> str:
    """Only the engine's own words are changed, never a name."""
    return text[0].upper() + text[1:] if text.startswith(("the ", "each ")) else text


def _between(low: float | None, high: float | None) -> str:
    if low is None or high is None:
        return f"at most {figure(high)}" if low is None else f"at least {figure(low)}"
    return f"exactly {figure(low)}" if low == high else f"from {figure(low)} to {figure(high)}"


def _measured(rule: Rule) -> str:
    return listing([phrase(each) for each in rule["measurements"]])


def _distance(rule: Rule) -> str:
    gap = _between(rule["minDistance"], rule["maxDistance"])
    return f"the gap between {_measured(rule)} and {phrase(rule['referenceValue'])} must be {gap}"


def _comparison(rule: Rule) -> str:
    if rule["referenceValue"] is None:
        return f"{_measured(rule)} must be {'the same' if rule['operation'] == '=' else 'different'}"
    relation = RELATIONS[rule["operation"]] or "equal to"
    return f"{_measured(rule)} must be {relation} {phrase(rule['referenceValue'])}"


def counted(rule: Rule, expression: Any) -> str:
    """What a collection rule counts in one of its measurements."""
    reference, owned = phrase(rule["referenceValue"]), _owner(expression)
    owner, attribute = owned or (None, None)
    if rule["operation"] == "reference_intersection_count":
        return f"the overlap of {phrase(expression)} with {reference}"
    if rule["operation"] == "intersection":
        shared = (
            f"{attribute} that everyone in {owner} shares" if owned else f"strings in {phrase(expression)}"
        )
        return f"the number of {shared}"
    if owner is None:
        return f"the count of {reference} in {phrase(expression)}"
    return f"the number of players in {owner} with {reference} as {attribute or 'id'}"


def count_bounds(rule: Rule) -> tuple[int | None, int | None]:
    low, high = rule["minCount"], rule["maxCount"]
    if low is None and high is None:
        return (0 if rule["operation"] == "reference_intersection_count" else 1), None
    return low, high


def _collection(rule: Rule) -> str:
    subjects = listing([counted(rule, each) for each in rule["measurements"]])
    return f"{subjects} must be {_between(*count_bounds(rule))}"


def _latency(rule: Rule) -> str:
    limits = [] if rule["maxLatency"] is None else [f"at most {figure(rule['maxLatency'])} ms"]
    if rule["maxDistance"] is not None:
        reference = _ADJECTIVES[rule["distanceReference"] or "min"]
        limits.append(f"within {figure(rule['maxDistance'])} ms of the {reference}")
    return f"the players must share a region where every latency is {listing(limits)}"


def _batch_distance(rule: Rule) -> str:
    if rule["attributeType"] == "string":
        return f"the players must all have the same {rule['batchAttribute']}"
    if rule["maxDistance"] is None:
        return f"the players may differ in {rule['batchAttribute']} by any amount"
    return (
        f"the highest and lowest {rule['batchAttribute']} may differ by at most {figure(rule['maxDistance'])}"
    )


def statement_words(statement: Statement, nested: bool = False) -> str:
    if isinstance(statement, str):
        return statement
    parts = [statement_words(argument, nested=True) for argument in statement.arguments]
    if statement.word == "not":
        return f"not {parts[0]}"
    if statement.word == "xor":
        text = f"either {' or '.join(parts)} but not both"
    else:
        text = f" {statement.word} ".join(parts)
    return f"({text})" if nested else text


def _sort(rule: Rule) -> str:
    ascending, attribute = rule["sortDirection"] == "ascending", rule["sortAttribute"]
    if rule["mapKey"]:
        attribute += f" (at the anchor's {'lowest' if rule['mapKey'] == 'minValue' else 'highest'} key)"
    if rule.type == "absoluteSort":
        return f"the tickets with the {'lowest' if ascending else 'highest'} {attribute} are tried first"
    end = "nearest to" if ascending else "furthest from"
    return f"the tickets {end} the anchor in {attribute} are tried first"


_RULES: dict[str, Callable[[Rule], str]] = {
    "distance": _distance,
    "comparison": _comparison,
    "collection": _collection,
    "latency": _latency,
    "batchDistance": _batch_distance,
    "compound": lambda rule: f"the match must pass {statement_words(rule['statement'])}",
    "absoluteSort": _sort,
    "distanceSort": _sort,
}
_PARTIES = {
    "min": " A party counts at its lowest value.",
    "max": " A party counts at its highest value.",
    "intersection": " A party counts with what all of its members share.",
}


def describe_rule(rule: Rule) -> str:
    party = _PARTIES.get(rule.properties.get("partyAggregation", ""), "")
    return f"{capitalised(_RULES[rule.type](rule))}.{party}"


def describe_team(team: Team) -> str:
    size = count(team.max_players, "player")
    if team.min_players < team.max_players:
        size = f"{team.min_players} to {size}" if team.min_players else f"up to {size}"
    if team.quantity == 1:
        return f"One team, {team.name}, of {size}."
    return f"{team.quantity} teams, {team.slot_names[0]} to {team.slot_names[-1]}, each of {size}."


def target_words(target: Target) -> str:
    return f"{target.key} of {listing(target.names)}"


def describe_expansion(expansion: Expansion) -> str:
    steps = [f"{figure(value)} after {stopwatch(wait)}" for wait, value in expansion.steps]
    return f"The {target_words(expansion.target)} becomes {listing(steps, 8)}."
