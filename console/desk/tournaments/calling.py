"""Which matches can be called to a battle now, and what holds up the others."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from console.desk.core.action import Desk, Edit, action
from console.desk.floor import lengths, presence, reservations, stations
from console.desk.floor.refereeing import Officials
from console.desk.floor.reservations import Claim, Owner
from console.desk.floor.state import TOURNAMENT, Attendee, BattleInfo, Floor, read_floor
from console.desk.tournaments import hosting, settling, state
from console.desk.tournaments.state import Entrant, Tournament
from console.lobby import State
from console.referee.referee import Cause, Objection, Referee
from console.tournament.model import Match, Status
from console.tournament.schedule import by_urgency
from console.words import count

AFTER_WALKING_OUT = 60  # seconds for which somebody who left their seat is not called again


class Call(NamedTuple):
    """A match that has its sides and no battle: either it has a claim, or something holds it up."""

    match: Match
    claim: Claim | None = None
    hindrance: str = ""  # a clause that players may read
    objection: Objection | None = None  # the referee's, which the host can overrule


class Caller:
    """Answers about one tournament on one floor."""

    def __init__(self, desk: Desk, floor: Floor, cup: Tournament) -> None:
        self.desk, self.floor, self.cup, self.now = desk, floor, cup, desk.clock()
        self.battles = cup.battles(floor)
        self.category = next(each for each in floor.categories if each.id == cup.setup.category)
        self._officials = Officials(desk, floor)
        self._held_up: dict[int, str] = {}

    @cached_property
    def rested_at(self) -> dict[int, float]:
        """By entrant, for those who have played."""
        cup = self.cup
        played = sorted(
            (each.ended_at, list(each.ranks))
            for each in cup.fixtures.values()
            if each.ended_at and each.ranks
        )
        return {entrant: at + cup.setup.rest for at, sides in played for entrant in sides}

    def calls(self) -> Iterator[Call]:
        """The most urgent first."""
        cup, promised = self.cup, set[int]()
        room = (cup.setup.battles or math.inf) - len(self.battles)
        for match in by_urgency(cup.draw) if cup.begun else ():
            if (
                match.status is not Status.READY
                or match.meeting in self.battles
                or match.meeting not in cup.fixtures
            ):
                continue
            sides = [cup.entrants[side] for side in match.playing]
            if (
                hindrance := "it is paused"
                if cup.paused
                else next(filter(None, map(self._holds_up, sides)), "")
            ):
                yield Call(match, hindrance=hindrance)
            elif first := next((side for side in sides if side.id in promised), None):
                yield Call(match, hindrance=f"{first.name} has another match first")
            elif room <= 0:
                yield Call(
                    match, hindrance=f"{cup.name} may take only {count(cup.setup.battles or 0, 'battle')}"
                )
            elif objection := self.objection(match):
                yield Call(match, hindrance=objection.public, objection=objection)
            else:
                promised.update(match.playing)
                room -= 1
                owner = Owner(TOURNAMENT, cup.fixtures[match.meeting].id)
                because = f"{cup.name}, {match.round.title}"
                yield Call(
                    match,
                    Claim(owner, self.category.id, dict(enumerate(self._sides(match))), math.inf, because),
                )

    def claims(self) -> Iterator[Claim]:
        """No more than there are battles for."""
        battles = [each for each in self.floor.battles.values() if each.category.id == self.category.id]
        claims = (call.claim for call in self.calls() if call.claim)
        return (claim for _, claim in zip(battles, claims, strict=False))

    def objection(self, match: Match) -> Objection | None:
        """Entering outweighs a never, a level and a party, and the draw a rule set. Keeping apart holds."""
        sides = self._sides(match)
        if len({player.id for side in sides for player in side}) < sum(map(len, sides)):
            return Objection(Cause.NUMBERS, "one player would be on both sides")  # since a merge
        avoiding = any(self._officials.avoidances(player.id) for side in sides for player in side)
        if not avoiding or self.cup.fixtures[match.meeting].overruled:
            return None
        players = [
            [
                replace(each, movable=False, party=None)
                for each in self._officials.players(self.category, side)
            ]
            for side in sides
        ]
        referee = Referee(self.category.limits, self.floor.rules)
        everyone = [player for side in players for player in side]
        found = referee.objection_to_company(everyone) or referee.objection_to_lineup(players)
        return found if found and found.cause is Cause.KEPT_APART else None

    def _sides(self, match: Match) -> list[list[Attendee]]:
        here = self.floor.attendees
        return [[here[p] for p in self.cup.entrants[side].players if p in here] for side in match.playing]

    def _holds_up(self, entrant: Entrant) -> str:
        if entrant.id not in self._held_up:
            causes = (self._is_busy(player, name) for player, name in entrant.players.items())
            resting = f"{entrant.name} is resting" if self.rested_at.get(entrant.id, 0) > self.now else ""
            self._held_up[entrant.id] = next(filter(None, causes), resting)
        return self._held_up[entrant.id]

    def _is_busy(self, player: int, name: str) -> str:
        attendee = self.floor.attendees.get(player)
        if attendee is None:
            return f"{name} is not checked in"
        if self.category.key in attendee.banned_from:
            return f"{name} may not play {self.category.title} now"
        if attendee.state is State.AWAY:
            return f"{name} is away"
        if attendee.battle is not None and (attendee.state is State.PLAYING or attendee.reserved):
            doing = "is playing" if attendee.state is State.PLAYING else "is about to play"
            return f"{name} {doing} in {self.floor.battles[attendee.battle].name}"
        just_left = attendee.left_at is not None and self.now - attendee.left_at < AFTER_WALKING_OUT
        return f"{name} has just left a seat" if just_left and attendee.battle is None else ""


def tick(desk: Desk) -> None:
    """The scheduler's part. It writes only when there is something to do."""
    cups = state.watched(desk)
    for cup in cups:
        if _is_due(cup, desk.clock()) or settling.is_unsettled(cup):
            _move_on(desk, cup.id)
    for _, battle in state.fixtures_on(read_floor(desk)):
        if _is_void(desk, battle.id):
            _call_off(desk, battle.id)
    for cup in cups:
        while not cup.finished and _next_seating(desk, cup.id) and _seat(desk, cup.id):
            pass
    if cups and _sitting_too_long(desk):
        _keep_free(desk)


