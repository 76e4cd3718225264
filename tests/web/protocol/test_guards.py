import json
import socket
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from console.desk import undo
from console.desk.floor import games
from console.desk.lan import access
from console.errors import Refusal
from console.web import network
from console.web.app import ENDPOINTS
from console.web.protocol.limits import Limits, Rate
from tests.evening import add_battle
from tests.web.client import Client, bot_key, staff_key

# Signing out names no player, and is every token's right.
WRITES = [
    endpoint for endpoint in ENDPOINTS if endpoint.method == "POST" and endpoint.path != "/api/sign-out"
]
MALFORMED = [
    *(b"{", b"[]", b"null", b"7", b'"x"', b"\xff\xfe\x00", b"\x80", b"[" * 20_000, b"9" * 20_000),
    *(b'{"unknown": 1}', b'{"\\ud800": 1}', b"name=Ana"),
]
ODD_VALUES = [
    *(None, True, -1, 0, 10**30, 1.5, float("nan"), float("inf"), "", " ", "\0", "\ud800", "x" * 3000),
    *([], [[]], [None], [0], [1] * 500, [["\ud800"]], [""], {}, {"": ""}, {"\ud800": "ok"}, {"1v1": 3}),
]


def example(schema):
    """A value that fits."""
    if schema["type"] == "object":
        return {name: example(part) for name, part in schema.get("properties", {}).items()}
    if schema["type"] == "array":
        return [example(schema["items"])]
    return schema.get("enum", [{"string": "1v1", "boolean": True}.get(schema["type"], 1)])[0]


def address(endpoint, player):
    return endpoint.path.format(
        player=player, battle=1, challenge=1, tournament=1, phone=1, member=1, result=1
    )


def entitled_to(method, path):
    """As the manual has it."""
    path = path.removeprefix("/api")
    if path.startswith("/staff/"):
        return {"staff"}
    if path.startswith("/players/"):
        return {"token", "bot"}
    if path in ("/me", "/sign-out"):
        return {"token", "pending", "another"}
    if path == "/join":
        return {"code"}
    if path == "/receipt":
        return {"token", "another", "bot", "staff"}
    if method == "POST" or path == "/moves":
        return {"bot"}
    everyone = {"code", "token", "another", "bot", "staff"}
    return everyone | {"pending", "projector"} if path == "/events" else everyone


def test_every_route_against_every_kind_of_credential(desk, guest, bot):
    ana = guest.join("Ana")
    valid = {
        "code": guest,
        "projector": guest.using(access.projector_key(desk)),
        "token": ana,
        "another": guest.join("Bo"),
        "pending": guest.join("Ana"),
        "bot": bot,
        "staff": guest.using(staff_key(desk)),
    }
    signed_out = guest.join("Cy")
    access.sign_out(desk, access.phone_with(desk, signed_out.secret).id)
    revoked = [bot_key(desk, "Old bot"), staff_key(desk, "Old hand")]
    for key in revoked:
        access.revoke_key(desk, access.key_with(desk, key).id)
    invented = [access.new_token(), access.new_key(), access.new_staff_key(), "wall_0"]
    void = [signed_out, *map(guest.using, [None, *revoked, *invented])]

    def status(caller, endpoint):
        body = json.dumps(example(endpoint.fields)) if endpoint.method == "POST" else None
        with closing(caller.open(endpoint.method, address(endpoint, ana.player), body)) as connection:
            return connection.getresponse().status

    logged = undo.activity(desk)
    for endpoint in ENDPOINTS:
        assert {status(caller, endpoint) for caller in void} == {401}, endpoint.path
        for kind in valid.keys() - entitled_to(endpoint.method, endpoint.path):
            assert status(valid[kind], endpoint) == 403, f"{endpoint.path} with {kind}"
    assert undo.activity(desk) == logged
    for endpoint in sorted(ENDPOINTS, key=lambda each: each.path == "/api/sign-out"):
        for kind in entitled_to(endpoint.method, endpoint.path):
            assert status(valid[kind], endpoint) in (200, 400, 409), f"{endpoint.path} with {kind}"


def test_signing_out_ends_only_the_callers_own_token(guest, bot):
    ana, impostor = guest.join("Ana"), guest.join("Ana")
    callers = (guest.using(None), guest, bot, impostor, impostor)
    assert [caller.post("/sign-out").status for caller in callers] == [401, 403, 403, 200, 401]
    assert ana.me["state"] == "ready"


@pytest.fixture
def entitled(desk, guest, bot):
    """Sends a body to a route as somebody who may use it, while Ana and Bo are playing."""
    ana, _ = guest.join("Ana"), guest.join("Bo")
    games.start(desk, add_battle(desk, "Duel", "1v1", "Ana", "Bo"))

    callers = {"code": guest, "bot": bot, "staff": guest.using(staff_key(desk))}

    def send(endpoint, body):
        return callers[min(entitled_to("POST", endpoint.path))].send(
            "POST", address(endpoint, ana.player), body
        )

    return send


def test_a_malformed_body_is_a_400_that_says_why(entitled):
    for endpoint in WRITES:
        for body in MALFORMED:
            answer = entitled(endpoint, body)
            assert (answer.status, "body" in answer.error) == (400, True), (endpoint.path, body[:20])


def test_no_odd_value_in_any_field_gives_a_500(entitled):
    for endpoint in WRITES:
        for field in endpoint.fields["properties"]:
            for value in ODD_VALUES:
                answer = entitled(endpoint, json.dumps(example(endpoint.fields) | {field: value}))
                assert answer.status in (200, 400, 409), (endpoint.path, field, value)


