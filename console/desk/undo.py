"""Undo, redo, and the activity log in which anybody's action can be reverted."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from console.desk.core import rating_backlog, result_history
from console.desk.core.action import AUTOMATIC, Desk, DeskChange, query
from console.desk.database import DeskAddress
from console.desk.floor.state import Floor, read_floor
from console.errors import Refusal
from console.memory import without_cycle_collection
from console.store import bulk, journal
from console.store.journal import Conflict, Patch
from console.store.models.bans import BanRow
from console.store.models.floor import BattleRow
from console.store.models.results import ResultRow
from console.store.table import ChangeKind, Record

RECENT_ACTIONS, SMALL_PATCH = 200, 20_000  # how far `latest_touch` looks, and the bytes that it unpacks


class Activity(NamedTuple):
    id: int
    at: float
    actor: str
    label: str
    undone: int | None
    size: int  # of its patch, in bytes


@query
def activity(limit: int = 500) -> list[Activity]:
    """Newest first."""
    return _listed("ORDER BY id DESC LIMIT ?", limit)


def next_undo(desk: Desk) -> Activity | None:
    """The actor's own latest action that is still in effect."""
    with desk.reading():
        found = _listed("WHERE actor = ? AND undone IS NULL ORDER BY id DESC LIMIT 1", desk.actor)
    return found[0] if found else None


def next_redo(desk: Desk) -> Activity | None:
    """The actor's most recently undone action, unless they have done something new since."""
    with desk.reading():
        latest = next_undo(desk)
        since = latest.id if latest else 0
        found = _listed("WHERE actor = ? AND id > ? ORDER BY undone DESC LIMIT 1", desk.actor, since)
    return found[0] if found else None


@query
def latest_touch(table: type[Record], row: int) -> Activity | None:
    """The last of the recent actions that wrote that row, or one that refers to it."""
    name = journal.table_name(table)
    for entry in _listed("ORDER BY id DESC LIMIT ?", RECENT_ACTIONS):
        if entry.undone is None and entry.size <= SMALL_PATCH and _involves(_patch_of(entry), name, {row}):
            return entry
    return None


def _patch_of(entry: Activity) -> Patch:
    [(packed,)] = bulk.fetch("action", ("patch",), [entry.id])
    return journal.unpack(packed)


def _listed(clauses: str, *values: object) -> list[Activity]:
    rows = bulk.execute(f"SELECT id, at, actor, label, undone, length(patch) FROM action {clauses}", values)
    return [Activity(*row) for row in rows]


def undo(desk: Desk) -> DeskChange:
    last = next_undo(desk)
    if last is None:
        raise Refusal("There is nothing to undo.")
    return revert(desk, last.id)


def redo(desk: Desk) -> DeskChange:
    last = next_redo(desk)
    if last is None:
        raise Refusal("There is nothing to redo.")
    return turn(desk, last)


def turn(desk: Desk, entry: Activity) -> DeskChange:
    """Reverts an action that is in effect, and restores one that was undone."""
    return _turn(desk, entry.id, undoing=entry.undone is None)


def turn_at(address: DeskAddress, entry: Activity) -> str:
    """`turn` for a worker process. Returns the label."""
    with without_cycle_collection(), address.desk() as desk:
        return turn(desk, entry).label


def revert(desk: Desk, action: int) -> DeskChange:
    return _turn(desk, action, undoing=True)


def _turn(desk: Desk, action: int, undoing: bool) -> DeskChange:
    with desk.store.writing():
        entry = next(iter(_listed("WHERE id = ?", action)), None)
        if entry is None:
            raise Refusal("That action no longer exists.")
        if (entry.undone is None) != undoing:
            raise Refusal(f"“{entry.label}” has already been {'undone' if undoing else 'redone'}.")
        changes = _turned(desk, entry)
    for change in changes:
        desk.announce(change)
    return changes[-1]


