"""The queues' matches that wait to be accepted, read at once for everybody."""

from console.desk import options, queue_state
from console.desk.core import Desk
from console.desk.floor import Floor
from console.desk.queue import Offer
from console.flexmatch.queue import QueueSettings, Status
from console.store import bulk
from console.store.models.queue import TicketRow


def by_player(desk: Desk, floor: Floor) -> dict[int, Offer]:
    """`floor` must be of the same moment: read both inside one `desk.reading()`."""
    if all(attendee.ticket is None for attendee in floor.attendees.values()):
        return {}
    asking = TicketRow.select(TicketRow.category).where(TicketRow.status == Status.REQUIRES_ACCEPTANCE)
    seconds = options.load(desk, QueueSettings).acceptance_timeout
    offers: dict[int, Offer] = {}
    for (category,) in list(bulk.rows(asking.distinct())):
        state = queue_state.load(desk, floor, category)
        for proposal in (each for each in state.queue.proposals if each.awaited):
            teams = tuple(map(tuple, state.newcomers(proposal).values()))
            awaited = frozenset(state.ids[name] for name in proposal.awaited)
            offer = Offer(state.category, teams, awaited, proposal.created + seconds)
            offers |= {player.id: offer for team in teams for player in team}
    return offers
