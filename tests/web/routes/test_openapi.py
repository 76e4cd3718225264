"""A real server's replies are what its OpenAPI document says, as judged by the jsonschema library."""

import json
import re

from jsonschema import Draft202012Validator

from console.desk.core import stored_settings
from console.desk.floor import games, presence
from console.desk.floor.state import read_floor
from console.desk.ladder import tiers
from console.desk.lan import ready_check
from console.desk.league import bans
from console.desk.setup import categories as category_setup
from console.desk.tournaments import calling, hosting, matches
from console.files.documents.rule_set import templates
from console.flexmatch.queue import QueueSettings
from console.rating.tiers import USUAL
from console.tournament.model import Format, Plan
from tests.desk import queueing
from tests.desk.cups import Cup
from tests.evening import add_battle, category, propose
from tests.web.client import Client


def closed(schema):
    """The document leaves room for later fields. Here, a field that it does not name is a fault."""
    if isinstance(schema, list):
        return [closed(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    strict = {"additionalProperties": False} if "properties" in schema else {}
    return strict | {key: closed(value) for key, value in schema.items()}


class Referee:
    def __init__(self, document):
        self.document = closed(document)
        self.succeeded, self.statuses, self.fields_sent = set(), set(), set()

    def judge(self, method, path, answer):
        [operation] = [
            operations[method.lower()]
            for template, operations in self.document["paths"].items()
            if re.fullmatch(re.sub(r"{\w+}", r"\\d+", template), path.partition("?")[0])
        ]
        response = self.resolved(operation["responses"][str(answer.status)])
        schema = response["content"][answer.headers.get_content_type()]["schema"]
        reply = json.loads(answer.body)
        Draft202012Validator(schema | {"components": self.document["components"]}).validate(reply)
        self.fields_sent.update(self.fields(schema, reply))
        self.statuses.add(answer.status)
        if answer.status == 200:
            self.succeeded.add(operation["operationId"])

    def resolved(self, part):
        if "$ref" not in part:
            return part
        *_, kind, name = part["$ref"].split("/")
        return self.document["components"][kind][name]

    def fields(self, schema, value, place=""):
        """The places of the fields that the value fills."""
        if "$ref" in schema:
            yield from self.fields(self.resolved(schema), value, schema["$ref"].rpartition("/")[2])
        for option in schema.get("anyOf", ()):
            yield from self.fields(option, value, place)
        for item in value if "items" in schema and value else ():
            yield from self.fields(schema["items"], item, place)
        for name in value if "properties" in schema and value else ():
            if value[name] not in (None, [], {}):
                yield f"{place}.{name}"
                yield from self.fields(schema["properties"][name], value[name], f"{place}.{name}")


def declared_fields(schema, place):
    for inner in schema.get("anyOf", [schema["items"]] if "items" in schema else []):
        yield from declared_fields(inner, place)
    for name, inner in schema.get("properties", {}).items():
        yield f"{place}.{name}"
        yield from declared_fields(inner, f"{place}.{name}")


def a_tournament(desk, ana, bo, cy):
    plan = Plan(Format.ROUND_ROBIN, best_of=3, advance=2, groups=2)
    cup = Cup(desk, ["Bo", "Cy", "Di"], plan, at_once=False, open_entry=True, starts_at=desk.clock() + 60)
    path = f"tournaments/{cup.id}"

    def look():
        for phone in (ana, bo, cy):
            phone.get("/me")
        for part in ("tournaments", path, f"{path}/bracket?section=Bracket"):
            ana.get(f"/{part}")

    for battle in read_floor(desk).battles.values():
        if battle.running:
            games.stop(desk, battle.id)
    ana.act(f"{path}/enter")
    hosting.begin(desk, cup.id)
    look()
    calling.tick(desk)
    look()
    assert ana.act(f"{path}/withdraw", forfeit=False).status == 409
    ana.act(f"{path}/withdraw")
    while ready := [match for match in cup.shown.matches.values() if match.stage in ("ready", "called")]:
        matches.decide(desk, cup.id, ready[0].id, cup.ranks(*(side.label for side in ready[0].sides)), "2–1")
    look()


def an_evening(desk, guest, bot):
    ana, bo, cy = phones = [guest.join(name) for name in ("Ana", "Bo", "Cy")]

    def look():
        for phone in phones:
            phone.get("/me")
        bot.get("/floor")
        bot.get("/moves")

    duel, melee = add_battle(desk, "Duel", "1v1"), add_battle(desk, "Melee", "ffa")
    ana.act("preferences", preferences={"1v1": "best"})
    for phone in (ana, bo):
        phone.act("seat", battle=melee)
    propose(desk)
    look()
    ana.act("party/invite", guest=bo.player)
    look()
    bo.act("party/answer", other=ana.player)
    look()
    bo.act("party/rivals", rivals=True)
    bo.act("party/leave")

    for phone in (ana, bo):
        phone.act("seat", battle=duel)
    stored_settings.change(desk, ready_check.ReadySettings, {"enabled": True})
    ready_check.begin(desk, duel)
    cy.act("state", state="away")
    ana.act("ready")
    look()
    bot.post(f"/battles/{duel}/start")
    bot.post("/presence", names=["Cy"])
    cy.act("seat", battle=duel)
    ana.act("report", ranks=[1, 2])
    bo.act("dispute")
    look()
    bot.post(f"/battles/{duel}/result", winner="Ana")
    presence.move(desk, [phone.player for phone in phones], None)

    bot.post("/results", teams=[["Ana"], ["Cy"]])
    tiers.change(desk, [category(desk, "1v1")], USUAL)
    guest.get("/board")
    guest.get("/standings")
    cy.get(f"/players/{cy.player}/rivals")
    cy.act("challenges", opponent=ana.player)
    look()
    ana.act(f"challenges/{ana.me['challenges'][0]['id']}", answer="decline")

    stored_settings.change(desk, QueueSettings, {"acceptance_required": True})
    for phone in (ana, bo):
        phone.act("queue", category="1v1")
    queueing.tick(desk)
    look()
    for phone in (ana, bo):
        phone.act("match")
    queueing.tick(desk)
    category_setup.change(desk, category(desk, "1v1"), best_of=3)
    bot.post(f"/battles/{duel}/start")
    bot.post(f"/battles/{duel}/result", winner="Bo")
    assert sorted(ana.me["seat"]["series"]["wins"]) == [0, 1]
    ana.act("concede")
    second = guest.join("Ana")
    second.get("/me")
    second.post("/sign-out")
    for lookup in ("guests", "openings"):
        ana.get(f"/players/{ana.player}/{lookup}")
    ana.get("/receipt?key=unknown")
    propose(desk)
    with cy.events() as stream:
        stream.until("me", lambda me: me["why_at"])
    look()

    a_tournament(desk, ana, bo, cy)

    roles = next(text for text in templates().values() if "healer" in text)
    category_setup.publish_rule_set(desk, category(desk, "teams"), roles)
    ana.act("choices", name="roles", chosen=["healer"])
    ana.get(f"/players/{ana.player}/choices")
    bans.ban(desk, cy.player, 1, category(desk, "ffa"))
    cy.get("/me")

    ana.act("state", state="asleep")
    guest.using("unknown").get("/floor")
    guest.get("/moves")
    ana.act("concede")


def test_every_reply_fits_the_document_and_every_documented_field_is_sent(desk, guest, bot, monkeypatch):
    document = guest.get("/openapi.json").json
    referee, send = Referee(document), Client.send

    def judged(client, method, path, *more):
        answer = send(client, method, path, *more)
        referee.judge(method, path, answer)
        return answer

    monkeypatch.setattr(Client, "send", judged)
    an_evening(desk, guest, bot)
    operations = {each["operationId"] for path in document["paths"].values() for each in path.values()}
    promised = {each for each in operations if not each.startswith("staff_")}
    assert promised - referee.succeeded == {"follow_events"}  # a stream, which has no JSON reply
    assert referee.statuses == {200, 400, 401, 403, 409}
    schemas = document["components"]["schemas"].items()
    assert {
        field for name, schema in schemas for field in declared_fields(schema, name)
    } == referee.fields_sent
