import random

import pytest

from console.desk.core.action import editing
from console.desk.floor import games, presence, teams
from console.desk.floor.refereeing import Officials
from console.desk.floor.state import read_floor
from console.desk.ladder import levels
from console.desk.league import rulesets
from console.desk.setup import categories as category_setup
from console.errors import Refusal
from console.files.documents.rule_set import templates
from console.flexmatch.editing.json_text import with_value, without
from console.rating.balance import Entrant, balance
from tests.evening import add_battle, arrive, category, duel, ids

NAMES = [f"P{number:02}" for number in range(32)]


def seat(desk, clock, key, size, parties=()):
    for name in NAMES[:size]:
        arrive(desk, name)
        clock.advance(1)
    levels.set_level(desk, ids(desk, *NAMES[:size]), 5)
    for party in parties:
        presence.form_party(desk, ids(desk, *(NAMES[number] for number in party)))
    return add_battle(desk, "Table", key, *NAMES[:size])


def drawn(desk, battle, override=False):
    floor = read_floor(desk)
    lineup = teams.drawn(Officials(desk, floor), floor.battle(battle), override)
    return sorted(sorted(p.name for p in team) for team in lineup.teams), [p.name for p in lineup.left_out]


def revise(desk, key, place, value):
    number = category(desk, key)
    category_setup.publish_rule_set(desk, number, with_value(rulesets.live_text(desk, number), place, value))


@pytest.mark.parametrize(
    ("key", "size", "parties", "sizes"),
    [
        ("1v1", 2, [], [1, 1]),
        ("ffa", 32, [], [1] * 32),
        ("teams", 7, [(0, 6)], [3, 3]),
        ("planetwars", 31, [(0, 1, 2), (3, 4)], [15, 15]),
        ("coop", 4, [range(4)], [4]),
        ("coop", 32, [(0, 1)], [32]),
    ],
)
def test_a_filled_bin_starts_under_the_shipped_rule_sets(desk, clock, key, size, parties, sizes):
    battle = seat(desk, clock, key, size, parties)
    games.start(desk, battle)
    assert sorted(map(len, read_floor(desk).battle(battle).teams)) == sizes


@pytest.mark.parametrize(("key", "sizes"), [("1v1", [1, 1]), ("ffa", [1] * 4), ("teams", [3, 3])])
def test_a_party_plays_itself_only_once_it_asks_to(desk, clock, key, sizes):
    battle = seat(desk, clock, key, sum(sizes), [range(sum(sizes))])
    with pytest.raises(Refusal, match=r"cannot start: .*P00"):
        games.start(desk, battle)
    presence.set_rivals(desk, *ids(desk, "P00"), True)
    games.start(desk, battle)
    assert sorted(map(len, read_floor(desk).battle(battle).teams)) == sizes


def test_a_category_without_equal_teams_starts_three_against_four(desk, clock):
    category_setup.change(desk, category(desk, "teams"), equal_teams=False)
    assert sorted(map(len, drawn(desk, seat(desk, clock, "teams", 7))[0])) == [3, 4]


def test_the_exact_balance_is_kept_where_it_is_lawful(desk, clock):
    battle, dice = seat(desk, clock, "teams", 12), random.Random(1)
    for _ in range(25):
        duel(desk, *dice.sample(NAMES[:12], 2), clock() - 100_000, key="teams")
    ratings = {p.name: p.ratings["teams"] for p in read_floor(desk).attendees.values()}
    best = balance([Entrant(name, rating) for name, rating in ratings.items()])
    sums = sorted(sum(ratings[name] for name in team) for team in drawn(desk, battle)[0])
    assert sums == sorted(sum(entrant.rating for entrant in team) for team in best)


@pytest.mark.parametrize("by_rule", [False, True])
def test_the_latest_arrival_sits_out_when_teams_must_be_equal_and_keeps_their_wait(desk, clock, by_rule):
    category_setup.change(desk, category(desk, "teams"), equal_teams=not by_rule)
    if by_rule:
        revise(desk, "teams", ("rules", 0, "maxDistance"), 0)
    battle = seat(desk, clock, "teams", 7)
    before = read_floor(desk).attendees[ids(desk, "P06")[0]].waiting_since
    assert games.start(desk, battle).label == "Start Table, without P06"
    [spare] = read_floor(desk).pool
    assert (spare.name, spare.waiting_since) == ("P06", before)


def test_a_rule_shapes_the_teams(desk, clock):
    category_setup.publish_rule_set(desk, category(desk, "teams"), templates()["One against many"])
    battle = seat(desk, clock, "teams", 6)
    duel(desk, "P03", "P01", key="teams")
    assert ["P03"] in drawn(desk, battle)[0]


@pytest.mark.parametrize("name", ["SkillRange", "Long" * 60])
def test_a_broken_rule_is_named_with_its_values_and_can_be_overridden(desk, clock, name):
    text = without(templates()["3v3 with a widening skill range"], ("expansions",))
    rule = {"name": name, "type": "batchDistance", "batchAttribute": "skill", "maxDistance": 10}
    text = with_value(with_value(text, ("rules",), [rule]), ("teams", 0, "maxPlayers"), 4)
    category_setup.publish_rule_set(desk, category(desk, "teams"), text)
    battle = seat(desk, clock, "teams", 7)
    arrive(desk, "Rival")
    duel(desk, "P06", "Rival", key="teams")
    with pytest.raises(Refusal, match=f"{name[:30]}.* fails: .* is 42, but must be at most 10") as refused:
        games.start(desk, battle)
    assert len(str(refused.value)) < 140
    assert sorted(map(len, drawn(desk, battle, override=True)[0])) == [3, 4]


def test_a_party_is_split_only_on_the_operators_word(desk, clock):
    battle = seat(desk, clock, "teams", 6, [range(4)])
    with pytest.raises(Refusal, match="party of P00"):
        drawn(desk, battle)
    assert list(map(len, drawn(desk, battle, override=True)[0])) == [3, 3]


def test_a_missing_attribute_is_named(desk, clock):
    revise(desk, "1v1", ("playerAttributes", 1), {"name": "faction", "type": "string"})
    battle = seat(desk, clock, "1v1", 2)
    with pytest.raises(Refusal, match="faction"):
        drawn(desk, battle)
    assert drawn(desk, battle, override=True) == ([["P00"], ["P01"]], [])


def test_teams_that_are_fixed_stay(desk, clock):
    battle = seat(desk, clock, "teams", 6)
    with editing(desk) as edit:
        floor = read_floor(desk)
        players = floor.battle(battle).seated
        presence.place(edit, floor, players[:3], battle, reserved_for="queue", team=0)
        presence.place(edit, floor, players[3:], battle, reserved_for="queue", team=1)
    assert drawn(desk, battle) == ([NAMES[:3], NAMES[3:6]], [])


def test_an_odd_number_does_not_hide_the_rule_that_is_in_the_way(desk, clock):
    revise(desk, "teams", ("rules", 0, "maxDistance"), 0)
    revise(desk, "teams", ("rules", 1), {"name": "Quick", "type": "latency", "maxLatency": 50})
    with pytest.raises(Refusal, match="Quick fails"):
        drawn(desk, seat(desk, clock, "teams", 7))
