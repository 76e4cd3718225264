"""Reads a lobby file."""

from pathlib import Path

from console.errors import Refusal
from console.files.text import read_json
from console.lobby import Lobby
from console.lobby.codec import lobby_from_json


def read_lobby(path: Path) -> Lobby:
    value = read_json(path)
    try:
        return lobby_from_json(value)
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from refusal