def _turned(desk: Desk, entry: Activity, for_a_result: bool = False) -> list[DeskChange]:
    """Its own change comes last. Automatic mode fills a battle at once, so a result takes that along."""
    undoing = entry.undone is None
    patch = journal.inverse(_patch_of(entry)) if undoing else _patch_of(entry)
    for_a_result |= undoing and _ends_a_game(patch)
    cleared: list[DeskChange] = []
    while True:
        try:
            with desk.store.writing():  # a conflict rolls back only this try
                return [*cleared, _replayed(desk, entry, patch, ", and the seating after it" * bool(cleared))]
        except Conflict as conflict:
            later = _in_the_way(entry, conflict)
            refusal = _refusal(entry, later, _ends_a_game(patch))
            if not (for_a_result and later and _only_seats(later)):
                raise refusal from conflict
            try:
                cleared += _turned(desk, later, for_a_result)
            except Refusal as cause:
                raise refusal from cause


def _replayed(desk: Desk, entry: Activity, patch: Patch, addition: str) -> DeskChange:
    undoing = entry.undone is None
    verb = "undone" if undoing else "redone"
    seats_people = journal.kind_of(patch) & (ChangeKind.SEATING | ChangeKind.CATEGORIES)
    on_floor = seats_people or journal.deltas_of(patch, BanRow)
    faults = floor_faults(read_floor(desk)) if on_floor else []
    journal.replay(patch)
    rating_backlog.follow(patch)
    label = f"{verb.capitalize()}: {entry.label}"
    result_history.note(patch, desk.actor, desk.clock(), label)
    [(last,)] = bulk.execute("SELECT coalesce(max(undone), 0) FROM action WHERE actor = ?", (entry.actor,))
    bulk.overwrite("action", ("id", "undone"), [(entry.id, last + 1 if undoing else None)])
    # After the last write, so that the window can show this very floor without reading it again.
    if on_floor and (new := [f for f in floor_faults(read_floor(desk)) if f not in faults]):
        raise Refusal(f"“{entry.label}” cannot be {verb} any more: {new[0]}.")
    return DeskChange(label + addition, desk.actor, patch, undoes=entry.id if undoing else None)


def _ends_a_game(patch: Patch) -> bool:
    return all(journal.deltas_of(patch, table) for table in (ResultRow, BattleRow))


def _only_seats(entry: Activity) -> bool:
    """Whether it is automatic mode's, and neither starts a game nor records one."""
    if entry.actor != AUTOMATIC:
        return False
    patch = _patch_of(entry)
    starts = (at for delta in journal.deltas_of(patch, BattleRow) for at in delta.values("started_at"))
    return not (any(starts) or journal.kind_of(patch) & ChangeKind.RESULTS)


def floor_faults(floor: Floor) -> list[str]:
    """What no floor may show. Actions check as they go; an undo can only be checked afterwards."""
    faults = []
    for battle in floor.battles.values():
        if battle.running != bool(battle.playing):
            faults.append(f"{battle.name} has started or ended since")
        if len(battle.seated) > battle.capacity:
            faults.append(f"{battle.name} would have too many players")
    faults += [f"the {s.name} would be double-booked" for s in floor.stations if floor.free_stations(s) < 0]
    faults += [f"{ban.name} is banned" for ban in floor.banned_yet_in]
    parties = Counter(attendee.party for attendee in floor.attendees.values() if attendee.party is not None)
    if 1 in parties.values():
        faults.append("a party has changed since")
    return faults


def _in_the_way(entry: Activity, conflict: Conflict) -> Activity | None:
    later = _listed("WHERE id > ? AND undone IS NULL ORDER BY id DESC", entry.id)
    return next((each for each in later if _involves(_patch_of(each), conflict.table, conflict.ids)), None)


def _refusal(entry: Activity, later: Activity | None, is_a_result: bool) -> Refusal:
    lead = f"“{entry.label}” cannot be {'undone' if entry.undone is None else 'redone'}"
    if later is None:
        return Refusal(f"{lead}: what it touched has changed since.")
    advice = "Revert that first, in the activity log"
    if is_a_result and entry.undone is None:
        advice += ", or correct the result under Ladder > Results"
    return Refusal(f"{lead}: the later “{later.label}”, by {later.actor}, stands in the way. {advice}.")


def _involves(patch: Patch, table: str, ids: set[int]) -> bool:
    """Whether the patch wrote one of those rows, or a row that refers to one."""

    def mentioned(delta: journal.Delta) -> Iterable[int]:
        columns = ["id"] if delta.table == table else [f"{table}_id", table]
        return (value for column in columns if column in delta.columns for value in delta.values(column))

    return any(not ids.isdisjoint(mentioned(delta)) for delta in patch)
