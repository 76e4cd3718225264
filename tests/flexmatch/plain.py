"""A slow, plain reading of the language that shares no code with the engine, and random cases for it."""

import itertools
import operator
import re
import statistics
from functools import cache

from console.flexmatch.language.tickets import Member, Ticket
from tests.flexmatch.build import (
    BALANCED,
    EQUAL,
    HEALERS,
    MODE,
    SKILL,
    TAGS,
    band,
    document,
    expand,
    fair,
    rule,
    sides,
    team,
)

COMPARE = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
REDUCE = {
    "min": min,
    "max": max,
    "sum": sum,
    "count": len,
    "avg": lambda numbers: sum(numbers) / len(numbers),
    "median": statistics.median,
    "stddev": statistics.pstdev,
}


class EmptyMean(Exception):
    pass


def slots(written):
    return {
        each["name"] if each["quantity"] == 1 else f"{each['name']}_{number + 1}": each
        for each in written["teams"]
        for number in range(each["quantity"])
    }


def carried(party, name, how):
    own = [player.attributes[name] for player in party.players]
    if isinstance(own[0], tuple):
        join = set.intersection if how == "intersection" else set.union
        return [sorted(join(*map(set, own)))] * len(own)
    return own if isinstance(own[0], str) or how is None else [REDUCE[how](own)] * len(own)


def apply(function, value):
    if function == "flatten":
        return [item for inner in value for item in inner]
    if function == "set_intersection":
        return sorted(set.intersection(*map(set, value))) if value else []
    if value and isinstance(value[0], list):
        return [apply(function, inner) for inner in value]
    present = [item for item in value if item is not None]
    if function == "avg" and not present:
        raise EmptyMean
    return REDUCE[function](present) if present or function in ("sum", "count") else None


def evaluate(text, teams, how):
    if not isinstance(text, str) or "teams[" not in text:
        return text
    if call := re.fullmatch(r"(\w+)\((.*)\)", text):
        return apply(call[1], evaluate(call[2], teams, how))
    name, attribute = re.fullmatch(
        r"teams\[(.*?)\]\.players(?:\.attributes\[(.*)\]|\[playerId\])?", text
    ).groups()
    values = {
        slot: [
            x
            for t in parties
            for x in (carried(t, attribute, how) if attribute else [p.id for p in t.players])
        ]
        for slot, parties in teams.items()
    }
    return list(values.values()) if name == "*" else values[name]


def leaves(value):
    if isinstance(value, list):
        return [leaf for item in value for leaf in leaves(item)]
    return [] if value is None else [value]


def latency_passes(written, parties):
    how = REDUCE[written.get("partyAggregation", "avg")]
    for region in set.intersection(*(set(p.latencies) for t in parties for p in t.players)):
        delays = [how([p.latencies[region] for p in t.players]) for t in parties for _ in t.players]
        middle = REDUCE[written.get("distanceReference", "min")](delays)
        if all(
            d <= written["maxLatency"] and abs(d - middle) <= written.get("maxDistance", 1e9) for d in delays
        ):
            return True
    return False


def collection_passes(written, lists, reference):
    if written["operation"] == "intersection":
        counts = [len(apply("set_intersection", lists))]
    elif written["operation"] == "contains" and written["measurements"][0].startswith("teams[*]"):
        counts = [
            sum(reference in own if isinstance(own, list) else reference == own for own in each)
            for each in lists
        ]
    elif written["operation"] == "contains":
        counts = [sum(reference in each for each in lists)]
    else:
        counts = [len(set(each) & set(reference)) for each in lists]
    return all(written.get("minCount", 0) <= number <= written.get("maxCount", 1e9) for number in counts)


def measurement_passes(written, value, reference):
    if written["type"] == "collection":
        return collection_passes(written, value, reference)
    values = leaves(value)
    if "referenceValue" not in written:
        return len(set(values)) <= 1 if written["operation"] == "=" else len(set(values)) == len(values)
    if reference is None:
        return True
    if written["type"] == "comparison":
        return all(COMPARE[written["operation"]](x, reference) for x in values)
    return all(
        written.get("minDistance", 0) <= abs(x - reference) <= written.get("maxDistance", 1e9) for x in values
    )


