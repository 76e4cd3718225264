"""Some of the demo's players would rather queue."""

import random
from collections import Counter
from collections.abc import Collection

from console.desk import queue
from console.desk.core import Desk
from console.desk.floor import Floor
from console.lobby import Liking, State

# How many players each queue draws at most, which leaves the juggler a crowd.
_DRAW = {"1v1": 5, "coop": 4}
_APPEAL = {"1v1": 3, "coop": 1}


def queue_somebody(desk: Desk, floor: Floor, players: Collection[int], rng: random.Random) -> None:
    """One of those players, if any is waiting in the pool, queues for a game that they like."""
    queued = Counter(attendee.queue for attendee in floor.attendees.values())
    choices = [
        (attendee, category)
        for attendee in floor.pool
        if attendee.id in players and attendee.state is State.READY
        if attendee.ticket is None and attendee.party is None
        for category in floor.categories
        if queued[category.id] < _DRAW.get(category.key, 0) and attendee.liking(category.key) >= Liking.LIKE
        if not queue.objection(category, attendee)
    ]
    if choices:
        [(attendee, category)] = rng.choices(choices, [_APPEAL[c.key] for _, c in choices])
        queue.join(desk, [attendee.id], category.id)
