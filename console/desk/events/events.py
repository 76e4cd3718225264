"""Starting and ending events. One is open at a time, and owns the results between its start and end."""

import itertools
import json
import math
from dataclasses import dataclass
from datetime import datetime

from console.desk.core.action import Desk, Edit, action, editing, existing
from console.desk.floor import turns
from console.desk.floor.state import Floor, read_floor
from console.desk.ladder import tonight
from console.errors import Refusal
from console.lobby import State
from console.names import MAX_LENGTH, name_key, valid_name
from console.rating.standings import Scoring
from console.store import bulk
from console.store.models.events import ArrivalRow, EventRow
from console.store.models.results import ResultRow
from console.words import did_you_mean, listing

# An import gives a result without a date the time of the import, which says nothing of when it was played.
_HAS_A_DATE = "(battle != '' OR result.id NOT IN (SELECT imported.result FROM imported WHERE NOT dated))"


@dataclass(frozen=True)
class Event:
    id: int
    name: str
    started_at: float
    ended_at: float | None
    automatic: bool
    scoring: Scoring

    @property
    def is_open(self) -> bool:
        return self.ended_at is None

    @property
    def span(self) -> tuple[float, float]:
        """For SQL's BETWEEN. What happened within it is this event's."""
        return self.started_at, math.inf if self.ended_at is None else self.ended_at

    @property
    def owns_result(self) -> str:
        """An SQL condition on `result`, which takes `span` as its values."""
        dated = f" AND {_HAS_A_DATE}" if self.automatic else ""
        return f"played_at BETWEEN ? AND ? AND NOT (voided OR walkover){dated}"

    @property
    def dates(self) -> str:
        start = datetime.fromtimestamp(self.started_at)
        since = f"{start.day} {start:%B %Y, %H:%M}"
        if self.ended_at is None:
            return f"Open since {since}"
        end = datetime.fromtimestamp(self.ended_at)
        return f"{since} to {'' if end.date() == start.date() else f'{end.day} {end:%B}, '}{end:%H:%M}"


def listed(desk: Desk, limit: int | None = None) -> list[Event]:
    """Newest first."""
    with desk.reading():
        unended = tonight.unended(desk)
        lapsed_at = unended.last_active if unended and unended.lapsed else None
        rows = bulk.execute(
            "SELECT id, name, started_at, coalesce(ended_at, ?), automatic, points, counted FROM event "
            "ORDER BY id DESC LIMIT ?",
            (lapsed_at, -1 if limit is None else limit),
        )
        return [
            Event(
                event,
                name,
                started_at,
                ended_at,
                bool(automatic),
                Scoring(tuple(json.loads(points)), counted),
            )
            for event, name, started_at, ended_at, automatic, points, counted in rows
        ]


def latest(desk: Desk) -> Event | None:
    return next(iter(listed(desk, 1)), None)


def current(desk: Desk) -> Event | None:
    """The open one."""
    event = latest(desk)
    return event if event and event.is_open else None


def find(desk: Desk, name: str | None = None) -> Event:
    """By name, in any letter case; without one, the latest."""
    known = listed(desk)
    if not known:
        raise Refusal("There has been no event yet.")
    for event in known:
        if name is None or name_key(event.name) == name_key(name):
            return event
    names = [event.name for event in known]
    hint = did_you_mean(name or "", names) or f" The league has {listing(names, 6)}."
    raise Refusal(f"There is no event '{name}'.{hint}")


@action
def start(edit: Edit, name: str) -> str:
    """An evening that opened by itself gives way: it ends, or becomes this event if it has no games."""
    unended = tonight.unended(edit.desk)
    if unended and not unended.automatic and not unended.lapsed:
        raise Refusal(f"{existing(EventRow, unended.id).name} is still open. End it first.")
    if unended and not unended.has_games:
        name = _free_name(name, unended.id)
        started_at = edit.now if unended.quiet else unended.started_at
        edit.update(EventRow, unended.id, name=name, automatic=False, started_at=started_at)
    else:
        name = _free_name(name)
        if unended:
            close(edit, unended)
        insert(edit, name, edit.now)
        if not (unended and unended.lapsed):  # or they were only never checked out
            here = [(player,) for player in read_floor(edit.desk).attendees]
            edit.insert_many(ArrivalRow, ("player",), here, at=find(edit.desk).started_at)
    return f"Start the event {name}"


@action
def end(edit: Edit) -> str:
    unended = tonight.unended(edit.desk)
    if unended is None:
        raise Refusal("No event is open.")
    if not unended.lapsed:
        refuse_while_playing(edit.desk)
    close(edit, unended)
    return f"End the event {existing(EventRow, unended.id).name}"


@action
def rename(edit: Edit, event: int, name: str) -> str:
    """An evening that is given a name lasts, like any named event, until it is ended."""
    row, name = existing(EventRow, event), _free_name(name, event)
    close_if_lapsed(edit)
    edit.update(EventRow, event, name=name, automatic=False)
    return f"Rename the event {row.name} to {name}"


@action
def set_scoring(edit: Edit, event: int, scoring: Scoring) -> str:
    """Later events start with the points of the one before."""
    name = existing(EventRow, event).name
    edit.update(EventRow, event, points=scoring.points, counted=scoring.counted)
    return f"Change the points of {name}"


