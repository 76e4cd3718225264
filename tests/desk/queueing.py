"""Short ways to set a scene in the queues."""

import json

from console.desk.background.queues import QueueScheduler
from console.desk.core import stored_settings
from console.desk.core.action import AUTOMATIC, editing
from console.desk.floor import presence
from console.desk.floor.state import read_floor
from console.desk.ladder import levels
from console.desk.league import roster
from console.desk.queues import state as queue_state
from console.desk.queues import tickets as queue_tickets
from console.flexmatch.queue import QueueSettings
from console.store.models.queue import TicketRow
from tests.evening import category, ids

# A duel between levels at most 10 apart, or 20 after a minute.
LEVELS = json.dumps(
    {
        "ruleLanguageVersion": "1.0",
        "playerAttributes": [{"name": "level", "type": "number"}],
        "teams": [{"name": "side", "minPlayers": 1, "maxPlayers": 1, "quantity": 2}],
        "rules": [{"name": "Close", "type": "batchDistance", "batchAttribute": "level", "maxDistance": 10}],
        "expansions": [
            {"target": "rules[Close].maxDistance", "steps": [{"waitTimeSeconds": 60, "value": 20}]}
        ],
    }
)
# A duel with an attribute of each type, of which `mode` has no default, and a block list.
TASTES = json.dumps(
    {
        "ruleLanguageVersion": "1.0",
        "playerAttributes": [
            {"name": "skill", "type": "number"},
            {"name": "mode", "type": "string"},
            {"name": "age", "type": "number", "default": 20},
            {"name": "blocked", "type": "string_list", "default": []},
            {"name": "taste", "type": "string_number_map", "default": {}},
        ],
        "teams": [{"name": "side", "minPlayers": 1, "maxPlayers": 1, "quantity": 2}],
        "rules": [
            {
                "name": "NotBlocked",
                "type": "collection",
                "operation": "reference_intersection_count",
                "measurements": ["flatten(teams[*].players.attributes[blocked])"],
                "referenceValue": "flatten(teams[*].players[playerId])",
                "maxCount": 0,
            }
        ],
    }
)


def enqueue(desk, key, *names):
    """Checks them in first, if need be."""
    with editing(desk) as edit:
        edit.label = presence.check_in.within(edit, roster.enrol(edit, names))
    queue_tickets.join(desk, ids(desk, *names), category(desk, key))
    return ids(desk, *names)


def set_levels(desk, **by_name):
    for name, level in by_name.items():
        levels.set_level(desk, ids(desk, name), level)


def keeper_of(desk):
    return QueueScheduler(desk.acting_as(AUTOMATIC))


def tick(desk):
    keeper_of(desk).tick(read_floor(desk))


def queued(desk):
    return sorted(attendee.name for attendee in read_floor(desk).attendees.values() if attendee.ticket)


def statuses(desk, key="1v1"):
    with desk.reading():
        state = queue_state.load(desk, read_floor(desk), category(desk, key))
    return {request.ticket.label: request.status for request in state.queue.requests}


def ticket_rows(desk):
    with desk.reading():
        return list(TicketRow.select().order_by(TicketRow.id))


def accepting(desk):
    stored_settings.change(desk, QueueSettings, {"acceptance_required": True})