def fitting(schema):
    if schema["type"] == "object" and "properties" in schema:
        parts = {name: fitting(part) for name, part in schema["properties"].items()}
        return st.fixed_dictionaries({name: parts.pop(name) for name in schema["required"]}, optional=parts)
    words = st.sampled_from(["Ana", "bo", "Cy", "1v1", "teams"]) | st.text(max_size=4)
    if schema["type"] == "object":
        return st.dictionaries(words, fitting(schema["additionalProperties"]), max_size=2)
    if schema["type"] == "array":
        return st.lists(fitting(schema["items"]), min_size=1, max_size=3)
    if "enum" in schema:
        return st.sampled_from(schema["enum"])
    return {"string": words, "boolean": st.booleans()}.get(schema["type"], st.integers(1, 4))


@settings(max_examples=80, suppress_health_check=list(HealthCheck))
@given(request=st.one_of([st.tuples(st.just(e), fitting(e.fields)) for e in WRITES]))
def test_well_formed_nonsense_is_done_or_refused(entitled, request):
    endpoint, body = request
    answer = entitled(endpoint, json.dumps(body))
    assert answer.status in (200, 409) or answer.error == "body: give either winner or ranks."


def test_odd_addresses_are_turned_away(bot):
    assert bot.post("/players/99/state", state="ready").error == "That player no longer exists."
    assert bot.post("/players/99/preferences", preferences={"1v1": "ok"}).status == 409
    assert bot.post(f"/players/{'9' * 30}/state", state="ready").status == 400
    assert bot.get("/board?limit=-1").status == bot.get("/board?board=%ff").status == 400
    assert bot.get("/board?category=chess").status == 409
    assert bot.get("/nothing").status == bot.send("GET", "/static/../../pyproject.toml").status == 404
    assert bot.send("DELETE", "/api/floor").status == 405


def test_host_and_origin_are_checked_and_a_policy_is_set(serve):
    client = Client(serve(name="console.test").link.port)
    own = f"127.0.0.1:{client.port}"
    assert client.send("GET", "/", headers={"Host": "elsewhere.test"}).status == 400
    assert client.send("GET", "/", headers={"Host": f"console.test:{client.port}"}).status == 200
    for origin in ("http://elsewhere.test", "null", f"https://{own}", "http://127.0.0.1:1"):
        assert client.send("POST", "/api/join", headers={"Origin": origin}).status == 403
    page = client.send("GET", "/", headers={"Origin": f"http://{own}"})
    assert page.status == 200
    assert page.headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
    assert client.send("GET", "/", headers={"If-None-Match": page.headers["ETag"]}).status == 304


def test_size_rate_and_streams_are_limited(serve):
    slow = Rate(0.001, 3)
    server = serve(limits=Limits(body_bytes=100, streams=2, phone=slow, wrong_codes=slow))
    guest = Client(server.link.port, server.link.code)
    ana, bo, cy = map(guest.join, ("Ana", "Bo", "Cy"))
    assert guest.post("/join", name="x" * 100).status == 413
    with ana.events(), bo.events():
        assert cy.get("/events").status == 503
    assert [ana.get("/me").status for _ in range(3)] == [200, 200, 429]
    assert int(ana.get("/me").headers["Retry-After"]) > 0
    assert [guest.using("WRONG").get("/floor").status for _ in range(4)] == [401, 401, 401, 429]
    assert bo.get("/me").status == 200


def test_a_body_that_never_ends_is_given_up_on(serve):
    link = serve(limits=Limits(body_seconds=0.05)).link
    assert (
        Client(link.port, link.code).send("POST", "/api/join", b"{", {"Content-Length": "50"}).status == 408
    )


def test_a_phone_that_reconnects_pushes_out_its_oldest_stream(serve):
    server = serve(limits=Limits(streams_per_phone=1))
    ana = Client(server.link.port, server.link.code).join("Ana")
    with ana.events() as old, ana.events() as new:
        assert old.until("nothing") is None
        assert new.until("me")["name"] == "Ana"


def test_tokens_and_keys_are_neither_stored_nor_logged(desk, guest, bot, server, caplog, capfd):
    caplog.set_level(0)
    token = guest.post("/join", "a-secret-idempotency-key", name="Ana").json["token"]
    assert bot.post("/presence", "key-1", names=["Bo"]).status == guest.using(token).get("/me").status == 200
    server.stop()
    written = b"".join(path.read_bytes() for path in desk.store.path.parent.glob("league.juggler*"))
    said = caplog.text + "".join(capfd.readouterr())
    assert access.digest(token).encode() in written
    for secret in (token, bot.secret, "a-secret-idempotency-key"):
        assert secret.encode() not in written
        assert secret not in said


def test_a_busy_port_gives_a_clear_message(juggler, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ran = juggler("serve", "--db", tmp_path / "new.juggler", "--port", port)
    assert ran.status == 1
    assert f"Port {port} is already in use on 127.0.0.1" in ran.err
    assert not (tmp_path / "new.juggler").exists()


@pytest.mark.parametrize(
    ("host", "port", "cause"), [("a b", 0, "not an IP address"), ("127.0.0.1", -1, "0 to 65535")]
)
def test_an_impossible_place_to_listen_is_refused(host, port, cause):
    with pytest.raises(Refusal, match=cause):
        network.listen(host, port)
