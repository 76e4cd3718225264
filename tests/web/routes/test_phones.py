from console.desk import undo
from console.desk.core import stored_settings
from console.desk.floor import games, presence
from console.desk.juggling import proposals
from console.desk.lan import access
from console.desk.lan.access import PhoneStatus
from console.desk.league import aparts, roster
from console.flexmatch.queue import QueueSettings
from tests.desk import queueing
from tests.evening import add_battle, arrive, duel, like, propose, seating


def claim(desk):
    [waiting] = access.phones(desk, PhoneStatus.PENDING)
    return waiting


def test_joining_takes_the_code_and_is_in_the_activity_log(desk, guest):
    assert guest.using("AAAAAA").post("/join", name="Ana").status == 401
    ana = guest.using(guest.secret.lower()).join("  Ana ")
    assert ana.me["state"] == "ready"
    [entry] = undo.activity(desk)
    assert (entry.actor, entry.label) == ("phone: Ana", "Ana joins by phone")
    undo.revert(desk, entry.id)
    assert ana.get("/me").status == 401
    assert roster.is_empty(desk)


def test_a_retried_join_gets_the_same_token(desk, guest):
    first, again = (guest.post("/join", "k" * 16, name="Ana").json for _ in range(2))
    assert first == again
    assert not access.phones(desk, PhoneStatus.PENDING)
    assert guest.post("/join", "short", name="Bo").status == 400


def test_a_name_with_results_needs_approval_and_a_pasted_one_does_not(desk, guest):
    roster.add(desk, ["Ana", "Bo", "Cy"])
    duel(desk, "Ana", "Bo")
    assert guest.join("cy").me["state"] == "ready"
    ana = guest.join("ANA")
    assert ana.me == {"name": "Ana", "state": "pending", "number": claim(desk).number}
    assert ana.get("/floor").status == 403
    with ana.events() as stream:
        access.approve(desk, claim(desk).id)
        assert stream.until("me", lambda me: me["state"] == "ready")
        assert stream.until("lobby")


def test_moving_to_a_new_phone_needs_approval_and_ends_the_old_one(desk, guest):
    old, refused = guest.join("Ana"), guest.join("Ana")
    access.refuse(desk, claim(desk).id)
    assert (old.get("/me").status, refused.get("/me").status) == (200, 401)
    assert refused.get("/me").error.startswith("The desk did not approve this phone as Ana.")
    new = guest.join("Ana")
    with old.events() as stream:
        access.approve(desk, claim(desk).id)
        assert stream.until("nothing") is None
    assert (old.get("/me").status, new.me["state"]) == (401, "ready")
    assert old.get("/me").error.startswith("Another phone has been approved as Ana.")
    assert refused.get("/me").error.startswith("The desk did not approve")


def test_abandoned_claims_do_not_block_a_name(desk, guest):
    real, oldest, *_, newest = (guest.join("Ana") for _ in range(5))
    assert [phone.get("/me").status for phone in (real, oldest, newest)] == [200, 401, 200]
    assert len(access.phones(desk, PhoneStatus.PENDING)) == 3


def test_a_new_code_keeps_phones_in_and_the_old_code_out(desk, guest):
    ana = guest.join("Ana")
    access.renew_code(desk)
    assert (guest.get("/floor").status, ana.get("/floor").status) == (401, 200)


def test_a_player_sets_preferences_steps_away_leaves_and_returns(guest):
    ana = guest.join("Ana")
    ana.act("preferences", preferences={"FFA": "never"})
    assert ana.me["preferences"]["ffa"] == "never"
    for state in ("away", "out", "ready"):
        assert ana.act("state", state=state).json["changed"]
        assert ana.me["state"] == state


def test_a_phone_hears_where_to_go_and_why_it_still_waits(desk, guest):
    ana, _, cy = map(guest.join, ("Ana", "Bo", "Cy"))
    add_battle(desk, "Duel 2", "1v1")
    with ana.events() as to_ana, cy.events() as to_cy:
        assert "when the host next gives out seats" in to_cy.until("me")["why"]
        propose(desk)
        assert "Duel 2 is proposed for you" in ana.me["why"]
        proposals.apply(desk)
        moved = to_ana.until("me", lambda me: me["seat"])
        assert (moved["seat"]["name"], moved["because"][:8]) == ("Duel 2", "Because ")
        assert to_cy.until("me", lambda me: "Duel 2 is full, and for the last seat Bo" in me["why"])


