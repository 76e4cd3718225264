import pytest

from console.desk.discord import members
from console.desk.discord.members import MemberStatus
from console.desk.identity import erasure, merging
from console.desk.lan import access
from console.desk.league import name_claims, roster
from console.store.models.merges import MergeRow
from tests.evening import ids

ANA, BO = 1083265499871234577, 318472650193847319


@pytest.fixture
def bring(juggler, desk, tmp_path):
    def run(text):
        (tmp_path / "roster.csv").write_text(text)
        return juggler("import", "--db", desk.store.path, tmp_path / "roster.csv")

    return run


def test_accounts_follow_a_merge_and_its_split_and_go_with_an_erasure(desk):
    members.claim(desk, ANA, "first_handle", "Ana")
    members.claim(desk, BO, "second_handle", "Annie")
    ana, annie = ids(desk, "Ana", "Annie")
    [merge] = merging.merge(desk, ana, [annie]).created(MergeRow)
    assert members.accounts(desk) == {ana: [ANA, BO]}
    merging.split(desk, merge)
    assert members.accounts(desk) == {ana: [ANA], annie: [BO]}
    merging.merge(desk, ana, [annie])
    erasure.erase(desk, ana)
    with desk.reading():
        everything = "".join(desk.store.database.connection().iterdump())
    assert not any(trace in everything for trace in (str(ANA), str(BO), "_handle"))


def test_a_name_is_contested_between_discord_and_a_phone(desk, juggler):
    members.claim(desk, ANA, "ana", "Ana")
    access.join(desk, "Ana", access.new_token())
    [phone] = access.phones(desk, access.PhoneStatus.PENDING)
    assert name_claims.grounds(desk, phone.player) == "plays from Discord"
    access.join(desk, "Bo", access.new_token())
    members.claim(desk, BO, "bo", "Bo")
    status = juggler("serve", "--db", desk.store.path, "--status").out
    assert f"@bo asks to be Bo, who already has a phone. --approve {BO}" in status
    juggler("serve", "--db", desk.store.path, "--approve", BO)
    assert members.with_account(desk, BO).status == MemberStatus.APPROVED


def test_a_roster_brings_ids_and_takes_them_along_but_steals_none(desk, bring, juggler, tmp_path):
    bring(f"Name,Discord ID,Discord name\nAna,{ANA},ana_k\nBo,<@{BO}>,bo9\nCy,,cy\n")
    assert members.accounts(desk) == {1: [ANA], 2: [BO]}
    assert "that Discord id belongs to Ana" in bring(f"Name,Discord ID\nCy,{ANA}\nBo,{BO}\n").err
    juggler("export", "--db", desk.store.path, "--what", "roster", tmp_path / "out.xlsx")
    for member in members.listed(desk, MemberStatus.APPROVED):
        members.unlink(desk, member.id)
    juggler("import", "--db", desk.store.path, tmp_path / "out.xlsx")
    assert members.accounts(desk) == {1: [ANA], 2: [BO]}


def test_ids_that_a_spreadsheet_has_rounded_are_left_out(desk, bring):
    assert "rounded" in bring("Name,Discord ID\nAna,1083265499871230000\nBo,318472650193847000\n").err
    assert (len(roster.members(desk)), members.accounts(desk)) == (2, {})
