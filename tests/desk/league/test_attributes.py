import pytest

from console.desk import undo
from console.desk.league import attributes
from console.desk.setup import categories as category_setup
from console.errors import Refusal
from console.files.documents.rule_set import templates
from tests.desk.queueing import TASTES, enqueue, queued, tick
from tests.evening import add_battle, arrive, category, seating


@pytest.fixture
def ana(desk):
    category_setup.publish_rule_set(desk, category(desk, "1v1"), TASTES)
    return arrive(desk, "Ana")[0]


def test_every_type_is_stored_and_none_goes_back_to_the_default(desk, ana):
    assert list(attributes.declared(desk)) == ["mode", "age", "blocked", "taste"]
    values = {"mode": "ctf", "age": "31", "blocked": ["Bo", "Bo"], "taste": {"dune": 80}}
    attributes.change(desk, ana, values, {"eu": 35})
    attributes.change(desk, ana, {"mode": None})
    sheet = attributes.sheet(desk, ana)
    assert (sheet.attributes, sheet.latencies) == (
        {"age": 31, "blocked": ["Bo"], "taste": {"dune": 80}},
        {"eu": 35},
    )
    undo.undo(desk)
    assert attributes.sheet(desk, ana).attributes["mode"] == "ctf"


@pytest.mark.parametrize(
    ("values", "latencies", "complaint"),
    [
        ({"skill": 900}, None, "No live rule set declares"),
        ({"age": "old"}, None, "age: Expected"),
        ({"age": float("nan")}, None, "age: Expected"),
        ({"mode": "x" * 101}, None, "1 to 100 characters"),
        ({"blocked": [str(n) for n in range(101)]}, None, "100 entries"),
        ({"taste": dict.fromkeys("abcdefghijk", 1)}, None, "10 entries"),
        ({}, {"eu": 0.5}, "whole milliseconds"),
        ({}, ["eu"], "expected regions"),
    ],
)
def test_the_limits_of_the_language_hold(desk, ana, values, latencies, complaint):
    with pytest.raises(Refusal, match=complaint):
        attributes.change(desk, ana, values, latencies)


def test_the_queue_goes_by_attributes_and_block_lists(desk, ana):
    add_battle(desk, "Duel", "1v1")
    _, bo, cy = enqueue(desk, "1v1", "Ana", "Bo", "Cy")
    attributes.change(desk, ana, {"mode": "ctf", "blocked": ["Bo"]})
    attributes.change(desk, bo, {"mode": "ctf"})
    tick(desk)
    assert queued(desk) == ["Ana", "Bo", "Cy"]
    attributes.change(desk, cy, {"mode": "ctf"})
    tick(desk)
    assert seating(desk) == {"Duel": ["Ana", "Cy"]}


@pytest.fixture
def with_roles(desk):
    text = next(text for text in templates().values() if "healer" in text)
    category_setup.publish_rule_set(desk, category(desk, "teams"), text)
    return arrive(desk, "Ana", "Bo")


def test_many_are_edited_at_once_and_a_role_takes_the_rule_sets_letter_case(desk, with_roles):
    label = attributes.change_all(desk, with_roles, {"roles": ["Healer", "cook"]}).label
    assert "Letter case differs from the rule set's, whose spelling is taken: 'Healer' as 'healer'" in label
    assert attributes.of_everyone(desk) == {player: {"roles": ["healer", "cook"]} for player in with_roles}


def test_a_player_chooses_only_among_what_the_rules_name(desk, with_roles):
    ana, _ = with_roles
    assert {"healer", "sniper"} <= set(attributes.choices(desk)["roles"].words)
    attributes.choose(desk, ana, "roles", ["sniper"])
    assert attributes.chosen(desk, ana) == {"roles": ("sniper",)}
    with pytest.raises(Refusal, match="'admin' is not on offer"):
        attributes.choose(desk, ana, "roles", ["admin"])
    with pytest.raises(Refusal, match="'skill' is not something that players choose"):
        attributes.choose(desk, ana, "skill", ["9000"])