def passes(written, teams, rules):
    parties, how = apply("flatten", teams.values()), written.get("partyAggregation", "avg")
    if written["type"] == "compound":
        word, *names = re.findall(r"\w+", written["statement"])
        verdicts = [passes(rules[name], teams, rules) for name in names]
        return {"and": all(verdicts), "or": any(verdicts), "xor": sum(verdicts) == 1, "not": not verdicts[0]}[
            word
        ]
    if written["type"] == "latency":
        return latency_passes(written, parties)
    if written["type"] == "batchDistance":
        values = [x for party in parties for x in carried(party, written["batchAttribute"], how)]
        return (
            max(values) - min(values) <= written["maxDistance"]
            if "maxDistance" in written
            else len(set(values)) == 1
        )
    how = None if written.get("operation") == "!=" and "referenceValue" not in written else how
    try:
        reference = evaluate(written.get("referenceValue"), teams, how)
        return all(
            measurement_passes(written, evaluate(m, teams, how), reference) for m in written["measurements"]
        )
    except EmptyMean:
        return False


def is_lawful(written, teams):
    """`teams` maps each slot to its tickets."""
    newest = written["algorithm"]["expansionAgeSelection"] == "newest"
    age = (min if newest else max)(party.age for parties in teams.values() for party in parties)
    now = {key: {each["name"]: dict(each) for each in written[key]} for key in ("teams", "rules")}
    for expansion in written["expansions"]:
        section, name, key = re.findall(r"\w+", expansion["target"])
        for step in expansion["steps"]:
            if step["waitTimeSeconds"] <= age:
                now[section][name][key] = step["value"]
    for slot, limits in slots({"teams": now["teams"].values()}).items():
        if (
            not limits["minPlayers"]
            <= sum(len(party.players) for party in teams[slot])
            <= limits["maxPlayers"]
        ):
            return False
    rules = now["rules"]
    named = re.findall(r"\w+", " ".join(each.get("statement", "") for each in rules.values()))
    return all(passes(each, teams, rules) for name, each in rules.items() if name not in named)


def best_tickets(written, tickets):
    """By brute force, the ids placed by the best arrangement: the most players, and then the oldest."""
    names = list(slots(written))

    @cache
    def can_play(group):
        return any(
            is_lawful(
                written, {n: [tickets[i] for i, s in zip(group, seats, strict=True) if s == n] for n in names}
            )
            for seats in itertools.product(names, repeat=len(group))
        )

    def groups(left):
        return [each for size in range(len(left) + 1) for each in itertools.combinations(left, size)]

    @cache
    def all_play(left):
        return not left or any(
            can_play((left[0], *others)) and all_play(tuple(i for i in left[1:] if i not in others))
            for others in groups(left[1:])
        )

    options = filter(all_play, groups(range(len(tickets))))
    best = min(options, key=lambda group: (-sum(len(tickets[i].players) for i in group), group))
    return {tickets[i].id for i in best}


def random_rules(random):
    """Values are multiples of 60, so that most means are exact and limits are often met exactly."""
    gap, everyone = random.choice([60, 120, 300]), f"flatten({SKILL})"
    function, operation = random.choice(list(REDUCE)), random.choice(list(COMPARE))
    return [
        fair(gap / 2 + 0.01),
        band(2 * gap),
        rule("distance", f"max(avg({SKILL}))", referenceValue=f"min(avg({SKILL}))", maxDistance=gap),
        rule("distance", f"min(sum({SKILL}))", referenceValue=f"max(sum({SKILL}))", maxDistance=gap),
        rule("batchDistance", batchAttribute="mode"),
        rule("distance", f"max({everyone})", referenceValue=f"min({everyone})", maxDistance=2 * gap),
        rule("distance", f"max(avg({SKILL}))", referenceValue=f"median({everyone})", maxDistance=gap),
        rule("distance", f"max({SKILL})", referenceValue=600, minDistance=gap / 2),
        rule(
            "distance",
            "max(count(teams[*].players))",
            referenceValue="min(count(teams[*].players))",
            maxDistance=1,
        ),
        rule(
            "comparison",
            f"{function}({SKILL})",
            operation=operation,
            referenceValue=random.choice([2, 100.5, 600, 1200]),
        ),
        rule("comparison", everyone, operation=">=", referenceValue=480),
        rule("comparison", MODE, operation=random.choice(["=", "!="])),
        rule("comparison", everyone, operation=random.choice(["=", "!="])),
        rule("comparison", f"flatten({MODE})", operation="!=", referenceValue="raid"),
        rule("collection", f"flatten({TAGS})", operation="intersection", minCount=1),
        rule(
            "collection",
            f"flatten({TAGS})",
            operation="contains",
            referenceValue="healer",
            minCount=1,
            maxCount=2,
        ),
        rule(
            "collection",
            f"flatten({TAGS})",
            operation="reference_intersection_count",
            maxCount=0,
            referenceValue="flatten(teams[*].players[playerId])",
        ),
        rule(
            "collection",
            f"flatten({TAGS})",
            operation="reference_intersection_count",
            minCount=1,
            referenceValue=f"set_intersection(flatten({TAGS}))",
        ),
        rule(
            "collection",
            random.choice([TAGS, MODE]),
            operation="contains",
            referenceValue=random.choice(["healer", "raid"]),
            maxCount=1,
        ),
        rule("latency", maxLatency=120),
        rule("latency", maxLatency=180, maxDistance=60, distanceReference=random.choice(["min", "avg"])),
    ]


