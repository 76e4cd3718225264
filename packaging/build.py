"""Builds the wheel, the bundle or the Windows installer into dist/, and tries it outside the checkout."""

import argparse
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import windows

from console import __version__

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"
NAME = "juggler-console"
PROGRAM = "juggler.exe" if os.name == "nt" else "juggler"


def run(*words: object, **options: object) -> None:
    subprocess.run([str(word) for word in words], check=True, **options)


def try_out(program: Path, **variables: str) -> None:
    with tempfile.TemporaryDirectory() as home:
        private = {f"XDG_{kind}_HOME": home for kind in ("DATA", "CONFIG", "STATE")}
        private["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = home
        environment = {"QT_QPA_PLATFORM": "offscreen", **os.environ, **private, **variables}
        sheet = Path(home, "games.xlsx")
        for words in (
            ["--self-test"],
            ["record", "--db", "first.juggler", "Ana", "Bo"],
            ["export", "--db", "first.juggler", sheet],
            ["import", "--db", "second.juggler", sheet],
        ):
            run(program, *words, cwd=home, env=environment, timeout=600)


def wheel() -> None:
    for old in DIST.glob("*.whl"):
        old.unlink()
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    run(*pip, "wheel", "--no-deps", "--wheel-dir", DIST, ROOT)
    [built] = DIST.glob("*.whl")
    with tempfile.TemporaryDirectory() as folder:
        # A new environment, so that a dependency that is not declared is missed here and not by a user.
        run(sys.executable, "-m", "venv", folder)
        scripts = Path(sysconfig.get_path("scripts", "venv", {"base": folder}))
        run(scripts / "python", *pip[1:], "install", "--no-compile", built)
        try_out(scripts / PROGRAM)
    print(f"Built and tried {built}")


def bundle() -> None:
    folder = DIST / NAME
    paths = ["--distpath", DIST, "--workpath", ROOT / "build"]
    run(
        sys.executable,
        "-m",
        "PyInstaller",
        "--noconfirm",
        "--log-level=WARN",
        *paths,
        ROOT / "packaging" / "juggler.spec",
    )
    if sys.platform == "linux":
        for source, target in (
            (f"packaging/{NAME}.desktop", f"applications/{NAME}.desktop"),
            (f"packaging/{NAME}.metainfo.xml", f"metainfo/{NAME}.metainfo.xml"),
            ("resources/theme/icon.svg", f"icons/hicolor/scalable/apps/{NAME}.svg"),
        ):
            (folder / "share" / target).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / source, folder / "share" / target)
    for program in sorted(folder.glob("*.exe")) or [folder / PROGRAM]:
        try_out(program, PATH=os.environ.get("SYSTEMROOT", ""))  # no Python within reach
    print(f"Built and tried {folder}")


def installer() -> None:
    if sys.platform != "win32":
        sys.exit("The installer is built on Windows. For this system: python3 packaging/run.py bundle")
    windows.find_makensis()  # before minutes are spent on the bundle
    bundle()
    for built in windows.pack(DIST / NAME, ROOT / "build" / "juggler" / "icon.ico", __version__):
        print(f"Built {built}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    builds = {"wheel": wheel, "bundle": bundle, "installer": installer}
    parser.add_argument("what", choices=builds)
    builds[parser.parse_args().what]()