def test_a_party_needs_consent_and_is_not_dragged_into_a_never(desk, guest):
    ana, bo = guest.join("Ana"), guest.join("Bo")
    melee, galaxy = add_battle(desk, "Melee", "ffa"), add_battle(desk, "Galaxy", "planetwars")
    assert bo.act("party/answer", other=ana.player, accept=True).error == "Ana has not invited you."
    ana.act("party/invite", guest=bo.player)
    assert (ana.me["party"], bo.me["invited_by"]) == ([], [{"id": ana.player, "name": "Ana"}])
    bo.act("party/answer", other=ana.player, accept=True)
    assert "needs level 2" in ana.act("seat", battle=galaxy).error
    like(desk, "Bo", ffa="never")
    assert "Bo has set FFA to never" in ana.act("seat", battle=melee).error
    like(desk, "Bo", ffa="ok")
    assert "in FFA everyone plays alone" in ana.act("seat", battle=melee).error
    assert (bo.me["rivals"], bo.me["party_has_game"]) == (False, False)
    ana.act("party/rivals", rivals=True)
    assert (bo.me["rivals"], bo.me["party_has_game"]) == (True, True)
    ana.act("seat", battle=melee)
    assert seating(desk) == {"Melee": ["Ana", "Bo"]}
    assert ana.me["why"] == "Melee needs 2 more players."
    bo.act("party/leave")
    assert ana.me["party"] == []


def test_an_invitation_lapses_when_its_host_checks_out(desk, guest):
    ana, bo = guest.join("Ana"), guest.join("Bo")
    ana.act("party/invite", guest=bo.player)
    presence.check_out(desk, [ana.player])
    presence.check_in(desk, [ana.player])
    assert bo.me["invited_by"] == []


def test_only_the_challenged_player_answers_a_challenge(desk, guest):
    ana, bo, cy = map(guest.join, ("Ana", "Bo", "Cy"))
    duel(desk, "Ana", "Bo")
    assert bo.get(f"/players/{bo.player}/rivals").json["rivals"] == [{"id": ana.player, "name": "Ana"}]
    bo.act("challenges", category="1v1", opponent=ana.player)
    path = f"challenges/{ana.me['challenges'][0]['id']}"
    attempts = [(bo, "accept"), (cy, "decline"), (ana, "withdraw"), (ana, "accept")]
    assert [who.act(path, answer=word).status for who, word in attempts] == [403, 403, 403, 200]
    assert bo.me["challenges"][0]["status"] == "accepted"


def test_the_board_follows_results_and_always_has_my_own_row(desk, guest):
    bo = guest.join("Bo")
    assert bo.get("/board").json["rows"] == []
    arrive(desk, "Ana", "Cy")
    for winner, loser in (("Ana", "Bo"), ("Ana", "Cy"), ("Cy", "Bo")):
        duel(desk, winner, loser)
    assert [(r["place"], r["name"]) for r in bo.get("/board?limit=1").json["rows"]] == [(1, "Ana"), (3, "Bo")]


def test_a_late_tap_does_not_concede_the_next_game(desk, clock, guest):
    ana, _ = guest.join("Ana"), guest.join("Bo")
    battle = add_battle(desk, "Duel", "1v1", "Ana", "Bo")
    games.start(desk, battle)
    first = ana.me["seat"]["game"]
    games.stop(desk, battle)
    clock.advance(60)
    games.start(desk, battle)
    assert "That game is over" in ana.act("concede", game=first).error
    assert ana.act("concede", game=ana.me["seat"]["game"]).json["result"]


