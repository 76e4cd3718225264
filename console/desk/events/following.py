"""Opens an event when an evening begins, and notes who came, what they did and how long they waited."""

from console.desk.core.action import Edit, Follower
from console.desk.events import events, stints
from console.desk.ladder import tonight
from console.lobby import State
from console.store import bulk, journal
from console.store.models.events import ArrivalRow, WaitsRow
from console.store.models.floor import PresenceRow
from console.store.models.results import ResultRow
from console.store.table import ChangeKind


class EventFollower(Follower):
    follows = ChangeKind.SEATING | ChangeKind.RESULTS

    def follow(self, edit: Edit) -> None:
        arrivals, waits = _arrivals(edit), _waits(edit)
        if arrivals or waits:
            at = max(edit.now, events.ensure_open(edit).started_at)
            edit.insert_many(ArrivalRow, ("player",), [(player,) for player in arrivals], at=at)
            if waits:
                edit.insert(WaitsRow, at=at, seconds=waits)
        elif new := edit.change.created(ResultRow):
            _follow_results(edit, new)
        stints.note(edit)


def _arrivals(edit: Edit) -> list[int]:
    deltas = journal.deltas_of(edit.patch, PresenceRow)
    return [player for delta in deltas if not delta.before for player in delta.values("player_id")]


def _waits(edit: Edit) -> list[int]:
    """Of those who have just begun to play."""
    waits = []
    for delta in journal.deltas_of(edit.patch, PresenceRow):
        state, since = delta.columns.index("state"), delta.columns.index("waiting_since")
        for before, after in zip(delta.before, delta.after, strict=False):
            if after[state] == State.PLAYING != before[state]:
                waits.append(max(0, round(edit.now - before[since])))
    return waits


def _follow_results(edit: Edit, new: list[int]) -> None:
    """A game just played opens an evening. An import does not, nor a straggler after an event has ended."""
    events.close_if_lapsed(edit)
    [(played_at,)] = bulk.fetch("result", ("played_at",), new[:1])
    if len(new) > 1 or edit.now - played_at > tonight.NIGHT:
        return
    event = events.latest(edit.desk)
    if event is None or event.ended_at is None or edit.now - event.ended_at > tonight.NIGHT:
        events.stretch_back(edit, events.ensure_open(edit), played_at)
