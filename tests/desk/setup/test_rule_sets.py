import json

import pytest

from console.desk import undo
from console.desk.core.action import editing
from console.desk.database import open_desk
from console.desk.floor import presence
from console.desk.floor import tickets as floor_tickets
from console.desk.floor.state import read_floor
from console.desk.ladder import levels
from console.desk.league import categories, rulesets
from console.desk.setup import categories as category_setup
from console.errors import Refusal
from console.files.documents.rule_set import templates
from console.flexmatch.editing.json_text import with_value
from console.flexmatch.editing.resize import match_sizes
from console.lobby import BUILT_IN, Shape
from console.rating.party import party_skill
from console.store.models.league import PlayerRow
from tests.evening import add_battle, arrive, category, duel

THREE_A_SIDE = templates()["3v3 with a widening skill range"]


def limits(desk, number):
    info = categories.get(desk, number)
    return info.shape, info.min_players, info.max_players


def test_publishing_moves_the_limits_and_one_undo_takes_both_back(desk):
    teams = category(desk, "teams")
    standard = rulesets.live_text(desk, teams)
    category_setup.publish_rule_set(desk, teams, THREE_A_SIDE)
    assert limits(desk, teams) == (Shape.TWO_TEAMS, 6, 6)
    assert [version.text for version in rulesets.versions(desk, teams)] == [standard, THREE_A_SIDE]
    undo.undo(desk)
    assert limits(desk, teams) == (Shape.TWO_TEAMS, 6, 32)
    assert rulesets.live_text(desk, teams) == standard


def test_limits_stay_when_the_teams_do(desk):
    teams = category(desk, "teams")
    category_setup.change(desk, teams, min_players=7, max_players=9)
    category_setup.publish_rule_set(
        desk, teams, with_value(rulesets.live_text(desk, teams), ("rules", 0, "maxDistance"), 0)
    )
    assert limits(desk, teams)[1:] == (7, 9)
    assert rulesets.versions(desk, teams)[-1].note == "Changed EvenSizes"


def test_the_shape_follows_the_number_of_teams(desk):
    category_setup.publish_rule_set(desk, category(desk, "coop"), THREE_A_SIDE)
    assert limits(desk, category(desk, "coop")) == (Shape.TWO_TEAMS, 6, 6)


@pytest.mark.parametrize("saved", [False, True])
@pytest.mark.parametrize("key", ["1v1", "ffa", "teams", "coop"])
def test_teams_fit_after_any_change_of_the_category(desk, key, saved):
    number = category(desk, key)
    if saved:
        category_setup.publish_rule_set(desk, number, "// ours\n" + rulesets.live_text(desk, number))
    for shape in (categories.get(desk, number).shape, *Shape):
        for fewest, most in [(2, 2), (3, 7), (5, 5), (2, 41), (8, 199), (4, 8)]:
            category_setup.change(desk, number, shape=shape, min_players=fewest, max_players=most)
            live = rulesets.live(desk, number)
            low, high = match_sizes(live)
            assert low <= fewest <= most <= high
            assert len(live.slots) == {Shape.COOP: 1, Shape.TWO_TEAMS: 2, Shape.FREE_FOR_ALL: most}[shape]
    assert live.text.startswith("// ours") == saved


def test_changing_the_limits_and_the_teams_is_one_undo(desk):
    teams = category(desk, "teams")
    category_setup.publish_rule_set(desk, teams, THREE_A_SIDE)
    category_setup.change(desk, teams, max_players=10)
    assert [team.max_players for team in rulesets.live(desk, teams).teams] == [5, 5]
    undo.undo(desk)
    assert rulesets.live_text(desk, teams) == THREE_A_SIDE
    assert limits(desk, teams)[1:] == (6, 6)


