"""What a bundle for Windows needs beyond the others: an icon, a description, an installer and a zip."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
TITLE = "Juggler Console"
ICON_SIZES = (16, 20, 24, 32, 40, 48, 64, 256)
# Libraries that are part of Windows. A copy beside the program would be loaded in place of the real one,
# and under Wine that copy is a stand-in.
PART_OF_WINDOWS = re.compile(
    r"(icu(uc|in|dt)?\d*|mscms|bcryptprimitives|ucrtbase|api-ms-win-.+)\.dll", re.IGNORECASE
)
WINE_MARKS = (b"Wine builtin DLL", b"Wine placeholder DLL")


def write_icon(target: Path) -> Path:
    from PIL import Image
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    side = max(ICON_SIZES)
    image = QImage(side, side, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(HERE.parent / "resources" / "theme" / "icon.svg")).render(painter)
    picture = Image.frombytes("RGBA", (side, side), bytes(image.constBits()))
    picture.save(target, sizes=[(size, size) for size in ICON_SIZES])
    return target


def description(version: str) -> object:
    """The firewall's prompt, the Task Manager and Open with all call the program by this."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, re.findall(r"\d+", version)[:3]), 0)
    texts = {
        "FileDescription": TITLE,
        "ProductName": TITLE,
        "FileVersion": version,
        "ProductVersion": version,
    }
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in texts.items()])
    english_in_unicode = info.VarStruct("Translation", [0x409, 1200])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers),
        [info.StringFileInfo([table]), info.VarFileInfo([english_in_unicode])],
    )


def refuse_stand_ins(bundle: Path) -> None:
    found = [
        str(file.relative_to(bundle))
        for file in sorted(bundle.rglob("*"))
        if file.is_file() and (PART_OF_WINDOWS.fullmatch(file.name) or _is_wines(file))
    ]
    if found:
        sys.exit(f"These belong to Windows or to Wine, and must not be shipped: {', '.join(found)}")


def _is_wines(file: Path) -> bool:
    with file.open("rb") as content:
        start = content.read(128)
    return start.startswith(b"MZ") and any(mark in start for mark in WINE_MARKS)


def find_makensis() -> str:
    """NSIS does not put itself on the PATH."""
    usual = [Path(os.environ.get(name, ""), "NSIS") for name in ("ProgramFiles(x86)", "ProgramFiles")]
    found = shutil.which("makensis", path=os.pathsep.join([os.environ.get("PATH", ""), *map(str, usual)]))
    return found or sys.exit("The installer is made with NSIS 3. Install it with: winget install NSIS.NSIS")


def pack(bundle: Path, icon: Path, version: str) -> list[Path]:
    """Writes the installer and the portable zip beside the bundle."""
    refuse_stand_ins(bundle)
    stem = bundle.with_name(f"{bundle.name}-{version}-windows")
    setup = Path(f"{stem}-setup.exe")
    setup.unlink(missing_ok=True)
    places = {"BUNDLE": bundle, "ICON": icon, "SETUP": setup}
    values = {name: os.path.relpath(place, HERE) for name, place in places.items()} | {"VERSION": version}
    definitions = [f"-D{name}={value}" for name, value in values.items()]
    subprocess.run([find_makensis(), "-V2", "-WX", *definitions, "installer.nsi"], cwd=HERE, check=True)
    return [setup, Path(shutil.make_archive(f"{stem}-portable", "zip", bundle.parent, bundle.name))]
