"""Where the program's own files and the user's files live."""

import hashlib
import os
from pathlib import Path

import platformdirs

APPLICATION = "juggler-console"


def resource(*parts: str) -> Path:
    """A file under resources/, which a wheel or bundle carries inside the package."""
    package = Path(__file__).parent
    packaged = package / "_resources"
    return (packaged if packaged.is_dir() else package.parent / "resources").joinpath(*parts)


def default_database() -> Path:
    return platformdirs.user_data_path(APPLICATION, appauthor=False) / "league.juggler"


def awake_mark(database: Path) -> Path:
    """An empty file, whose time says when a console last ran on that league."""
    real = database.resolve()
    return real.with_name(f".{real.name}.awake")


def window_settings_file() -> Path:
    return platformdirs.user_config_path(APPLICATION, appauthor=False) / "window.ini"


def discord_file(league: Path) -> Path:
    """Where that league's Discord token is kept."""
    name = hashlib.sha256(os.fsencode(league.resolve())).hexdigest()[:16]
    return platformdirs.user_config_path(APPLICATION, appauthor=False) / "discord" / f"{name}.json"


def discord_lock(league: Path) -> Path:
    real = league.resolve()
    return real.with_name(f".{real.name}.discord")


def log_file() -> Path:
    return platformdirs.user_log_path(APPLICATION, appauthor=False) / "errors.log"
