"""The checks that a build makes of what it is about to ship."""

import runpy
from importlib import metadata

import pytest
import segno

from tests.support import ROOT

refuse_stand_ins = runpy.run_path(str(ROOT / "packaging" / "windows.py"))["refuse_stand_ins"]
gather_licences = runpy.run_path(str(ROOT / "packaging" / "licensing.py"))["gather"]
A_LIBRARY = b"MZ".ljust(64, b"\0")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("icuuc.dll", A_LIBRARY),
        ("icudt78.dll", A_LIBRARY),
        ("MSCMS.DLL", A_LIBRARY),
        ("ucrtbase.dll", A_LIBRARY),
        ("dwrite.dll", A_LIBRARY + b"Wine builtin DLL"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_stand_in_for_a_part_of_windows_fails_the_build(tmp_path, name, content):
    (tmp_path / "PySide6").mkdir()
    (tmp_path / "PySide6" / "Qt6Core.dll").write_bytes(A_LIBRARY)
    refuse_stand_ins(tmp_path)
    (tmp_path / "PySide6" / name).write_bytes(content)
    with pytest.raises(SystemExit, match=name):
        refuse_stand_ins(tmp_path)


def test_a_bundled_package_brings_its_licence_and_no_other_does(tmp_path):
    gather_licences([segno.__file__], tmp_path / "licences")
    [text] = (tmp_path / "licences" / f"segno-{metadata.version('segno')}").iterdir()
    assert "Lars Heuer" in text.read_text(encoding="utf-8")
    assert not list((tmp_path / "licences").glob("numpy*"))
