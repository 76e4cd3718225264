from console.desk.floor import presence
from console.desk.tournaments import hosting
from console.desk.tournaments.entries import Entry
from console.tournament.model import Format, Plan
from tests.desk.cups import Cup
from tests.evening import add_battle, arrive


def own(phone):
    [tournament] = phone.me["tournaments"]
    return tournament


def test_a_phone_is_told_what_its_match_waits_for(desk, guest):
    ana, bo = guest.join("Ana"), guest.join("Bo")
    arrive(desk, "Cy")
    add_battle(desk, "Duel", "1v1")
    cup = Cup(desk, ["Ana", "Bo", "Cy"])
    presence.check_out(desk, [bo.player])
    assert own(bo)["next"]["waits_for"] == "It waits because you are not checked in."
    bo.act("state", state="ready")
    cup.start("Bo")
    coming = own(ana)["next"]
    assert (coming["round"], coming["against"]) == ("Final", "the winner of Bo v Cy")
    assert coming["waits_for"] == "It waits for that match, now playing in Duel."
    cup.win("Cy")
    assert (own(bo)["standing"], own(bo)["can_withdraw"]) == ("You finished 3rd.", False)


def test_whoever_sits_out_a_swiss_round_is_told_so_until_the_next_is_paired(desk, guest):
    ana, cy = guest.join("Ana"), guest.join("Cy")
    arrive(desk, "Bo")
    add_battle(desk, "Duel", "1v1")
    cup = Cup(desk, ["Ana", "Bo", "Cy"], Plan(Format.SWISS, rounds=2))
    assert (own(ana)["has_bye"], own(cy)["has_bye"]) == (False, True)
    assert own(cy)["standing"] == "You have a bye: there is nobody to play in this round."
    assert cup.shown.next_up(cy.player).sentence == "Cy has a bye in this round of Cup."
    cup.win("Ana")
    assert (own(cy)["has_bye"], own(cy)["next"]["against"]) == (False, "Ana")


def test_a_phone_enters_only_itself_and_only_until_it_begins(desk, guest):
    ana, bo = guest.join("Ana"), guest.join("Bo")
    cup = Cup(desk, ["Cy", "Di"], at_once=False, open_entry=True)
    path = f"tournaments/{cup.id}"
    assert ana.post(f"/players/{bo.player}/{path}/enter").status == 403
    assert ana.act(f"{path}/enter").json["changed"]
    assert ana.act(f"{path}/enter").error == "You cannot enter Cup twice."
    hosting.begin(desk, cup.id)
    assert (own(bo)["can_enter"], bo.act(f"{path}/enter").status) == (False, 409)
    assert {each["name"] for each in guest.get(f"/{path}").json["entrants"]} == {"Ana", "Cy", "Di"}
    assert guest.get("/tournaments/99").error == "That tournament no longer exists."
    assert guest.get(f"/{path}/bracket?section=Losers").error == "Cup has no section 'Losers'."


def test_nobody_withdraws_their_team_mates(desk, guest):
    ana = guest.join("Ana")
    cup = Cup(desk, [Entry(["Ana", "Bo"], "Reds"), Entry(["Cy", "Di"], "Blues")], key="teams")
    assert (own(ana)["next"]["against"], own(ana)["can_withdraw"]) == ("Blues", False)
    assert ana.act(f"tournaments/{cup.id}/withdraw").error.startswith("Only the host can withdraw Reds")
