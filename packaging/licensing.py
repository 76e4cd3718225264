"""Gathers the licence of everything that went into a bundle."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Collection, Iterator
from importlib import metadata
from pathlib import Path

HERE = Path(__file__).resolve().parent
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
# NOTICE.txt covers Qt, whose packages carry no licence file, or only the commercial one.
NEED_NO_FOLDER = ("juggler-console", "pyside6_essentials", "shiboken6")

Part = tuple[str, list[Path]]  # its name with its version, and its licence files


def gather(sources: Collection[str], folder: Path) -> None:
    """`sources` are the files that were bundled, where they were found."""
    bundled = set(map(_comparable, sources))
    shutil.copytree(HERE / "licences", folder, copy_function=shutil.copy)  # the default fails under Wine
    shutil.copy(HERE.parent / "resources" / "fonts" / "OFL.txt", folder)
    for name, files in [_python(), *_packages(bundled), *_from_conda(bundled), *_from_debian(sources)]:
        if not files:
            sys.exit(f"{name} is in the bundle, but no licence was found for it.")
        top = os.path.commonpath([file.parent for file in files])
        for file in files:
            target = folder / name / file.relative_to(top)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)


def _comparable(path: object) -> str:
    return os.path.normcase(os.path.normpath(str(path)))


def _python() -> Part:
    """The file from python.org also covers the libraries that come with it, such as OpenSSL."""
    places = (Path(sys.base_prefix), Path(sysconfig.get_path("stdlib")))
    files = next(filter(None, (list(place.glob("LICENSE*.txt")) for place in places)), [])
    return f"Python-{sys.version.split()[0]}", files


def _packages(bundled: set[str]) -> Iterator[Part]:
    for package in metadata.distributions():
        files = package.files or []
        is_bundled = any(_comparable(package.locate_file(file)) in bundled for file in files)
        if package.name == "pyinstaller" or (is_bundled and package.name.lower() not in NEED_NO_FOLDER):
            texts = [
                Path(package.locate_file(file))
                for file in files
                if file.parts[0].endswith(".dist-info") and LICENCE_FILE.search("/".join(file.parts[1:]))
            ]
            yield f"{package.name}-{package.version}", texts


def _from_conda(bundled: set[str]) -> Iterator[Part]:
    """Conda's Python has its libraries as packages of their own."""
    for record in Path(sys.base_prefix).glob("conda-meta/*.json"):
        package = json.loads(record.read_text(encoding="utf-8"))
        is_bundled = any(_comparable(Path(sys.base_prefix, file)) in bundled for file in package["files"])
        # SQLite has no licence, and packages for Python were found above.
        is_library = package["name"] not in ("python", "libsqlite") and not package.get("noarch")
        if is_bundled and is_library:
            texts = Path(package["link"]["source"], "info", "licenses").rglob("*")
            yield f"{package['name']}-{package['version']}", [text for text in texts if text.is_file()]


def _from_debian(sources: Collection[str]) -> Iterator[Part]:
    """A bundle for Linux carries some of the system's libraries."""
    libraries = [f"*/{Path(source).name}" for source in sources if source.startswith(("/lib/", "/usr/lib/"))]
    libraries = [pattern for pattern in libraries if ".so" in pattern]
    if libraries and shutil.which("dpkg-query"):
        owners = subprocess.run(["dpkg-query", "--search", *libraries], capture_output=True, text=True).stdout
        for name in sorted(set(re.findall(r"^([a-z0-9][a-z0-9+.-]+):", owners, re.MULTILINE))):
            if (text := Path("/usr/share/doc", name, "copyright")).exists():
                yield name, [text]
