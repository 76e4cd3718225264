"""A night of the demo's crowd in automatic mode, played through the desk's own actions."""

import contextlib
import random

from console.demo import league
from console.demo.crowd import DemoCrowd
from console.desk.background import automatic_mode
from console.desk.core.action import AUTOMATIC
from console.desk.floor import games
from console.desk.floor.state import read_floor
from console.desk.juggling import passes, proposals, snapshot
from console.errors import Refusal
from tests.desk.queueing import tick


def play(desk, minutes, size=24):
    rng, automatic = random.Random(7), desk.acting_as(AUTOMATIC)
    crowd = DemoCrowd(desk, league.found(desk, rng), rng, size)
    crowd.arrive(read_floor(desk), size * 2 // 3)
    for _ in range(minutes):
        crowd.live(read_floor(desk))
        tick(desk)
        seen = snapshot.take(desk)
        proposals.carry_out(automatic, seen, passes.decide(seen.lobby))
        desk.clock.advance(30)
        for battle in automatic_mode.due_to_start(read_floor(desk), desk.clock()):
            with contextlib.suppress(Refusal):
                games.start(automatic, battle.id)
        desk.clock.advance(30)
