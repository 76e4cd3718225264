import sys
from pathlib import PureWindowsPath

import pytest

from console.system import folders


@pytest.mark.parametrize(
    ("folder", "service"),
    [
        ("OneDrive/Documents", "OneDrive"),
        ("OneDrive - Contoso Ltd/LAN", "OneDrive"),
        ("Dropbox (Personal)", "Dropbox"),
        ("My Drive/club", "Google Drive"),
        ("iCloudDrive", "iCloud"),
        ("Library/Mobile Documents/com~apple~CloudDocs", "iCloud"),
        ("Library/CloudStorage/Box-Box/club", "Box"),
        ("Nextcloud", "Nextcloud"),
    ],
)
def test_a_synced_folder_is_known_by_its_name(tmp_path, folder, service):
    assert f"in a folder that {service} syncs" in folders.warning_for(tmp_path / folder / "club.juggler")


@pytest.mark.parametrize("folder", ["Documents", "Not in Dropbox", "dropbox-exports", "My Drivers"])
def test_other_folders_get_no_warning(tmp_path, folder):
    (tmp_path / ".dropbox").mkdir()  # its settings, which it keeps in the home folder
    assert folders.warning_for(tmp_path / folder / "OneDrive.juggler") == ""


def test_a_renamed_folder_is_known_by_what_its_service_leaves(tmp_path, monkeypatch):
    (tmp_path / "shared" / ".stfolder").mkdir(parents=True)
    monkeypatch.setenv("OneDriveCommercial", str(tmp_path / "work"))
    assert "Syncthing" in folders.warning_for(tmp_path / "shared" / "lan" / "club.juggler")
    assert "OneDrive" in folders.warning_for(tmp_path / "work" / "club.juggler")


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_documents_count_once_icloud_has_linked_them(tmp_path):
    cloud = tmp_path / "Library" / "Mobile Documents" / "com~apple~CloudDocs"
    cloud.mkdir(parents=True)
    (cloud / "Documents").symlink_to(tmp_path / "Documents")
    assert "iCloud" in folders.warning_for(tmp_path / "Documents" / "club.juggler")
    assert folders.warning_for(tmp_path / "Desktop" / "club.juggler") == ""


def test_a_share_is_told_from_a_long_local_path():
    paths = [r"\\nas\games\lan", r"\\?\UNC\nas\games\lan", r"C:\lan", r"\\?\C:\lan"]
    assert [folders.is_share(PureWindowsPath(path)) for path in paths] == [True, True, False, False]
