import itertools
import json
import random

import pytest

from console.errors import Refusal
from console.rating.balance import Entrant, balance
from console.rating.packing import pack
from console.rating.party import party_skill


def crowd(rng, size, parties=0, ratings=range(100, 1500)):
    labels = [*range(parties), *[None] * (2 * parties + 1)]
    return [
        Entrant(f"P{i:03}", rng.choice(ratings), rng.choice(labels), rng.random() < 0.4) for i in range(size)
    ]


def counted(team):
    return [
        member.rating
        if member.party is None
        else party_skill([m.rating for m in team if m.party == member.party])
        for member in team
    ]


def gap(teams, on="sum"):
    def power_mean(ratings):
        return (sum(rating**15 for rating in ratings) / len(ratings)) ** (1 / 15)

    strengths = [(sum if on == "sum" else power_mean)(counted(team)) for team in teams]
    return round(max(strengths) - min(strengths), 6)


def flaws(teams, on):
    stars = sorted(itertools.chain(*teams), key=lambda member: (-member.rating, member.name))[:2]
    newcomers = [sum(member.newcomer for member in team) for team in teams]
    return gap(teams, on), any(set(stars) <= set(team) for team in teams), max(newcomers) - min(newcomers)


def parties_whole(teams):
    labels = [label for team in teams for label in {member.party for member in team} - {None}]
    return len(labels) == len(set(labels))


def every_split(entrants, teams):
    if teams == 1:
        yield [entrants]
        return
    for team in itertools.combinations(entrants, len(entrants) // teams):
        for others in every_split([member for member in entrants if member not in team], teams - 1):
            yield [list(team), *others]


def assert_lawful(teams, entrants):
    assert sorted(member.name for team in teams for member in team) == sorted(e.name for e in entrants)
    assert max(map(len, teams)) - min(map(len, teams)) <= 1
    assert parties_whole(teams)


@pytest.mark.parametrize("on", ["sum", "power_mean"])
@pytest.mark.parametrize("ratings", [range(100, 1500), (500, 600, 700, 800)], ids=["varied", "many ties"])
def test_two_teams_equal_brute_force_with_the_tie_rules(on, ratings):
    rng = random.Random(1)
    for size in [*range(2, 14)] * 3:
        entrants = crowd(rng, size, rng.choice([0, 0, 1, 3]), ratings)
        lawful = [flaws(teams, on) for teams in every_split(entrants, 2) if parties_whole(teams)]
        if lawful:
            teams = balance(entrants, on=on)
            assert_lawful(teams, entrants)
            assert flaws(teams, on) == min(lawful)
        else:
            with pytest.raises(Refusal, match="The party of"):
                balance(entrants, on=on)


def test_thirty_two_players_get_the_one_even_split_that_was_hidden_among_them():
    rng = random.Random(2)
    one, other = ([rng.randrange(10**11, 10**12) for _ in range(16)] for _ in range(2))
    other[0] += sum(one) - sum(other)
    assert gap(balance([Entrant(str(rating), rating) for rating in one + other])) == 0


@pytest.mark.parametrize("seed", range(4))
def test_three_small_teams_equal_brute_force(seed):
    entrants = crowd(random.Random(seed), 9)
    assert gap(balance(entrants, 3)) == min(map(gap, every_split(entrants, 3)))


@pytest.mark.parametrize(("size", "count", "worst"), [(33, 2, 1), (100, 2, 1), (40, 4, 3), (24, 4, 40)])
def test_the_bounded_search_comes_close_to_even(size, count, worst):
    entrants = crowd(random.Random(size), size, parties=size // 4, ratings=range(400, 900))
    teams = balance(entrants, count)
    assert_lawful(teams, entrants)
    assert len(teams) == count
    assert gap(teams) <= worst


@pytest.mark.parametrize(("size", "count"), [(12, 2), (12, 3)])
def test_the_order_of_the_players_does_not_matter(size, count):
    entrants = crowd(random.Random(3), size, ratings=(500, 600))
    assert balance(entrants, count) == balance(entrants[::-1], count)


def test_parties_are_packed_whenever_they_can_be():
    rng = random.Random(4)
    for _ in range(200):
        sizes, room = sorted(rng.choices([2, 2, 3, 4], k=6), reverse=True), rng.choices([5, 6], k=3)

        def fits(places, sizes=sizes, room=room):
            return all(
                sum(s for s, p in zip(sizes, places, strict=True) if p == t) <= room[t] for t in range(3)
            )

        places = pack(sizes, room)
        assert not any(map(fits, itertools.product(range(3), repeat=6))) if places is None else fits(places)


@pytest.mark.parametrize(
    ("parties", "message"),
    [
        ("aaab", "The party 'a' of P0, P1 and P2 is too large for 2 teams of 2."),
        ("aabbcc", "The party 'a' of P0 and P1 does not fit beside the other parties in 2 teams of 3."),
    ],
)
def test_the_party_that_allows_no_split_is_named(parties, message):
    with pytest.raises(Refusal) as refusal:
        balance([Entrant(f"P{index}", 600, party) for index, party in enumerate(parties)])
    assert str(refusal.value) == message


def test_the_command_counts_a_party_at_its_party_skill(juggler, tmp_path):
    players = [("Ana", 600, "red"), ("Bo", "700", "Red "), ("Cy", 650, None), ("Di", 690, None)]
    path = tmp_path / "players.json"
    path.write_text(json.dumps([dict(zip(("name", "elo", "Party"), row, strict=True)) for row in players]))
    answer = juggler("balance", path, "--json").json
    assert (answer["teams"], answer["strengths"]) == ([["Bo", "Ana"], ["Di", "Cy"]], [2 * 673, 1340])
    assert "1346  Bo, Ana" in juggler("balance", path).out


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{}", "must be a list of players"),
        ("[]", "0 players cannot fill 2 teams"),
        ("[3]", "player 1: must be an object"),
        ('[{"name": "A"}]', "player 1, elo: is missing"),
        ('[{"name": "A", "elo": 1, "parti": "red"}]', "Did you mean 'party'?"),
        ('[{"name": "A", "elo": NaN}]', "elo: must be a number"),
        ('[{"name": "A", "elo": 1, "party": []}]', "party: must be text"),
        ('[{"name": "A", "elo": 1, "newcomer": "maybe"}]', "newcomer: must be true or false"),
        ('[{"name": "A", "elo": 1}, {"name": "a ", "elo": 2}]', "player 2: 'A' is listed twice"),
    ],
)
def test_the_command_refuses_a_bad_file(juggler, tmp_path, text, cause):
    path = tmp_path / "players.json"
    path.write_text(text)
    status, out, err = juggler("balance", path)
    assert (status, out) == (1, "")
    assert str(path) in err
    assert cause in err
