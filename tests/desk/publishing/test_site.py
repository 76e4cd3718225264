import os
import re
import sys

import pytest

from console.desk.core import rating_backlog
from console.desk.core.action import editing
from console.desk.identity import erasure, merging
from console.desk.ladder import corrections, rating_series
from console.desk.league import aparts, bans, categories, roster
from console.desk.publishing import site
from console.desk.publishing.histories import Histories
from console.desk.setup import categories as category_setup
from console.errors import Refusal
from console.store.models.adjustments import AdjustmentRow
from console.store.models.league import PlayerRow
from tests.desk.core.test_rating_backlog import Meddler
from tests.desk.publishing.reading import LONG, MARKUP, files, words
from tests.evening import duel, ids
from tests.web import browsing


def test_the_command_writes_a_site_whose_links_all_lead_somewhere(league, folder, juggler):
    answer = juggler("publish", folder, "--db", league.store.path, "--json").json
    written = files(folder)
    assert answer == {"folder": str(folder), "pages": sum(name.endswith(".html") for name in written)}
    linked = {link for page in written.values() for link in re.findall(r'(?:href|src)="([^"]*)"', page)}
    assert linked - {"./", "../", "data:,"} == written.keys()


def test_what_the_pages_say(league, folder):
    site.publish(league, folder, "Club")
    [ana] = ids(league, "Ana")
    assert "1 Ana Platinum ? 642 1–0–0" in words(folder / "boards/1-season0.html")
    assert f"2 {MARKUP} Gold ? 621 0–0–0" in words(folder / "boards/1.html")
    page = words(folder / f"players/{ana}.html")
    assert "1v1 Diamond" in page
    assert "1st of 4 W–L–D 2–0–0" in page
    assert re.search(r"W Ana beat Bo \d+ May 2025 · <u>2-1</u> \+42", page)
    assert "Before <i>Spring 1st of 4" in page
    assert "W1.1 Ana ✓ Bo" in words(folder / "tournaments/1.html")
    assert "<b>Cup" in words(folder / "events/1.html")


def test_nothing_private_gets_in(league, folder):
    ana, bo = ids(league, "Ana", "Bo")
    with editing(league) as edit:
        edit.update(PlayerRow, ana, real_name="secret name", seat="secret", attributes={"role": "secret"})
        edit.update(AdjustmentRow, [row.id for row in AdjustmentRow.select()], reason="secret reason")
    merging.add_alias(league, ana, "secret alias")
    duel(league.acting_as("secret staff"), "Bo", "Ana", note="secret note")
    corrections.set_voided(league, [duel(league, "Bo", "Ana", score="secret and void")], True)
    site.publish(league, folder, "Club")
    before = files(folder)
    assert [name for name, page in before.items() if re.search("secret|Never Played", page)] == []
    aparts.keep(league, [ana, bo], next(iter(aparts.Apart)))
    bans.ban(league, *ids(league, "Never Played"), reason="secret ban")
    site.publish(league, folder, "Club")
    assert files(folder) == before


def test_an_erased_player_leaves_the_site_even_if_the_writing_is_cancelled(league, folder):
    [bo] = ids(league, "Bo")
    site.publish(league, folder, "Club")
    erasure.erase(league, bo)

    def cancel(done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        site.publish(league, folder, "Club", cancel)
    assert not (folder / f"players/{bo}.html").exists()
    site.publish(league, folder, "Club")
    assert [name for name, page in files(folder).items() if re.search(rf"\bBo\b|players/{bo}\.", page)] == []
    assert "Ana beat Former player" in words(folder / "results.html")


def test_other_files_stay_and_an_unchanged_page_is_not_touched(league, folder):
    site.publish(league, folder, "Club")
    copy = (folder / "index.html").read_text("utf-8")
    theirs = {"CNAME": "x", "players/999.html": "mine", "players/notes.txt": "x", "old-index.html": copy}
    for name, text in theirs.items():
        (folder / name).write_text(text, "utf-8")
    stale_draft = folder / "players/.juggler-0123456789ab.part"
    stale_draft.touch()
    for path in (stale_draft, folder / "players.html"):
        os.utime(path, (1, 1))
    site.publish(league, folder, "Club")
    assert theirs.items() <= files(folder).items()
    assert (stale_draft.exists(), (folder / "players.html").stat().st_mtime) == (False, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_a_link_to_one_of_its_pages_stays(league, folder):
    site.publish(league, folder, "Club")
    (folder / "players/998.html").symlink_to(folder / "index.html")
    site.publish(league, folder, "Club")
    assert (folder / "players/998.html").is_symlink()


@pytest.mark.parametrize("name", ["index.html", "players", "ladder.css"])
def test_a_file_of_somebody_elses_is_never_replaced(league, folder, name):
    folder.mkdir()
    (folder / name).write_text("mine")
    with pytest.raises(Refusal, match=f"{name} was not written by Juggler Console"):
        site.publish(league, folder, "Club")
    assert [path.name for path in folder.iterdir()] == [name]
    assert files(folder) == {name: "mine"}


def test_bad_arguments_change_nothing(desk, folder, juggler, tmp_path):
    assert juggler("publish", folder, "--db", tmp_path / "none.juggler").status == 1
    assert "cannot be empty" in juggler("publish", folder, "--db", desk.store.path, "--title", " ").err
    assert "it is a file" in juggler("publish", desk.store.path, "--db", desk.store.path).err
    assert not folder.exists()
    assert juggler("publish", folder, "--db", desk.store.path, "--json").json["pages"] == 3


@pytest.mark.parametrize("model", ["classic", "adaptive"])
def test_the_plots_and_changes_are_those_of_the_window(desk, model):
    meddler = Meddler(desk, model)
    with editing(desk) as edit:
        category_setup.change_rating.within(edit, meddler.categories[0], {"model": model})
        for change in [meddler.record] * 40 + [meddler.adjust] * 4:
            change(edit)
    for _ in range(20):
        meddler.meddle()
    rating_backlog.catch_up(desk.store)
    info = categories.get(desk, meddler.categories[0])
    with desk.reading():
        histories = Histories(info)
    for member in roster.members(desk):
        curve, changes = histories.of(member.id, 99 if member.id % 2 else 3)
        if track := rating_series.track(desk, info, member.id):
            assert set(curve.points) == {(point.match, point.upper) for point in track.skill(info.rating)}
        outings = [rating_series.outing(desk, info, member.id, change.result) for change in changes]
        assert changes == [(each.result, each.outcome, each.rating_change) for each in outings]


def test_it_works_on_a_phone_from_a_folder(league, folder):
    site.publish(league, folder, LONG)
    faults = []
    with browsing.chromium() as browser:
        page = browsing.visit(browser, (folder / "index.html").as_uri(), faults, **browsing.SMALL_PHONE)
        page.get_by_role("link", name="Players").click()
        page.get_by_label("Find a player").fill("IMG")
        browsing.expect(page.locator(".names a:visible")).to_have_text([MARKUP])
        page.get_by_role("link", name=MARKUP).click()
        browsing.heading(page, MARKUP)
        assert page.locator(".plot > svg").bounding_box()["height"] > 150
        for name in ("index", "boards/1", "players/4", "results", "events/1", "tournaments/1"):
            page.goto((folder / f"{name}.html").as_uri())
            assert page.evaluate("document.documentElement.scrollWidth") == 360, name
            assert page.locator("img, u, i").count() == 0, name
    assert faults == []
