"""The public ladder of 2,000 players and 100,000 results, in four categories, six seasons and 250 events."""

import random
import tempfile
from contextlib import closing
from pathlib import Path

from console.desk.core import rating_backlog
from console.desk.core.action import editing
from console.desk.database import open_desk
from console.desk.events import events
from console.desk.ladder import results, seasons, tiers
from console.desk.ladder.results import NewResult
from console.desk.league import categories, roster
from console.rating.seasons import Carry
from console.rating.state import DAY, WEEK
from console.rating.tiers import USUAL
from console.store.models.events import EventRow
from tests.benchmarks import processes
from tests.benchmarks.measure import Figure
from tests.evening import EVENING

PLAYERS, EVENTS, GAMES_AN_EVENT, PLAYERS_AN_EVENT, SEASONS = 2000, 250, 400, 200, 6
SIDES = {"1v1": (1, 1), "teams": (3, 3), "ffa": (1, 1, 1, 1, 1, 1), "coop": (4,)}
SHARES = (80, 10, 7, 3)
PUBLISH = """
import contextlib, io, sys, time
from console.cli import main
from tests.benchmarks.processes import megabytes
with contextlib.redirect_stdout(io.StringIO()):
    assert main.run(main.parse(["publish", sys.argv[1], "--db", sys.argv[2]])) == 0
print(megabytes(field="VmHWM"), time.process_time())
"""


def figures():
    with tempfile.TemporaryDirectory() as folder:
        league, site = Path(folder, "league.juggler"), Path(folder, "site")
        build(league)
        for name in ("Publish 2,000 players and 100,000 results", "Publish them again, over that site"):
            taken, line = processes.run(PUBLISH, site, league, home=folder)
            peak, cpu = map(float, line.split())
            pages = list(site.rglob("*.html"))
            size = f"{len(pages):,} pages, {sum(page.stat().st_size for page in pages) / 1e6:.0f} MB"
            yield Figure(name, taken, "s", at_most=15, beside=f"{cpu:.1f} s of CPU; {size}")
            yield Figure("Its peak memory", peak, "MB", at_most=400)


def build(path):
    rng, began = random.Random(1), EVENING - EVENTS * WEEK
    with closing(open_desk(path, create=True, durable=False)) as desk:
        known = {key: categories.find(desk, key).id for key in SIDES}
        with editing(desk) as edit:
            players = roster.enrol(edit, [f"Player {number}" for number in range(PLAYERS)])
            played = {key: [] for key in SIDES}
            for week in range(EVENTS):
                start, guests = began + week * WEEK, rng.sample(players, PLAYERS_AN_EVENT)
                edit.update(EventRow, events.insert(edit, f"Week {week}", start), ended_at=start + DAY)
                for game, key in enumerate(rng.choices(list(SIDES), SHARES, k=GAMES_AN_EVENT)):
                    drawn = iter(rng.sample(guests, sum(SIDES[key])))
                    teams = [[next(drawn) for _ in range(size)] for size in SIDES[key]]
                    ranks = rng.sample(range(1, len(teams) + 1), len(teams))
                    played[key].append(NewResult(teams, ranks, start + 60 * game, score="2-1"))
            for key, category in known.items():
                results.insert(edit, category, played[key])
            for number in range(SEASONS):
                starts_at = began + number * EVENTS // SEASONS * WEEK
                seasons.start.within(edit, f"Season {number + 1}", Carry.SOFTEN, starts_at)
            tiers.change.within(edit, [known["1v1"], known["teams"]], USUAL)
        rating_backlog.catch_up(desk.store)
