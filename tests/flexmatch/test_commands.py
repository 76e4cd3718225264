import json

import pytest

from tests.flexmatch.build import band, document, sides


def player(name, **more):
    return {"PlayerId": name, **more}


def having(**attributes):
    return [{"Players": [player("a", PlayerAttributes=attributes)]}]


@pytest.fixture
def files(tmp_path):
    def write(tickets, rules=None):
        (tmp_path / "rules.json").write_text(json.dumps(rules or document(sides(1), band(50)), indent=1))
        (tmp_path / "tickets.json").write_text(json.dumps(tickets))
        return tmp_path / "rules.json", tmp_path / "tickets.json"

    return write


def test_check(juggler, files):
    assert juggler("check", files([])[0], "--json").json == {"faults": [], "warnings": []}
    ran = juggler("check", files([], document(sides(3, 2)))[0], "--json")
    assert ran.status == 1
    assert [fault["path"] for fault in json.loads(ran.out)["faults"]] == [
        "teams[0].minPlayers",
        "teams[1].minPlayers",
    ]
    assert "rules.json, line" in ran.err


def test_match(juggler, files):
    odd = player("c", PlayerAttributes={"skill": {"N": "900"}, "undeclared": {"S": "x"}})
    paths = files([{"Players": [each]} for each in (odd, player("a"), player("b"))])
    data = juggler("match", *paths, "--json").json
    assert (data["matches"][0]["teams"], data["remaining"]) == ({"red": ["a"], "blue": ["b"]}, ["ticket-1"])
    assert data["matches"][0]["metrics"] == [{"ruleName": "Band", "passedCount": 3, "failedCount": 0}]
    assert "needs 1 more player" in juggler("match", *paths, "--search", "greedy").out


def test_an_empty_queue(juggler, files):
    assert juggler("match", *files([])).out == "0 matches; 0 tickets left.\n"


@pytest.mark.parametrize(
    ("tickets", "cause"),
    [
        ({}, "list of tickets"),
        ([5], "ticket 1: A ticket must be an object"),
        ([{"Players": []}], "one or more"),
        ([{"TicketId": "a b", "Players": [player("a")]}], "TicketId"),
        ([{"TicketId": "t", "Players": [player(name)]} for name in "ab"], "used twice"),
        ([{"Players": [player("a")]}] * 2, "already in ticket"),
        ([{"AgeSeconds": float("nan"), "Players": [player("a")]}], "AgeSeconds"),
        ([{"Players": [player(str(n)) for n in range(11)]}], "at most 10"),
        ([{"Players": [player("a", LatencyInMs={"eu": 0})]}], "LatencyInMs.eu"),
        ([{"Players": [player("a", Team="rde")]}], "Did you mean 'red'"),
        (having(skill={"S": "high"}), "Players[0]: PlayerAttributes.skill: It is declared as a number"),
        (having(skill=5), "tags"),
        (having(skill={"N": float("inf")}), "a number"),
        (having(mode={"S": ""}), "1 to 100"),
    ],
)
def test_bad_tickets_are_refused(juggler, files, tickets, cause):
    ran = juggler("match", *files(tickets), "--json")
    assert (ran.status, ran.out) == (1, "")
    assert "tickets.json" in ran.err
    assert cause in ran.err


def test_match_repeats_the_rule_sets_warnings(juggler, files):
    ran = juggler("match", *files([], document(sides(1), band(50)) | {"expansion": []}), "--json")
    assert ran.json["matches"] == []
    assert "Did you mean 'expansions'?" in ran.err
