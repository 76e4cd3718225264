"""An admin brings 80 players and their history from another tool, and runs the community here."""

import random
from contextlib import closing
from datetime import date, timedelta

import pytest

from console.desk.database import open_desk
from console.desk.ladder import levels, tiers
from console.desk.league import attributes, roster
from console.desk.setup import categories as category_setup
from console.files.documents.rule_set import templates
from console.rating.tiers import Basis, Tier, Tiers
from console.web import network
from console.web.server import Server
from tests.desk.invariants import assert_ratings_equal_a_replay
from tests.evening import add_battle, category, ids
from tests.web.client import Client

NAMES = [f"Member {letter}{number}x" for letter in "ABCDEFGH" for number in range(10)]
ELO = {name: 2100 - 12 * place for place, name in enumerate(NAMES)}


@pytest.fixture
def league(tmp_path):
    with closing(open_desk(tmp_path / "league.juggler", create=True, durable=False)) as desk:
        server = Server(desk, network.listen("127.0.0.1", 0))
        yield desk, Client(server.link.port, server.link.code)
        server.stop()


def test_a_community_moves_in(juggler, tmp_path, league):
    desk, door = league

    def run(*words, db=desk.store.path):
        return juggler(*words, "--db", db, "--json").json

    def board(**where):
        return {row["name"]: row["rating"] for row in run("leaderboard", "--all", **where)}

    # The roster, with ratings and roles, and then the history.
    roles = next(text for text in templates().values() if "healer" in text)
    category_setup.publish_rule_set(desk, category(desk, "teams"), roles)
    rows = [f"{name},Realname {place},{ELO[name]},Healer" for place, name in enumerate(NAMES)]
    (sheet := tmp_path / "roster.csv").write_text("\n".join(["Nickname,Real name,Elo,Role", *rows]))
    assert run("import", sheet, "--category", "1v1")["players"] == 80
    assert list(board()) == NAMES
    assert list(attributes.of_everyone(desk).values()) == [{"roles": ["healer"]}] * 80
    rng = random.Random(3)
    games = [",".join([str(date.today() - timedelta(2 + n % 28)), *rng.sample(NAMES, 2)]) for n in range(300)]
    (sheet := tmp_path / "results.csv").write_text("\n".join(["Date,Winner,Loser", *games]))
    assert run("import", sheet)["matches"] == 300

    # A smurf, a ban, tiers and levels.
    smurf, cheat, ana, bo = NAMES[-1], *NAMES[:3]
    run("adjust", smurf, "--rating", 2000, "--reason", "Secret smurf")
    run("ban", cheat, "--days", 30, "--reason", "Secret cheat")
    tiers.change(
        desk,
        [category(desk, "1v1")],
        Tiers(Basis.RATING, (Tier("Master", "#aa3300", 1900), Tier("Rest", "#335577", 0))),
    )
    levels.let_be_earned(desk)
    assert next(iter(board().items())) == (smurf, 2000)
    assert max(row["level"] for row in run("players")) > 2
    assert door.post("/join", name=cheat).status == 409

    # A second admin runs a game.
    kim = door.using(run("serve", "--make-staff-key", "Kim")["key"])
    table = add_battle(desk, "Table", "1v1")
    for name in (ana, bo):
        kim.post("/staff/check-in", name=name)
        kim.post(f"/staff/players/{ids(desk, name)[0]}/seat", battle=table)
    kim.post(f"/staff/battles/{table}/start")
    assert kim.post(f"/staff/battles/{table}/result", ranks=[1, 2]).json["result"]
    assert kim.post("/staff/check-in", name=cheat).status == 409
    assert_ratings_equal_a_replay(desk)

    # The public ladder has everybody, and no secret.
    run("publish", site := tmp_path / "site")
    pages = {path: path.read_text(encoding="utf-8") for path in site.rglob("*.html")}
    assert len(list((site / "players").iterdir())) >= len(roster.members(desk)) == 80
    assert "Master" in pages[site / "players" / f"{ids(desk, smurf)[0]}.html"]
    assert [word for word in ("Secret", "Realname", "banned", "Kim") if word in "".join(pages.values())] == []

    # And they could leave again with all of it.
    copy = tmp_path / "copy.juggler"
    run("export", sheet := tmp_path / "out.csv")
    run("import", sheet, db=copy)
    assert board(db=copy) == board()