def _is_due(cup: Tournament, now: float) -> bool:
    starts_at = cup.setup.starts_at
    return starts_at is not None and starts_at <= now and not (cup.begun or cup.paused or cup.shortfall)


@action
def _move_on(edit: Edit, tournament: int) -> str:
    if _is_due(state.get(edit.desk, tournament), edit.now):
        return hosting.begin.within(edit, tournament)
    return f"Bring {settling.settle(edit, tournament).name} up to date"


def _is_void(desk: Desk, battle: int) -> bool:
    """Whether a match that is seated there has been undone since, or the referee now objects to it."""
    floor = read_floor(desk)
    for fixture in (f for f, each in state.fixtures_on(floor) if each.id == battle and not each.running):
        cup = state.of_fixture(desk, fixture)
        match = cup.match_of(fixture) if cup else None
        if not (cup and match) or cup.players_of(match) != {p.id for p in floor.battles[battle].seated}:
            return True
        return bool(Caller(desk, floor, cup).objection(match))
    return False


@action
def _call_off(edit: Edit, battle: int) -> str:
    if not _is_void(edit.desk, battle):
        return ""
    info = read_floor(edit.desk).battles[battle]
    settling.send_back(edit, info)
    return f"Free {info.name}, as its tournament match cannot be played now"


def _next_seating(desk: Desk, tournament: int) -> tuple[Tournament, Claim, BattleInfo] | None:
    with desk.reading():
        floor = read_floor(desk)
        for cup in state.where(desk, "id = ?", tournament):
            claims = list(Caller(desk, floor, cup).claims())
            saved = reservations.savings(desk, floor) if claims else {}
            for claim in claims:
                if battle := reservations.find_battle(floor, claim, saved).battle:
                    return cup, claim, battle
    return None


@action
def _seat(edit: Edit, tournament: int) -> str:
    if (found := _next_seating(edit.desk, tournament)) is None:
        return ""
    cup, claim, battle = found
    reservations.seat(edit, read_floor(edit.desk), claim, battle)
    presence.note_overruling(edit, claim.players, battle)
    stations.make_room(edit, battle)
    match = cup.draw.by_meeting[cup.meeting_of[claim.owner.id]]
    return f"Give {battle.name} to {cup.title(match)} in {cup.name}"


def _sitting_too_long(desk: Desk) -> list[Attendee]:
    """Entrants whom the juggler has seated in a game for which they no longer have time."""
    floor, entered = read_floor(desk), {player for cup in state.unfinished(desk) for player in cup.entrant_of}
    sitters = [
        (sitter, battle.category.key)
        for battle in floor.battles.values()
        for sitter in battle.seated
        if sitter.id in entered and not (sitter.manual or sitter.pinned or sitter.reserved)
    ]
    too_long = lengths.too_long(desk, floor) if sitters else {}
    return floor.with_parties(sitter for sitter, key in sitters if key in too_long.get(sitter.id, ()))


@action
def _keep_free(edit: Edit) -> str:
    sitters = _sitting_too_long(edit.desk)
    presence.place(edit, read_floor(edit.desk), sitters, None, because="a tournament match is due")
    return f"Keep {count(len(sitters), 'player')} free for a tournament match"