def tick(desk: Desk) -> None:
    """Levels the turns once an evening has lapsed, ready for the first pass of the next.

    Its end is written with the next activity. Written now, it would stand in the way of undoing its start.
    """
    unended = tonight.unended(desk)
    if not (unended and unended.lapsed):
        return
    floor = read_floor(desk)
    unfinished = any(battle.running for battle in floor.battles.values())  # as after a crash in mid-evening
    if not unfinished and any(attendee.turns for attendee in floor.attendees.values()):
        with editing(desk) as edit:
            edit.label = "Level everybody's turns for a new evening"
            turns.start_level(edit)


def stretch_back(edit: Edit, event: Event, played_at: float) -> None:
    """An evening that opened by itself takes in a game from just before it, which was typed in late."""
    if event.automatic and 0 < event.started_at - played_at <= tonight.NIGHT:
        earlier = listed(edit.desk, 2)[1:]
        if all(each.span[1] < played_at for each in earlier):
            edit.update(EventRow, event.id, started_at=played_at)


def ensure_open(edit: Edit) -> Event:
    """The open event. If there is none, this evening becomes one."""
    close_if_lapsed(edit)
    unended = _before_this_action(edit)
    if unended is None:
        began_at = _evening_began_at(edit)
        insert(edit, evening_name(began_at), began_at, automatic=True)
    elif unended.quiet:  # it has been waiting with its sign-ups, and really begins now
        began_at = max(_evening_began_at(edit), unended.started_at)
        edit.update(EventRow, unended.id, started_at=began_at)
        if unended.automatic:
            edit.update(EventRow, unended.id, name=evening_name(began_at, unended.id))
    event = latest(edit.desk)
    assert event is not None
    return event


def insert(edit: Edit, name: str, started_at: float, automatic: bool = False) -> int:
    before = latest(edit.desk)
    scoring = before.scoring if before else Scoring()
    if before and before.ended_at is not None:  # no moment belongs to two events
        started_at = max(started_at, math.nextafter(before.ended_at, math.inf))
    values = {"points": scoring.points, "counted": scoring.counted}
    return edit.insert(EventRow, name=name, started_at=started_at, automatic=automatic, **values)


def close(edit: Edit, event: tonight.Unended) -> None:
    ended_at = event.last_active if event.lapsed else max(edit.now, event.started_at)
    edit.update(EventRow, event.id, ended_at=ended_at)
    turns.start_level(edit)


def refuse_while_playing(desk: Desk) -> None:
    """Their results would come too late to count."""
    if running := [battle.name for battle in read_floor(desk).battles.values() if battle.running]:
        are, their, them = ("are", "their results", "them") if running[1:] else ("is", "its result", "it")
        raise Refusal(f"{listing(running, 4)} {are} still running. Record {their}, or stop {them}, first.")


def left_over(desk: Desk, floor: Floor) -> tuple[Event, list[int]] | None:
    """An event that is over, and those who are still checked in: the next would seat them, here or not."""
    unended = tonight.unended(desk) if floor.attendees else None
    if not floor.attendees or (unended and not unended.lapsed) or not (event := latest(desk)):
        return None
    idle = [each.id for each in floor.attendees.values() if each.state is not State.PLAYING]
    return (event, idle) if idle else None


def unused_name(name: str, own: int | None = None) -> str:
    """That name, with a number if it is taken."""
    taken = _names_apart_from(own)
    numbered = (f"{name[: MAX_LENGTH - 7]} ({number})" for number in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if name_key(each) not in taken)


def close_if_lapsed(edit: Edit) -> None:
    if (unended := _before_this_action(edit)) and unended.lapsed:
        close(edit, unended)


def _before_this_action(edit: Edit) -> tonight.Unended | None:
    """Tonight's first result must not make last week's event look alive."""
    return tonight.unended(edit.desk, min(edit.change.created(ResultRow), default=math.inf))


def _evening_began_at(edit: Edit) -> float:
    """Games may have come first: in an older version, or under an event whose opening was undone."""
    moments = bulk.execute(
        f"SELECT played_at FROM result WHERE played_at BETWEEN ? AND ? AND {_HAS_A_DATE} "
        "UNION SELECT at FROM arrival WHERE at BETWEEN ? AND ? ORDER BY 1 DESC",
        (edit.now - 3 * tonight.NIGHT, edit.now) * 2,
    )
    began_at = edit.now
    for (at,) in list(moments):
        if began_at - at <= tonight.NIGHT:
            began_at = at
    return began_at


def evening_name(at: float, own: int | None = None) -> str:
    day = datetime.fromtimestamp(at)
    return unused_name(f"{day:%A} {day.day} {day:%B %Y}", own)


def _names_apart_from(own: int | None) -> set[str]:
    return {name_key(name) for event, name in bulk.execute("SELECT id, name FROM event") if event != own}


def _free_name(text: str, own: int | None = None) -> str:
    name = valid_name(text, "event")
    if name_key(name) in _names_apart_from(own):
        raise Refusal(f"There is already an event called {name}.")
    return name
