"""Sets Juggler Console up in a private environment, and runs it. Needs nothing but Python 3.11 or newer.

python3 packaging/run.py [ARGUMENTS]     the `juggler` command; without arguments, the window
python3 packaging/run.py test [...]      the tests; further arguments go to pytest
python3 packaging/run.py lint            ruff, mypy and import-linter
python3 packaging/run.py bench [NAME]    the benchmarks
python3 packaging/run.py screenshots     every screen of the demo as PNG
python3 packaging/run.py pictures        the manual's pictures
python3 packaging/run.py wheel           builds the wheel into dist/, and checks it outside the checkout
python3 packaging/run.py bundle          builds and checks a bundle that needs no Python
python3 packaging/run.py installer       on Windows: that bundle as an installer and as a portable zip
"""

import ctypes
import hashlib
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# A library that Qt loads on Linux, and its package for apt, dnf and pacman.
QT_LIBRARIES = {
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libGL.so.1": ("libgl1", "libglvnd-glx", "libglvnd"),
    "libEGL.so.1": ("libegl1", "libglvnd-egl", "libglvnd"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
}
INSTALLERS = (
    ["apt-get", "install", "-y", "--no-install-recommends"],
    ["dnf", "install", "-y"],
    ["pacman", "-S", "--needed", "--noconfirm"],
)
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
# One more than there are cores, since many tests wait for a timer, a server or a browser.
TEST_PROCESSES = min(5, (os.cpu_count() or 1) + 1)
# Each task is a list of arguments for the environment's Python. The last one gets the user's as well.
TASKS = {
    "test": [["-m", "pytest", f"--numprocesses={TEST_PROCESSES}", "-rsfE"]],
    "lint": [
        ["-m", "ruff", "check", "."],
        ["-m", "ruff", "format", "--check", "."],
        ["-m", "mypy", "--strict", "console"],
        ["-c", "from importlinter.cli import lint_imports_command as main; main()", "--no-logo"],
    ],
    "bench": [["-m", "tests.benchmarks"]],
    "screenshots": [["packaging/screenshots.py"]],
    "pictures": [["packaging/manual_pictures.py"]],
    "wheel": [["packaging/build.py", "wheel"]],
    "bundle": [["packaging/build.py", "bundle"]],
    "installer": [["packaging/build.py", "installer"]],
}


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)  # standard output may be somebody's JSON


def prepare_environment(for_developers: bool) -> None:
    """Installs again only when pyproject.toml has changed, or the checkout has moved."""
    fingerprint = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = ENVIRONMENT / ("installed-dev" if for_developers else "installed")
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == fingerprint:
        return
    say(f"Installing into {ENVIRONMENT}. This takes a minute or two, once.")
    if (
        not PYTHON.exists()
        or subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode
    ):
        create_environment()
    target = f"{ROOT}[dev]" if for_developers else str(ROOT)
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", target]
    if subprocess.run(install, stdout=sys.stderr).returncode:
        sys.exit("The packages could not be installed; pip says why above. The first run needs the internet.")
    subprocess.run([PYTHON, "-m", "compileall", "-q", ROOT / "console"], stdout=sys.stderr)  # pip does not
    for done in {stamp, ENVIRONMENT / "installed"}:
        done.write_text(fingerprint)


def create_environment() -> None:
    try:
        import ensurepip  # noqa: F401  Debian and Ubuntu ship it apart from Python
    except ImportError:
        if not install_system_packages([("python3-venv", "python3", "python")], "Python's venv module"):
            sys.exit(1)
    venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=os.name != "nt")


def prepare_system(browser: bool) -> None:
    if sys.platform != "linux":
        return
    if missing := [packages for library, packages in QT_LIBRARIES.items() if not can_load(library)]:
        install_system_packages(missing, "Some libraries that Qt needs")
    if browser and not any(map(shutil.which, BROWSERS)):
        install_system_packages([("chromium",) * 3], "Chromium, for the test of the phone page,")


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_system_packages(choices: "list[tuple[str, ...]]", what: str) -> bool:
    """Installs them if that needs no password, and otherwise prints the line that would."""
    kind = next((number for number, command in enumerate(INSTALLERS) if shutil.which(command[0])), None)
    packages = sorted({choice[kind or 0] for choice in choices})
    if kind is None:
        say(f"{what} could not be found. On Debian the packages are called: {' '.join(packages)}")
        return False
    command = [*INSTALLERS[kind], *packages]
    prefix = [] if os.geteuid() == 0 else ["sudo", "-n"]

    def succeeds(words: "list[str]") -> bool:
        quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        done = subprocess.run([*prefix, *words], stdin=subprocess.DEVNULL, capture_output=True, env=quiet)
        return done.returncode == 0

    if not prefix or (shutil.which("sudo") and succeeds(["true"])):
        say(f"Installing {' '.join(packages)}")
        if command[0] == "apt-get":
            succeeds(["apt-get", "update"])
        if succeeds(command):
            return True
    say(f"{what} could not be installed from here. Paste this line:\n    sudo {' '.join(command)}")
    return False


def main(words: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  this file must run on an older one to say so
        sys.exit(f"Juggler Console needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    task = words[0] if words and words[0] in TASKS else None
    prepare_environment(for_developers=task is not None)
    opens_window = not words or words[0].startswith(("--d", "--s")) or words[0].lower().endswith(".juggler")
    if task or opens_window:  # the other commands need no Qt
        prepare_system(browser=task in ("test", "bench"))
    if task is None:
        command = [str(PYTHON), "-m", "console", *words]
        if os.name != "nt":
            os.execv(PYTHON, command)  # so that a signal reaches the program itself
        signal.signal(signal.SIGINT, lambda *_: None)  # or Ctrl+C would kill the program while it tidies up
        return subprocess.run(command).returncode
    *first, last = TASKS[task]
    statuses = [
        subprocess.run([PYTHON, *step], cwd=ROOT).returncode for step in (*first, [*last, *words[1:]])
    ]
    return next((status for status in statuses if status), 0)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
