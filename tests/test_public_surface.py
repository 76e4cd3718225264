"""What other programs may rely on. Add to these lists freely; never remove or rename."""

import json
import re

import pytest

from console.paths import resource
from console.web.app import ENDPOINTS
from console.web.routes import openapi

FLAGS = {
    "": "--db --demo --version",
    "juggle": "--json --strategy classic best --trace --why --save",
    "replay": "--json --db --event --set",
    "balance": "--json --teams --on sum power_mean",
    "check": "--json",
    "match": "--json --search greedy thorough",
    "evaluate": "--json --model classic adaptive --category --dates dmy mdy --skip-bad-rows",
    "simulate": "--json --players --seed --strategy none classic best all "
    "--evenings --hours --stations --set",
    "record": "--json --db --category --draw --forfeit --walkover --at --score --note",
    "players": "--json --db",
    "leaderboard": "--json --db --category --board skill raw scaled --all --season",
    "import": "--json --db --category --dates dmy mdy --sheet --columns --dry-run --strict",
    "export": "--json --db --what results roster board history --category --board --season",
    "restore": "--json --db",
    "serve": "--json --db --host --port --name --manual --status --approve --refuse --confirm --dismiss "
    "--ready-check --start --make-key --revoke-key --new-code --second-folder --new-projector-link "
    "--webhook --discord --discord-channel --discord-staff",
}
# In the order in which they are run. A key in a nested object, or a list of objects, follows a dot.
ANSWERS = {
    "record --db DB Ana Bo": "id category played_at teams ranks forfeit walkover score note ratings",
    "players --db DB": "name level preferences",
    "leaderboard --db DB": "name rating mu sigma wins losses draws level provisional hidden",
    "export --db DB SHEET": "file what count",
    "import --db DB SHEET": "players matches walkovers unplayed duplicates kind new_players skipped",
    "replay --db DB": "passes changed",
    "restore --db DB": "restored kept access_was_reset",
    "serve --db DB --make-key Bot": "key",
    "evaluate SHEET": "log_loss accuracy pairs seconds",
    "juggle LOBBY --trace": "bins moves.player moves.from moves.to moves.reason "
    "unseated seconds steps.sentence steps.number",
    "balance ENTRANTS": "teams seconds",
    "check LOBBY": "faults.path faults.line faults.message warnings.path warnings.line warnings.message",
    "match RULESET TICKETS": "matches.teams matches.tickets matches.region matches.metrics remaining "
    "ticket_metrics seconds",
    "simulate --players 8 --strategy none": "games mean_wait_minutes p95_wait_minutes mean_liking",
}
# Each route's fields, of which a ! marks those that are required.
ROUTES = {
    "GET /floor": "",
    "GET /board": "category board limit around search",
    "GET /events": "",
    "GET /moves": "after",
    "GET /me": "",
    "GET /receipt": "key",
    "POST /sign-out": "",
    "GET /players/{player}/rivals": "category",
    "POST /join": "name!",
    "POST /presence": "names! state",
    "POST /results": "teams! category ranks played_at score note",
    "POST /battles/{battle}/start": "",
    "POST /battles/{battle}/result": "winner ranks game",
    "POST /players/{player}/state": "state!",
    "POST /players/{player}/preferences": "preferences!",
    "POST /players/{player}/seat": "battle",
    "POST /players/{player}/ready": "accept",
    "POST /players/{player}/queue": "category",
    "POST /players/{player}/match": "accept",
    "POST /players/{player}/report": "ranks! game",
    "POST /players/{player}/dispute": "game",
    "POST /players/{player}/concede": "game",
    "POST /players/{player}/party/invite": "guest!",
    "POST /players/{player}/party/answer": "other! accept",
    "POST /players/{player}/party/rivals": "rivals",
    "POST /players/{player}/party/leave": "",
    "POST /players/{player}/challenges": "opponent! category",
    "POST /players/{player}/challenges/{challenge}": "answer! forfeit",
}
OPERATION_IDS = {
    "POST /join": "join",
    "GET /me": "read_me",
    "GET /floor": "read_floor",
    "GET /moves": "read_moves",
    "GET /board": "read_board",
    "GET /players/{player}/rivals": "read_rivals",
    "GET /events": "follow_events",
    "POST /players/{player}/state": "set_state",
    "POST /players/{player}/preferences": "set_preferences",
    "POST /players/{player}/seat": "take_seat",
    "POST /players/{player}/ready": "answer_ready_check",
    "POST /players/{player}/queue": "set_queue",
    "POST /players/{player}/match": "answer_match",
    "POST /players/{player}/report": "report_result",
    "POST /players/{player}/dispute": "dispute_report",
    "POST /players/{player}/concede": "concede",
    "POST /players/{player}/party/invite": "invite_to_party",
    "POST /players/{player}/party/answer": "answer_invitation",
    "POST /players/{player}/party/rivals": "set_rivals",
    "POST /players/{player}/party/leave": "leave_party",
    "POST /players/{player}/challenges": "issue_challenge",
    "POST /players/{player}/challenges/{challenge}": "answer_challenge",
    "POST /presence": "report_presence",
    "POST /battles/{battle}/start": "start_battle",
    "POST /battles/{battle}/result": "finish_battle",
    "POST /results": "record_result",
}