def test_what_cannot_go_live_changes_nothing(desk):
    duels = category(desk, "1v1")
    add_battle(desk, "Sofa", "1v1", seats=2)
    with pytest.raises(Refusal, match="Sofa has only 2 seats"):
        category_setup.publish_rule_set(desk, duels, THREE_A_SIDE)
    with pytest.raises(Refusal, match=r"line \d+, teams\[0\].maxPlayers"):
        category_setup.publish_rule_set(
            desk, duels, with_value(THREE_A_SIDE, ("teams", 0, "maxPlayers"), "many")
        )
    assert len(rulesets.versions(desk, duels)) == 1


def test_restoring_adds_a_version(desk):
    teams = category(desk, "teams")
    standard = rulesets.live_text(desk, teams)
    category_setup.publish_rule_set(desk, teams, THREE_A_SIDE)
    category_setup.restore_rule_set(desk, teams, 1)
    assert [version.text for version in rulesets.versions(desk, teams)] == [standard, THREE_A_SIDE, standard]
    assert limits(desk, teams)[1:] == (6, 32)


def test_a_faulty_draft_outlasts_a_restart_outside_the_log(desk):
    teams = category(desk, "teams")
    rulesets.keep_draft(desk, teams, '{"teams": [')
    again = open_desk(desk.store.path)
    assert rulesets.draft(again, teams) == '{"teams": ['
    assert rulesets.live(again, teams).name == "Teams"
    assert undo.activity(again) == []
    again.close()


def test_a_published_draft_is_spent_until_that_is_undone(desk):
    teams = category(desk, "teams")
    rulesets.keep_draft(desk, teams, THREE_A_SIDE)
    category_setup.publish_rule_set(desk, teams, THREE_A_SIDE)
    category_setup.change(desk, teams, max_players=8)
    assert rulesets.draft(desk, teams) is None
    undo.undo(desk)
    undo.undo(desk)
    assert rulesets.draft(desk, teams) == THREE_A_SIDE


def test_a_removed_category_takes_its_rule_sets_along_and_undo_brings_them_back(desk):
    teams = category(desk, "teams")
    category_setup.publish_rule_set(desk, teams, THREE_A_SIDE)
    rulesets.keep_draft(desk, teams, "{")
    change = category_setup.remove(desk, teams)
    assert {"rule_set", "rule_set_draft"} <= {delta.table for delta in change.patch}
    undo.undo(desk)
    assert (rulesets.live_text(desk, teams), rulesets.draft(desk, teams)) == (THREE_A_SIDE, "{")


def test_a_ticket_carries_what_the_database_knows(desk):
    ana, bo = arrive(desk, "Ana", "Bo")
    duel(desk, "Ana", "Bo")
    presence.form_party(desk, [ana, bo])
    levels.set_level(desk, [ana], 7)
    with editing(desk) as edit:
        own = {"skill": 1, "maps": ["dune"], "mode": 3, "undeclared": 1}
        edit.update(PlayerRow, ana, attributes=own, latencies={"north": 20})
    types = dict.fromkeys(BUILT_IN, "number") | {"maps": "string_list", "mode": "string"}
    written = json.loads(THREE_A_SIDE) | {
        "playerAttributes": [{"name": n, "type": t} for n, t in types.items()]
    }
    floor, duels = read_floor(desk), categories.find(desk, "1v1")
    category_setup.publish_rule_set(desk, duels.id, json.dumps(written))
    party = [floor.attendees[ana], floor.attendees[bo]]
    waiting = [floor_tickets.Waiting("t", party, 30)]
    [ticket] = floor_tickets.make(desk, floor, duels, rulesets.live(desk, duels.id), waiting)
    first, skill = ticket.players[0], party_skill([player.ratings["1v1"] for player in party])
    assert first.attributes.pop("sigma") < 8.333
    assert first.attributes == {"skill": skill, "level": 7, "maps": ("dune",)}
    assert (first.id, first.latencies, ticket.age) == ("Ana", {"north": 20}, 30)
    assert ticket.players[1].attributes["skill"] == skill