def test_a_phone_queues_and_accepts_its_match(desk, guest):
    stored_settings.change(desk, QueueSettings, {"acceptance_required": True})
    ana, bo = guest.join("Ana"), guest.join("Bo")
    add_battle(desk, "Duel", "1v1")
    ana.act("queue", category="1v1")
    bo.act("queue", category="1v1")
    assert ana.me["why"].startswith("You are in the 1v1 queue.")
    queueing.tick(desk)
    ana.act("match")
    assert (ana.me["match"]["answered"], bo.me["match"]["answered"]) == (True, False)
    bo.act("match", accept=False)
    assert (ana.me["queue"], bo.me["queue"], ana.me["match"]) == ("1v1", None, None)


def test_a_phone_says_that_its_match_waits_for_a_battle(desk, guest):
    ana = guest.join("Ana")
    queueing.enqueue(desk, "1v1", "Ana", "Bo")
    queueing.tick(desk)
    assert ana.me["why"] == "The queue has found your match, which waits for a free battle."


def test_a_challenge_is_not_forfeited_unawares_or_during_its_duel(desk, guest):
    ana, bo = guest.join("Ana"), guest.join("Bo")
    duel(desk, "Ana", "Bo")
    ana.act("state", state="out")
    bo.act("challenges", opponent=ana.player)
    [challenge] = ana.me["challenges"]
    path = f"challenges/{challenge['id']}"
    ana.act("state", state="ready")
    assert (challenge["declining_forfeits"], ana.me["challenges"][0]["declining_forfeits"]) == (False, True)
    assert "would be a forfeit" in ana.act(path, answer="decline", forfeit=False).error
    games.start(desk, add_battle(desk, "Duel", "1v1", "Ana", "Bo"))
    refusal = ana.act(path, answer="decline").error
    assert refusal == "Bo's challenge to you is being played. Its result settles it."
    ana.act("concede")
    assert [(row["wins"], row["losses"]) for row in ana.get("/board").json["rows"]] == [(1, 1), (1, 1)]


def test_a_projectors_link_outlasts_the_code_and_does_nothing_else(desk, guest, server):
    wall = guest.using(server.link.projector.partition("=")[2])
    assert (wall.get("/floor").status, wall.post("/join", name="Ana").status) == (403, 403)
    with guest.events() as stream:
        viewer = guest.using(stream.until("projector")["viewing_key"])
    with wall.events() as linked, viewer.events() as viewing:
        access.renew_code(desk)
        assert linked.until("projector", lambda shown: shown["code"] == access.event_code(desk))
        assert not {"code", "qr", "viewing_key"} & viewing.until("projector").keys()
        access.renew_projector_key(desk)
        assert linked.until("nothing") is viewing.until("nothing") is None
    assert (wall.get("/events").status, viewer.get("/events").status) == (401, 401)


def test_nobody_is_sent_to_a_game_that_cannot_start_or_told_the_secret(desk, guest):
    ana, bo = guest.join("Ana"), guest.join("Bo")
    battle = add_battle(desk, "Duel", "1v1", "Bo")
    aparts.keep(desk, [ana.player, bo.player], aparts.Apart.GAME)
    barrier = ana.get(f"/players/{ana.player}/openings").json["battles"][str(battle)]
    assert barrier == ana.act("seat", battle=battle).error
    presence.move(desk, [ana.player], battle)
    with guest.events() as stream:
        [[card], _] = stream.until("projector")["pages"][0]
    assert (card["status"], card["urgent"]) == ("On hold", False)
    assert ana.me["held_up"]
    assert ana.me["why"] == "Duel cannot start: the house rules allow no game of just these players."
    assert "apart" not in barrier


def test_a_waiter_is_told_how_long_as_time_passes(desk, guest, clock):
    arrive(desk, "Bo", "Cy")
    duel(desk, "Bo", "Cy", seconds=600)
    games.start(desk, add_battle(desk, "Table", "1v1", "Bo", "Cy"))
    ana = guest.join("Ana")
    assert ana.me["wait"] == "Waiting for Table to end, to play 1v1: about 10 min."
    clock.advance(240)
    assert ana.me["wait"] == "Waiting for Table to end, to play 1v1: about 6 min."
