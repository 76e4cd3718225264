"""Where the tests' data is, and how to run a command."""

import json
from pathlib import Path
from typing import NamedTuple

import pytest

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
OUTSIDE = ROOT.parent / "shared" / "outside"


def case(name):
    return json.loads((CASES / name).read_text(encoding="utf-8"))


def outside(name):
    """Other people's data lies beside the checkout, if at all. A test that needs it skips without it."""
    path = OUTSIDE / name
    if not path.exists():
        pytest.skip(f"{name} is not beside this checkout")
    return path


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


async def never_connect(bot, token):
    raise AssertionError("a test tried to connect to Discord")
