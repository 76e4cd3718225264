import os

import pytest
from hypothesis import HealthCheck, settings

from console.cli import main as command_line
from console.demo.clock import DemoClock
from console.desk.database import open_desk
from tests.evening import EVENING
from tests.support import Ran, never_connect

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if os.name == "nt":  # where the offscreen platform finds no fonts by itself
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"  # no test changes how this computer sleeps

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test reads or writes the real user's database, preferences or log."""
    for kind in ("data", "config", "log"):
        monkeypatch.setattr(f"platformdirs.user_{kind}_path", lambda *_, k=kind, **__: tmp_path / "home" / k)
    for variable in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(variable, str(tmp_path / "home" / variable))


@pytest.fixture(autouse=True)
def no_discord(monkeypatch):
    """No test reaches Discord. One that runs the bot's process gives it a simulator instead."""
    monkeypatch.setattr("console.discord_bot.process.connect", never_connect)
    monkeypatch.delenv("JUGGLER_DISCORD_TOKEN", raising=False)


@pytest.fixture
def juggler(capsys):
    """Runs a command in this process: juggler("players", "--db", path, "--json").json"""

    def run(*words):
        capsys.readouterr()
        try:
            status = command_line.run(command_line.parse([str(word) for word in words]))
        except SystemExit as stop:
            status = stop.code
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture
def clock():
    """Stands still until `clock.advance(seconds)`."""
    return DemoClock(EVENING)


@pytest.fixture(scope="session")
def new_league(tmp_path_factory):
    """The bytes of one. Making its tables takes ten times as long as copying it."""
    path = tmp_path_factory.mktemp("new") / "league.juggler"
    open_desk(path, create=True, durable=False).close()
    return path.read_bytes()


@pytest.fixture
def desk(tmp_path, clock, new_league):
    """The operator's desk on a new database file."""
    (path := tmp_path / "league.juggler").write_bytes(new_league)
    opened = open_desk(path, clock=clock, durable=False)
    yield opened
    opened.close()