def random_document(random):
    teams = random.choice(
        [
            sides(1),
            sides(2),
            sides(1, 3),
            sides(2, 3),
            sides(0, 2),
            [team("red", 1), team("blue", 2, 3)],
            [team("all", 2, 4)],
            [team("pod", 1, 2, 3)],
            [team("pod", 0, 2, 2), team("boss", 1)],
        ]
    )
    choices = random_rules(random) + ([EQUAL, HEALERS] if teams[0]["name"] == "red" else [])
    rules = [each | {"name": f"R{n}"} for n, each in enumerate(random.sample(choices, random.randint(1, 3)))]
    for each in rules:
        each["partyAggregation"] = random.choice(
            ["union", "intersection"] if each["type"] == "collection" else ["avg", "min", "max"]
        )
    if len(rules) > 1 and random.random() < 0.4 and all(each["type"] != "batchDistance" for each in rules):
        statement = random.choice(["and(R0, R1)", "or(R0, R1)", "xor(R0, R1)", "not(R0)"])
        rules.append(rule("compound", name="Logic", statement=statement))
    expansions = [
        expand(f"rules[{each['name']}].{key}", (20, each[key] * 2), (40, each[key] * random.choice([0.5, 3])))
        for each in rules
        for key in ("maxDistance", "maxLatency")
        if key in each and random.random() < 0.4
    ]
    if random.random() < 0.3:
        key, value = random.choice([("minPlayers", 1), ("maxPlayers", 4)])
        expansions.append(expand(f"teams[{teams[0]['name']}].{key}", (30, value)))
    algorithm = {"expansionAgeSelection": random.choice(["newest", "oldest"])}
    return document(
        teams,
        *rules,
        expansions=expansions,
        algorithm=algorithm | (BALANCED if random.random() < 0.1 else {}),
    )


def random_tickets(random, count):
    def member(name):
        tags = [
            tag
            for tag in ("healer", "dune", "mesa", f"p{random.randrange(count)}.0")
            if random.random() < 0.5
        ]
        attributes = {
            "skill": 60 * random.randint(6, 15),
            "mode": random.choice(["duel", "duel", "raid", "siege"]),
            "tags": tuple(tags),
        }
        return Member(
            name,
            attributes,
            {region: 60 * random.randint(1, 4) for region in "abc" if random.random() < 0.85},
        )

    ages = sorted((random.randrange(60) for _ in range(count)), reverse=True)
    return [
        Ticket(
            f"t{n:03}", tuple(member(f"p{n}.{k}") for k in range(random.choice([1, 1, 1, 1, 2, 2, 3]))), age
        )
        for n, age in enumerate(ages)
    ]


def largest_match(written, tickets):
    names, most = list(slots(written)), 0
    for seats in itertools.product([*names, None], repeat=len(tickets)):
        teams = {name: [t for t, seat in zip(tickets, seats, strict=True) if seat == name] for name in names}
        players = sum(len(party.players) for parties in teams.values() for party in parties)
        if players > most and is_lawful(written, teams):
            most = players
    return most
