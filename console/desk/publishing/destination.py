"""Where a league was last published, and whether that is to be done again by itself.

It is kept beside the league rather than in it: a folder is true of one computer only, and a copy or a backup
of the league must not overwrite the real site.
"""

import json
import os
from pathlib import Path
from typing import NamedTuple

from console.files.saving import save, saving
from console.names import valid_name
from console.store import backups


class Destination(NamedTuple):
    folder: Path | None
    title: str
    automatic: bool = False


def of(league: Path) -> Destination:
    try:
        noted = json.loads(_note(league).read_bytes())
        # The note is copied along with the league's whole folder.
        is_own = noted["league"] == os.fsdecode(league.resolve())
        return Destination(Path(noted["folder"]), str(noted["title"]), noted["automatic"] is True and is_own)
    except (OSError, ValueError, KeyError, TypeError):
        return Destination(None, league.stem[:1].upper() + league.stem[1:])


def valid_title(text: str) -> str:
    return valid_name(text, "site")


def remember(league: Path, folder: Path, title: str, automatic: bool) -> None:
    paths = {"league": os.fsdecode(league.resolve()), "folder": os.fsdecode(folder.absolute())}
    note = _note(league)
    with saving(note):
        note.parent.mkdir(exist_ok=True)
    save(note, json.dumps(paths | {"title": title, "automatic": automatic}).encode())


def _note(league: Path) -> Path:
    return backups.folder(league) / "site.json"
