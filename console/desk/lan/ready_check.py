"""The ready check: a battle starts once each of its players has said that they are there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from console.desk.core import stored_settings
from console.desk.core.action import Desk, Edit, action
from console.desk.floor import games, messages, presence, reservations, substitutes, teams
from console.desk.floor.refereeing import Officials, overruling
from console.desk.floor.state import Attendee, BattleInfo, Floor, present, read_floor
from console.desk.lan import access
from console.desk.league import roster
from console.errors import Refusal
from console.lobby import State
from console.settings import Settings, setting
from console.store import bulk
from console.store.models.lan import CallRow, ReadyCheckRow
from console.words import listing

_OWNER = reservations.Owner("ready_check")
SILENT_ROUNDS = (
    2.5  # times the time to answer: a longer silence of every phone means that the network is down
)
OFFERED = "a seat fell free, and nobody who suits it has waited longer"


@dataclass(frozen=True)
class ReadySettings(Settings):
    section = "ReadySettings"

    enabled: bool = setting(
        False,
        "Ask before a battle starts",
        "Players confirm by phone. Whoever does not is marked away, and the next in line is asked.",
        group="Ready check",
    )
    seconds: int = setting(
        60,
        "Time to answer",
        "Someone who is offered a seat gets this time afresh.",
        low=5,
        high=3600,
        unit="s",
        group="Ready check",
    )


class Call(NamedTuple):
    id: int
    asked_at: float
    deadline: float
    answered: bool


@dataclass(frozen=True)
class Check:
    id: int
    battle: int
    override: bool
    calls: Mapping[int, Call]  # by player

    @property
    def answered(self) -> set[int]:
        return {player for player, call in self.calls.items() if call.answered}

    @property
    def deadline(self) -> float:
        """The next one to fall."""
        return min((call.deadline for call in self.calls.values() if not call.answered), default=0.0)

    def awaited(self, battle: BattleInfo) -> list[Attendee]:
        answered = self.answered
        return [player for player in battle.seated if player.id not in answered]


def checks(desk: Desk, floor: Floor) -> dict[int, Check]:
    """Those under way, by battle."""
    return {battle: check for battle, check in _stored(desk).items() if _is_waiting(floor, battle)}


@action
def begin(edit: Edit, battle: int, override: bool = False) -> str:
    """Starts the battle, or its ready check if those are on. Does nothing while the check is under way."""
    return begin_on(edit, Officials(edit.desk, read_floor(edit.desk)), battle, override)


def begin_on(edit: Edit, officials: Officials, battle: int, override: bool = False) -> str:
    """Their floor must be up to date for this battle and its stations."""
    floor = officials.floor
    if not stored_settings.load(edit.desk, ReadySettings).enabled:
        if battle in _stored(edit.desk):
            return start_now.within(edit, battle, override)
        return games.start_on(edit, officials, battle, override)
    info = floor.battle(battle)
    if obstacle := floor.obstacle(info):
        raise Refusal(f"{info.name} {obstacle}.")
    if battle in _stored(edit.desk):
        return ""
    lineup = teams.drawn(officials, info, override)
    games.leave_out(edit, floor, lineup)
    edit.insert(ReadyCheckRow, battle=battle, override=override)
    _advance(edit, battle)
    return f"Ask whether {info.name} is ready{overruling(lineup.objection if override else None)}"


@action
def start_now(edit: Edit, battle: int, override: bool = False) -> str:
    """Answers for everyone."""
    if check := _stored(edit.desk).get(battle):
        _end(edit, check)
        override = override or check.override
    return games.start.within(edit, battle, override)


@action
def call_off(edit: Edit, battle: int) -> str:
    """Everyone keeps their seat."""
    floor = read_floor(edit.desk)
    _end(edit, _under_way(edit, floor, battle))
    info = floor.battles[battle]
    messages.tell(edit, (p.id for p in info.seated), f"The desk called off the ready check for {info.name}")
    return f"Call off the ready check of {info.name}"


@action
def answer(edit: Edit, player: int, ready: bool = True) -> str:
    """The last yes starts the battle. A no is like no answer: they are marked away."""
    floor = read_floor(edit.desk)
    [attendee] = present(edit.desk, floor, [player])
    check = checks(edit.desk, floor).get(attendee.battle or 0)
    if check is None or attendee.state is not State.READY:
        raise Refusal(f"{attendee.name} is not in a ready check.")
    if not ready:
        return _drop(edit, floor, check, [attendee], answered=True)
    if player in check.calls:
        edit.update(CallRow, check.calls[player].id, answered=True)
    else:
        _call(edit, check.battle, [attendee], answered=True)
    is_last = check.awaited(floor.battles[check.battle]) == [attendee]
    return _joined(f"{attendee.name} is ready", _advance(edit, check.battle) if is_last else "")


@action
def substitute(edit: Edit, player: int, replacement: int) -> str:
    """The player returns to the pool with their waiting time. In a ready check, the replacement is asked."""
    floor = read_floor(edit.desk)
    pair = present(edit.desk, floor, [player, replacement])
    leaver, newcomer = pair[0], pair[-1]
    if leaver.battle is None or leaver.state is not State.READY:
        raise Refusal(f"{leaver.name} is not waiting for a battle to start.")
    if newcomer.state is State.PLAYING or newcomer in floor.battles[leaver.battle].seated:
        raise Refusal(f"{newcomer.name} is playing, or sits there already.")
    battle = floor.battles[leaver.battle]
    if leaver.in_tournament:
        raise Refusal(
            f"{battle.name} has a tournament match. A team's substitute is named in the tournament."
        )
    objection = substitutes.objection(Officials(edit.desk, floor), battle, newcomer, leaver)
    presence.place(edit, floor, [leaver], None)
    presence.note_walking_out(edit, [leaver])
    presence.place(edit, floor, [newcomer], leaver.battle, because=f"{leaver.name} gave up the seat")
    presence.note_overruling(edit, [newcomer], battle)
    if leaver.battle in checks(edit.desk, floor):
        _advance(edit, leaver.battle)
    return f"Put {newcomer.name} in {battle.name} in place of {leaver.name}{overruling(objection)}"


def tick(desk: Desk, floor: Floor) -> None:
    """Follows up on deadlines, and on players who came or went during a check."""
    now = desk.clock()
    for battle, check in _stored(desk).items():
        if _needs_attention(desk, floor, check, now):
            _follow_up(desk, battle)
            floor = read_floor(desk)


def _needs_attention(desk: Desk, floor: Floor, check: Check, now: float) -> bool:
    if not _is_waiting(floor, check.battle) or not stored_settings.load(desk, ReadySettings).enabled:
        return True
    return now >= check.deadline or _is_disturbed(check, floor.battles[check.battle])


def _is_disturbed(check: Check, battle: BattleInfo) -> bool:
    return not battle.reserved or {player.id for player in battle.seated} != check.calls.keys()


@action
def _follow_up(edit: Edit, battle: int) -> str:
    floor, check = read_floor(edit.desk), _stored(edit.desk).get(battle)
    if check is None:
        return ""
    settings = stored_settings.load(edit.desk, ReadySettings)
    if not _is_waiting(floor, battle) or not settings.enabled:
        _end(edit, check)
        return "End a ready check that is no longer needed"
    info = floor.battles[battle]
    late = [p for p in check.awaited(info) if p.id in check.calls and edit.now >= check.calls[p.id].deadline]
    if _is_disturbed(check, info) or not late:  # a deadline then waits for the next round
        offer = _offer(edit, battle, info.lacks)
        return _joined(f"The players of {info.name} have changed", offer, _advance(edit, battle))
    if _is_excused(edit, check, settings):
        calls = [check.calls[player.id].id for player in late]
        edit.update(CallRow, calls, asked_at=edit.now, deadline=edit.now + settings.seconds)
        return f"Ask again whether {info.name} is ready"
    return _drop(edit, floor, check, late, answered=False)


def _is_excused(edit: Edit, check: Check, settings: ReadySettings) -> bool:
    """Silence costs nobody their place if the console was off, or the network seems to be."""
    if edit.now > check.deadline + settings.seconds:
        return True
    if not check.answered:
        return not access.heard_between(
            edit.desk, min(call.asked_at for call in check.calls.values()), edit.now
        )
    # An early answer must not let the check work its way through the whole pool after the network has died.
    lately = edit.now - SILENT_ROUNDS * settings.seconds
    answered_lately = any(call.answered and call.asked_at >= lately for call in check.calls.values())
    return not answered_lately and not access.heard_between(edit.desk, lately, edit.now)


def _drop(edit: Edit, floor: Floor, check: Check, absent: Sequence[Attendee], answered: bool) -> str:
    presence.place(edit, floor, absent, None, state=State.AWAY)
    battle, gone = floor.battles[check.battle], [player.id for player in absent]
    who = roster.who(edit.desk, gone)
    offer = _offer(edit, check.battle, len(absent))
    if answered:
        messages.tell(edit, gone, f"You were marked away\nYour answer for {battle.name} was no.")
    else:
        text = f"You missed {battle.name}\nYou did not answer its ready check in time, and were marked away."
        messages.tell(edit, gone, text, missed=battle.name)
    sequel = "Somebody else was asked to step in." if offer else "Nobody could step in."
    text = f"{who} {'was not ready' if answered else 'did not answer'} for {battle.name}\n{sequel}"
    messages.tell(edit, (player.id for player in battle.seated if player.id not in gone), text)
    dropped = f"{who} {'is not ready' if answered else 'did not answer'}"
    return _joined(dropped, offer, _advance(edit, check.battle))


def _offer(edit: Edit, battle: int, seats: int) -> str:
    """Not to anyone in a check, which includes whoever has just walked out of this one."""
    offered, asked = [], {player for check in _stored(edit.desk).values() for player in check.calls}
    for _ in range(seats):
        floor = read_floor(edit.desk)
        info = floor.battles[battle]
        waiter = next(
            (w for w in substitutes.suitable(Officials(edit.desk, floor), info) if w.id not in asked), None
        )
        if not waiter or not 0 < len(info.seated) < info.capacity:
            break
        presence.place(edit, floor, [waiter], battle, manual=False, moved_at=edit.now, because=OFFERED)
        offered.append(waiter.name)
    return f"{listing(offered)} {'is' if len(offered) == 1 else 'are'} offered a seat" if offered else ""


def _advance(edit: Edit, battle: int) -> str:
    """Brings the check in line with who sits there now. Says so if that ends it."""
    floor, check = read_floor(edit.desk), _stored(edit.desk)[battle]
    info = floor.battles[battle]
    if info.lacks or not check.awaited(info):
        _end(edit, check)
        try:
            games.start.within(edit, battle, check.override)
        except Refusal as refusal:  # it refuses before it writes
            return str(refusal).removesuffix(".")
        return f"{info.name} starts"
    seated = {player.id for player in info.seated}
    edit.delete(CallRow, [call.id for player, call in check.calls.items() if player not in seated])
    _call(edit, battle, [player for player in info.seated if player.id not in check.calls])
    reservations.hold(edit, info, _OWNER)
    return ""


def _call(edit: Edit, battle: int, players: Sequence[Attendee], answered: bool = False) -> None:
    deadline = edit.now + stored_settings.load(edit.desk, ReadySettings).seconds
    rows = [(player.id, battle, edit.now, deadline) for player in players]
    edit.insert_many(CallRow, ("player", "battle", "asked_at", "deadline"), rows, answered=answered)


def _end(edit: Edit, check: Check) -> None:
    edit.delete(CallRow, [call.id for call in check.calls.values()])
    edit.delete(ReadyCheckRow, check.id)
    reservations.release(edit, check.battle, _OWNER)


def _under_way(edit: Edit, floor: Floor, battle: int) -> Check:
    check = checks(edit.desk, floor).get(battle)
    if check is None:
        raise Refusal(f"{floor.battle(battle).name} is not in a ready check.")
    return check


def _is_waiting(floor: Floor, battle: int) -> bool:
    return battle in floor.battles and not floor.battles[battle].running


def _stored(desk: Desk) -> dict[int, Check]:
    with desk.reading():
        rows = list(bulk.execute("SELECT id, battle, override FROM ready_check"))
        calls: dict[int, dict[int, Call]] = {row[1]: {} for row in rows}
        for battle, player, *call in bulk.execute(
            'SELECT battle, player, id, asked_at, deadline, answered FROM "call" ORDER BY id'
        ):
            calls.setdefault(battle, {})[player] = Call(*call)
    return {row[1]: Check(row[0], row[1], bool(row[2]), calls[row[1]]) for row in rows}


def _joined(*clauses: str) -> str:
    return "; ".join(filter(None, clauses))
