import pytest

from console.desk.ladder import adjustments, seasons, tiers
from console.desk.league import roster
from console.desk.tournaments import matches
from console.rating.seasons import Carry
from console.rating.state import DAY
from console.rating.tiers import USUAL
from console.tournament.model import Format, Plan
from tests.desk.cups import Cup
from tests.desk.publishing.reading import LONG, MARKUP
from tests.evening import EVENING, category, duel, ids


@pytest.fixture
def league(desk):
    """Two seasons of duels, an adjustment, and a cup of which one match is played."""
    roster.add(desk, ["Ana", "Bo", MARKUP, LONG, "Never Played"])
    duel(desk, "Ana", "Bo", EVENING - 30 * DAY, score="<u>2-1</u>")
    duel(desk, MARKUP, LONG, EVENING - 29 * DAY)
    seasons.start(desk, "<i>Spring", Carry.SOFTEN, EVENING - 20 * DAY)
    adjustments.adjust(desk, *ids(desk, "Ana"), category(desk, "1v1"), 900, at=EVENING - 10 * DAY)
    tiers.change(desk, [category(desk, "1v1")], USUAL)
    cup = Cup(desk, ["Ana", MARKUP, LONG, "Bo"], Plan(Format.DOUBLE), name="<b>Cup")
    matches.decide(desk, cup.id, "W1.1", cup.ranks("Ana", "Bo"))
    return desk


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "site"
