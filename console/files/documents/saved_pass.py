"""One pass as a file that opens on any machine: its snapshot, rules, outcome and time."""

import json
import time
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from console.errors import Refusal, refusing_at
from console.files.documents.lobby import read_lobby
from console.files.saving import save
from console.files.text import read_json
from console.files.values.dates import local_time
from console.json_checks import shown
from console.juggler import Outcome, juggle
from console.juggler.anonymous import anonymous
from console.lobby import Lobby
from console.lobby.codec import lobby_from_json, lobby_to_json
from console.lobby.fields import Fields

FORMAT = "juggler-pass"
VERSION = 1


@dataclass(frozen=True)
class SavedPass:
    lobby: Lobby
    outcome: Outcome
    at: datetime


def save_pass(path: Path, saved: SavedPass, replace_names: bool = False) -> None:
    lobby, outcome = anonymous(saved.lobby, saved.outcome) if replace_names else (saved.lobby, saved.outcome)
    document = {
        "format": FORMAT,
        "version": VERSION,
        "at": saved.at.isoformat(),
        "lobby": lobby_to_json(lobby),
        "outcome": outcome.to_json(),
    }
    save(path, (json.dumps(document, indent=1) + "\n").encode())


def open_pass(path: Path) -> SavedPass:
    """A lobby file will do too, and is juggled now."""
    value = read_json(path)
    if isinstance(value, dict) and "format" not in value and value.keys() & {"battles", "players"}:
        lobby = read_lobby(path)
        return SavedPass(lobby, juggle(lobby), local_time(time.time()))
    if not isinstance(value, dict) or value.get("format") != FORMAT:
        raise Refusal(f"{path}: is not a pass file, nor a lobby file.")
    if isinstance(version := value.get("version"), int) and version > VERSION:
        raise Refusal(
            f"{path}: was saved by a newer Juggler Console (format {shown(version)}, not {VERSION}). "
            "Update the program to open it."
        )
    with refusing_at(f"{path}: the pass file is damaged"):
        return _read(Fields(value, ""))


def _read(fields: Fields) -> SavedPass:
    fields.whole("version", 1)
    try:
        at = datetime.fromisoformat(fields.text("at"))
    except ValueError as error:
        raise Refusal(f"at: {shown(fields.text('at'))} is not a date and time.") from error
    saved = SavedPass(
        lobby_from_json(fields.required("lobby")), Outcome.from_json(fields.required("outcome")), at
    )
    _check_names(saved.lobby, saved.outcome)
    return saved


def _check_names(lobby: Lobby, outcome: Outcome) -> None:
    seated = [player for players in outcome.bins.values() for player in players]
    if len(set(seated)) < len(seated):
        raise Refusal("outcome, bins: a player is seated twice.")
    players = seated + [move.player for move in outcome.moves]
    battles = [*outcome.bins, *(name for move in outcome.moves for name in (move.source, move.target))]
    for improvement in outcome.improvements:
        players += [player for player, _ in improvement.reseated]
        battles += [*improvement.opened, *improvement.closed, *(to for _, to in improvement.reseated)]
    for noun, named, listed in (("player", players, lobby.players), ("battle", battles, lobby.battles)):
        known = {None, *(item.name for item in listed)}
        for name in named:
            if name not in known:
                raise Refusal(f"outcome: names the {noun} {shown(name)}, which is not in the lobby.")