def keys(value):
    if isinstance(value, list):
        return {key for item in value for key in keys(item)}
    if not isinstance(value, dict):
        return set()
    return {*value, *(f"{name}.{key}" for name, item in value.items() for key in keys(item))}


@pytest.mark.parametrize("command", FLAGS)
def test_flags_and_their_choices_stay(juggler, command):
    usage = juggler(*command.split(), "--help").out.partition("\n\n")[0]
    assert set(FLAGS[command].split()) <= set(re.findall(r"[\w-]+", usage))


def test_a_flag_is_not_taken_by_its_first_letters_which_a_later_flag_might_share(juggler):
    assert juggler("simulate", "--play", "8").status == 2


def test_the_keys_of_each_answer_stay(juggler, tmp_path):
    files = {name: tmp_path / f"{name}.json" for name in ("ENTRANTS", "TICKETS")}
    files["ENTRANTS"].write_text(json.dumps([{"name": name, "elo": 600} for name in "AB"]))
    files["TICKETS"].write_text(json.dumps([{"Players": [{"PlayerId": name}]} for name in "AB"]))
    files |= {"DB": tmp_path / "a.juggler", "SHEET": tmp_path / "results.csv"}
    files |= {"LOBBY": resource("examples", "six-players.json"), "RULESET": resource("rulesets", "1v1.json")}
    for line, wanted in ANSWERS.items():
        ran = juggler(*(files.get(word, word) for word in line.split()), "--json")
        assert ran.status == (1 if line.startswith("check") else 0), ran.err
        assert set(wanted.split()) <= keys(json.loads(ran.out)), line


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_keeps_its_fields_and_requires_no_more(route):
    method, path = route.split()
    operation = openapi.describe(ENDPOINTS)["paths"][f"/api{path}"][method.lower()]
    if method == "GET":
        body = {"properties": [each["name"] for each in operation["parameters"]], "required": []}
    else:
        body = operation["requestBody"]["content"]["application/json"]["schema"]
    assert set(re.findall(r"\w+", ROUTES[route])) <= set(body["properties"])
    assert set(body["required"]) <= set(re.findall(r"(\w+)!", ROUTES[route]))


def test_a_route_keeps_its_operation_id_and_shares_it_with_no_other():
    found = {
        f"{method.upper()} {path.removeprefix('/api')}": operation["operationId"]
        for path, operations in openapi.describe(ENDPOINTS)["paths"].items()
        for method, operation in operations.items()
    }
    assert OPERATION_IDS.items() <= found.items()
    assert len(set(found.values())) == len(found)
