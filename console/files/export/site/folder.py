"""Puts a site's files in a folder, which may hold other files too.

A file is the site's own if it has one of the site's names and begins with its mark. No other is ever replaced
or deleted. There is no list of files to go out of date, so writing can be killed at any moment.
"""

import os
import re
import secrets
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from console.errors import Refusal
from console.files.saving import saving

_WORDS = "Written by Juggler Console, which will replace this file."
_MARKS = {".html": f"<!-- {_WORDS} -->\n", ".css": f"/* {_WORDS} */\n", ".js": f"/* {_WORDS} */\n"}
_OWN_NAMES = {
    "": re.compile(r"(index|players|results|events)\.html|ladder\.(css|js)"),
    "boards": re.compile(r"\d+(-[a-z]+\d*){0,2}\.html"),
    **dict.fromkeys(("players", "events", "tournaments"), re.compile(r"\d+\.html")),
}
_DRAFT = re.compile(r"\.juggler-[0-9a-f]{12}\.part")
DRAFT_LIFE = 60  # seconds, after which no other writer can still need one

Files = Mapping[str, Callable[[], str]]  # by path within the folder; each is made only when its turn comes


def write(folder: Path, files: Files, progress: Callable[[float], None]) -> None:
    """In the order given. A file that would not change is left alone, so that an upload can skip it."""
    with saving(folder):
        if folder.exists() and not folder.is_dir():
            raise Refusal(f"{folder}: cannot hold the site: it is a file.")
        for name in files:
            _refuse_if_in_the_way(folder / name)
        # First, so that an erased player's page is gone even if the rest is cancelled.
        for path in list(_left_over(folder, files)):
            path.unlink(missing_ok=True)
        for place in {(folder / name).parent for name in files}:
            place.mkdir(parents=True, exist_ok=True)
    for done, (name, make) in enumerate(files.items(), 1):
        path = folder / name
        data = (_MARKS[path.suffix] + make()).encode(errors="replace")
        with saving(path):
            _put(path, data)
        if done % 20 == 0 or done == len(files):
            progress(done / len(files))


def _refuse_if_in_the_way(path: Path) -> None:
    for blocker in (path, path.parent):
        if os.path.lexists(blocker) and not (_is_own(path) if blocker is path else blocker.is_dir()):
            raise Refusal(
                f"{blocker} was not written by Juggler Console, and the site would replace it. "
                "Move it, or choose another folder."
            )


def _is_own(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    mark = _MARKS[path.suffix].strip().encode()  # a checkout on Windows may have changed the line's end
    with path.open("rb") as file:
        return file.read(len(mark)) == mark


def _left_over(folder: Path, files: Files) -> Iterator[Path]:
    for room, pattern in _OWN_NAMES.items():
        for path in (folder / room).iterdir() if (folder / room).is_dir() else ():
            if _DRAFT.fullmatch(path.name):
                with suppress(FileNotFoundError):
                    if path.stat().st_mtime < time.time() - DRAFT_LIFE:
                        yield path
            elif (
                f"{room}/{path.name}".lstrip("/") not in files
                and pattern.fullmatch(path.name)
                and _is_own(path)
            ):
                yield path


def _put(path: Path, data: bytes) -> None:
    """A reader sees the old page or the new one. It is not flushed, since it can be written again."""
    with suppress(FileNotFoundError):
        if path.read_bytes() == data:
            return
    draft = path.with_name(f".juggler-{secrets.token_hex(6)}.part")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
