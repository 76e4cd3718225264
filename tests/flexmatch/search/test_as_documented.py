"""Where AWS documents more than the greedy search does."""

from random import Random
from statistics import fmean

import pytest

from console.flexmatch.language.tickets import Member, Ticket
from console.flexmatch.search.run import search, traced_search
from tests.flexmatch.build import BALANCED, MODE, TAGS, rule, rule_set, sides, team, ticket

HUNT = rule_set([team("Monsters", 5), team("Hunters", 12, 15, quantity=10)], algorithm=BALANCED)
FIFTY = rule_set(sides(25), algorithm=BALANCED)


@pytest.mark.parametrize("method", ["greedy", "thorough"])
@pytest.mark.parametrize(("measured", "medic"), [(TAGS, {"tags": ("medic",)}), (MODE, {"mode": "medic"})])
def test_contains_counts_the_players_of_each_team(method, measured, medic):
    rules = rule_set(
        sides(2), rule("collection", measured, operation="contains", referenceValue="medic", maxCount=1)
    )
    [match] = search(
        rules, [ticket("m1", **medic), ticket("a"), ticket("m2", **medic), ticket("b")], method
    ).matches
    assert [sum(name.startswith("m") for name in names) for names in match.teams.values()] == [1, 1]
    assert not search(rules, [*(ticket(n, **medic) for n in range(3)), ticket("a")], method).matches


@pytest.mark.parametrize("sizes", [[1] * 140, [1] * 100 + [4, 3, 2] * 4])
def test_a_large_match_has_teams_within_one_player_and_even_in_skill(sizes):
    random = Random(1)
    tickets = [ticket(n, size, skill=random.lognormvariate(6, 0.6)) for n, size in enumerate(sizes)]
    skill = {player.id: player.attributes["skill"] for each in tickets for player in each.players}
    [match] = search(HUNT, tickets).matches
    hunters = [len(names) for name, names in match.teams.items() if name != "Monsters"]
    means = [fmean(skill[name] for name in names) for names in match.teams.values()]
    assert (sum(hunters), max(hunters) - min(hunters)) == (sum(sizes) - 5, 1)
    assert max(means) - min(means) < 0.02 * fmean(means)


@pytest.mark.parametrize("newcomers", [[1] * 50, [2] * 12 + [1] * 2 + [2] * 12])
def test_a_large_match_starts_from_the_oldest_ticket(newcomers):
    tickets = [ticket("old", age=600, skill=1), *(ticket(n, size) for n, size in enumerate(newcomers))]
    outcome, trace = traced_search(FIFTY, tickets)
    assert "old" in outcome.matches[0].tickets
    assert "oldest first" in trace.steps[2].sentence


def test_a_large_match_serves_backfill_first():
    playing = tuple(Member(f"p{n}", {}, {}, "red" if n < 24 else "blue") for n in range(49))
    outcome = search(FIFTY, [*(ticket(n, age=60) for n in range(50)), Ticket("running", playing)])
    [match] = outcome.matches
    assert (match.backfill, match.teams["red"][0], len(outcome.remaining)) == ("running", "0", 49)
