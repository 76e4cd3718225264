import shutil

import pytest

from console.desk.background import publishing
from console.desk.identity import erasure
from console.desk.publishing import destination
from tests.desk.publishing.reading import words
from tests.evening import HereAndNow, duel, ids


class Rounds:
    def __init__(self, desk):
        self.warnings = []
        self._publisher = publishing.AutoPublisher(desk, HereAndNow(), self.warnings.append)

    def make(self):
        self._publisher.tick()
        self._publisher.stop()


@pytest.fixture
def rounds(league, folder, juggler, monkeypatch):
    for name in ("LOOK_EVERY", "LEAST_REST", "REST_PER_SECOND"):
        monkeypatch.setattr(publishing, name, 0)
    juggler("publish", folder, "--db", league.store.path, "--title", "Our club", "--automatic")
    made = Rounds(league)
    made.make()
    return made


def test_it_follows_results_and_erasures_and_rests_in_between(league, folder, rounds):
    duel(league, "Bo", "Ana")
    rounds.make()
    assert "Our club" in words(folder / "index.html")
    assert "Bo beat Ana" in words(folder / "index.html")
    for player in ids(league, "Ana", "Bo"):
        erasure.erase(league, player)
        rounds.make()
        assert not (folder / f"players/{player}.html").exists()
    (folder / "index.html").unlink()
    rounds.make()
    assert not (folder / "index.html").exists()


def test_a_missing_folder_is_told_of_once_and_caught_up_when_it_is_back(league, folder, rounds):
    shutil.rmtree(folder)
    duel(league, "Bo", "Ana")
    rounds.make()
    rounds.make()
    assert rounds.warnings == [f"The published ladder was not updated. The folder {folder} is not there."]
    folder.mkdir()
    rounds.make()
    assert "Bo beat Ana" in words(folder / "index.html")


def test_it_can_be_turned_off_and_a_copy_of_the_league_has_it_off(league, folder, rounds, juggler, tmp_path):
    name = f"{league.store.path.name}.backups"
    shutil.copytree(tmp_path / name, tmp_path / "copy" / name, copy_function=shutil.copy)
    assert destination.of(tmp_path / "copy" / league.store.path.name) == (folder, "Our club", False)
    juggler("publish", folder, "--db", league.store.path, "--no-automatic")
    duel(league, "Bo", "Ana")
    rounds.make()
    assert "Bo beat Ana" not in words(folder / "index.html")
