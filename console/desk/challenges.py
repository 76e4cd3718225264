"""Challenges: issuing and answering them, giving them a battle, and letting them lapse.

A challenge is settled by the two players' next duel: see `results.insert`.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from peewee import JOIN, Expression

from console.desk.core import stored_settings
from console.desk.core.action import Desk, Edit, Follower, action, query
from console.desk.floor import messages, presence, reservations, stations
from console.desk.floor.refereeing import Officials
from console.desk.floor.reservations import Claim, Claimant, Owner
from console.desk.floor.state import BattleInfo, Floor, read_floor
from console.desk.ladder import boards, results
from console.desk.ladder.results import NewResult
from console.desk.league import categories, roster
from console.desk.league.categories import CategoryInfo
from console.errors import Refusal
from console.lobby import Shape, State
from console.rating import challenges as rules
from console.referee.referee import Referee
from console.settings import Settings, setting
from console.store import bulk
from console.store.models.challenges import ChallengeRow, MeetingRow
from console.store.models.challenges import ChallengeStatus as ChallengeStatus
from console.store.models.league import PlayerRow

OFFER_AGAIN = 300  # seconds for which a pair who left their battle are left in peace


@dataclass(frozen=True)
class ChallengeSettings(Settings):
    section = "ChallengeSettings"

    board: str = setting(
        "raw",
        "Places count on",
        "The board that decides who may challenge whom.",
        choices={"raw": "Raw points", "scaled": "Scaled points", "skill": "Skill rating"},
    )


class Challenge(NamedTuple):
    id: int
    category: int
    challenger: int
    challenged: int
    challenger_name: str
    challenged_name: str
    issued_at: float
    expires_at: float
    ended_at: float | None
    result: int | None
    offered_at: float | None
    met: bool  # they have been available together, so declining it or letting it lapse is a forfeit
    status: ChallengeStatus

    @property
    def players(self) -> tuple[int, int]:
        return self.challenger, self.challenged

    @property
    def title(self) -> str:
        return f"{self.challenger_name}'s challenge to {self.challenged_name}"


class ChallengeClaimant(Claimant):
    kind = "challenge"

    def waiting(self, desk: Desk, floor: Floor) -> list[Claim]:
        return [claim for each in pending(desk) if (claim := _claim(floor, each, desk.clock()))]

    def game_ended(self, edit: Edit, owner: Owner, result: int | None) -> None:
        """A duel that was stopped is not seated again at once. A result settles the challenge by itself."""
        if result is None:
            _note_offer(owner.id, edit.now)


class ChallengeFollower(Follower):
    def follow(self, edit: Edit) -> None:
        """Nobody has to play, or to forfeit, a duel that they may no longer have."""
        for challenge in pending(edit.desk):
            if not _can_be_played(edit.desk, challenge):
                floor = read_floor(edit.desk)
                if not under_way(floor, challenge):
                    _end(edit, floor, challenge, ChallengeStatus.WITHDRAWN, edit.now)


@query
def pending() -> list[Challenge]:
    """Those that are open or accepted, oldest first."""
    # Asked after most actions, and building the query costs more than running it.
    if not bulk.exists("SELECT 1 FROM challenge WHERE ended_at IS NULL"):
        return []
    return _read(ChallengeRow.ended_at.is_null())[::-1]


@query
def ended(limit: int = 200) -> list[Challenge]:
    """Latest first."""
    return _read(ChallengeRow.ended_at.is_null(False), limit)


def takes_challenges(category: CategoryInfo) -> bool:
    return category.shape is Shape.TWO_TEAMS and category.min_players <= 2 and category.rating.rated


def targets(desk: Desk, category: int, challenger: int) -> dict[int, str]:
    """Whom that player may challenge: names by id, best first."""
    info = categories.get(desk, category)
    if not takes_challenges(info):
        return {}
    board = _board(desk, category)
    reached = rules.within_reach(info.rating, _places(board), roster.names_of(desk, [challenger])[challenger])
    taken = _opponents(desk, category, challenger)
    free = {board[name].player: name for name in reached if board[name].player not in taken}
    unfit = _unfit_opponents(desk, info, challenger, list(free))
    return {player: name for player, name in free.items() if player not in unfit}


@action
def issue(edit: Edit, category: int, challenger: int, challenged: int) -> str:
    info = categories.get(edit.desk, category)
    if not takes_challenges(info):
        raise Refusal(f"A challenge is a rated duel, which {info.title} does not have.")
    names = roster.names_of(edit.desk, [challenger, challenged])
    if not PlayerRow.get_by_id(challenger).listed:
        raise Refusal(f"{names[challenger]} is no longer on the roster.")
    board = _places(_board(edit.desk, category))
    rules.check_challenge(info.rating, board, names[challenger], names[challenged])
    if challenged in _opponents(edit.desk, category, challenger):
        raise Refusal(f"There is already a challenge between {names[challenger]} and {names[challenged]}.")
    if why := _unfit_opponents(edit.desk, info, challenger, [challenged]).get(challenged):
        raise Refusal(f"{names[challenger]} cannot challenge {names[challenged]}: {why}.")
    issued = edit.insert(
        ChallengeRow,
        category=category,
        challenger=challenger,
        challenged=challenged,
        status=ChallengeStatus.OPEN,
        issued_at=edit.now,
        expires_at=rules.expires_at(info.rating, edit.now),
    )
    if both_available(read_floor(edit.desk), _pending(issued)):
        MeetingRow.create(challenge=issued)
    return f"{names[challenger]} challenges {names[challenged]}"


@action
def accept(edit: Edit, challenge: int) -> str:
    found = _answerable(edit, challenge)
    edit.update(ChallengeRow, challenge, status=ChallengeStatus.ACCEPTED)
    return f"Accept {found.title}"


@action
def decline(edit: Edit, challenge: int, may_forfeit: bool = True) -> str:
    """A forfeit, if the two have been available together. Without `may_forfeit`, that is refused instead."""
    found = _answerable(edit, challenge)
    floor = read_floor(edit.desk)
    if under_way(floor, found):  # its result is still to come, so the one game would count twice
        raise Refusal(f"{found.title} is being played. Its result settles it.")
    met = declining_forfeits(edit.desk, floor, found)
    if met and not may_forfeit:
        raise Refusal(f"{found.title} could now be played, so declining it would be a forfeit.")
    fate = rules.fate(found.expires_at, edit.now, available_together=met, declined=True)
    return f"Decline {found.title}{_end(edit, floor, found, ChallengeStatus(fate), edit.now)}"


@action
def withdraw(edit: Edit, challenge: int) -> str:
    found = _pending(challenge)
    _end(edit, read_floor(edit.desk), found, ChallengeStatus.WITHDRAWN, edit.now)
    return f"Withdraw {found.title}"


def both_available(floor: Floor, challenge: Challenge) -> bool:
    """Checked in, and not playing."""
    pair = [floor.attendees.get(player) for player in challenge.players]
    return all(attendee is not None and attendee.state is not State.PLAYING for attendee in pair)


def declining_forfeits(desk: Desk, floor: Floor, challenge: Challenge) -> bool:
    return (challenge.met or both_available(floor, challenge)) and _can_be_played(desk, challenge)


def battle_of(floor: Floor, challenge: Challenge) -> BattleInfo | None:
    """Where the two are seated for their duel, or playing it."""
    attendee = floor.attendees.get(challenge.challenger)
    if attendee is None or attendee.battle is None:
        return None
    battle = floor.battles[attendee.battle]
    theirs = {player.id for player in battle.players} == set(challenge.players)
    return battle if theirs and battle.category.id == challenge.category else None


def tick(desk: Desk, floor: Floor) -> None:
    """The scheduler's part. It writes only when there is something to do."""
    now = desk.clock()
    for challenge in pending(desk):
        if now >= challenge.expires_at:
            if not under_way(floor, challenge):
                _lapse(desk, challenge.id)
            continue
        if not challenge.met and both_available(floor, challenge):
            with desk.store.writing():
                MeetingRow.insert(challenge=challenge.id).on_conflict_ignore().execute()
        claim = _claim(floor, challenge, now)
        if claim and _free_battle(desk, floor, claim) and _can_be_played(desk, challenge):
            _seat(desk, challenge.id)
            floor = read_floor(desk)


@action
def _lapse(edit: Edit, challenge: int) -> str:
    floor = read_floor(edit.desk)
    for found in _read((ChallengeRow.id == challenge) & ChallengeRow.ended_at.is_null()):
        if not under_way(floor, found):
            fate = rules.fate(
                found.expires_at, edit.now, available_together=found.met and _can_be_played(edit.desk, found)
            )
            return f"{found.title} lapsed{_end(edit, floor, found, ChallengeStatus(fate), found.expires_at)}"
    return ""


@action
def _seat(edit: Edit, challenge: int) -> str:
    floor = read_floor(edit.desk)
    for found in _read(ChallengeRow.id == challenge):
        claim = _claim(floor, found, edit.now)
        if claim and (battle := _free_battle(edit.desk, floor, claim)):
            reservations.seat(edit, floor, claim, battle)
            stations.make_room(edit, battle)
            _note_offer(challenge, edit.now)
            return f"Give {battle.name} to {found.title}"
    return ""


def _claim(floor: Floor, challenge: Challenge, now: float) -> Claim | None:
    """None unless the duel could be played at once."""
    rested = challenge.offered_at is None or now - challenge.offered_at >= OFFER_AGAIN
    if challenge.status is not ChallengeStatus.ACCEPTED or not rested or not both_available(floor, challenge):
        return None
    pair = [floor.attendees[player] for player in challenge.players]
    if any(attendee.reserved or attendee.state is State.AWAY for attendee in pair):
        return None
    if pair[0].party is not None and pair[0].party == pair[1].party and not pair[0].rivals:
        return None  # until the party asks to play against each other, or breaks up
    owner, sides = Owner(ChallengeClaimant.kind, challenge.id), {0: pair[:1], 1: pair[1:]}
    return Claim(owner, challenge.category, sides, math.inf, challenge.title)


def _free_battle(desk: Desk, floor: Floor, claim: Claim) -> BattleInfo | None:
    return reservations.find_battle(floor, claim, reservations.savings(desk, floor)).battle


def _note_offer(challenge: int, now: float) -> None:
    MeetingRow.insert(challenge=challenge, offered_at=now).on_conflict_replace().execute()


def _can_be_played(desk: Desk, challenge: Challenge) -> bool:
    info = categories.get(desk, challenge.category)
    return not _unfit_opponents(desk, info, challenge.challenger, [challenge.challenged])


def _unfit_opponents(desk: Desk, info: CategoryInfo, player: int, others: Sequence[int]) -> dict[int, str]:
    """Those with whom the referee allows the player no duel, each with a clause that players may read."""
    officials = Officials(desk, read_floor(desk))
    referee = Referee(officials.category(info), officials.floor.rules)
    one, *rivals = officials.members(info, [player, *others])
    objections = zip(others, (referee.objection([one, rival]) for rival in rivals), strict=True)
    return {other: objection.public for other, objection in objections if objection}


def under_way(floor: Floor, challenge: Challenge) -> bool:
    battle = battle_of(floor, challenge)
    return battle is not None and battle.running


def _end(edit: Edit, floor: Floor, challenge: Challenge, status: ChallengeStatus, at: float) -> str:
    """Returns what to add to the action's label."""
    if (battle := battle_of(floor, challenge)) and battle.reserved:
        presence.place(edit, floor, battle.seated, None)
    edit.update(ChallengeRow, challenge.id, status=status, ended_at=at)
    if status is not ChallengeStatus.FORFEITED:
        _tell_of_end(edit, challenge, status)
        return ""
    note = "The challenge lapsed." if at >= challenge.expires_at else "The challenge was declined."
    sides = [[player] for player in challenge.players]
    forfeit = NewResult(sides, [1, 2], at, forfeits=[challenge.challenged], note=note)
    edit.update(ChallengeRow, challenge.id, result=results.insert(edit, challenge.category, [forfeit])[0])
    return f": {challenge.challenged_name} forfeits"


def _tell_of_end(edit: Edit, challenge: Challenge, status: ChallengeStatus) -> None:
    """A forfeit needs no message, since it is a result."""
    fate = "lapsed" if status is ChallengeStatus.EXPIRED else f"was {status}"
    messages.tell(edit, challenge.players, f"{challenge.title} {fate}\nNo rating changed.")


def _pending(challenge: int) -> Challenge:
    for found in _read(ChallengeRow.id == challenge):
        if found.ended_at is not None:
            raise Refusal(f"{found.title} is over ({found.status}).")
        return found
    raise Refusal("That challenge no longer exists.")


def _answerable(edit: Edit, challenge: int) -> Challenge:
    found = _pending(challenge)
    if edit.now >= found.expires_at:
        raise Refusal(f"{found.title} has lapsed.")
    return found


def _board(desk: Desk, category: int) -> dict[str, boards.Standing]:
    board = boards.Board(stored_settings.load(desk, ChallengeSettings).board)
    return {standing.name: standing for standing in boards.leaderboard(desk, category, board)}


def _places(board: dict[str, boards.Standing]) -> dict[str, int]:
    return {name: standing.place for name, standing in board.items() if standing.place}


def _opponents(desk: Desk, category: int, player: int) -> set[int]:
    own = [c for c in pending(desk) if c.category == category and player in c.players]
    return {other for challenge in own for other in challenge.players}


def _read(condition: Expression, limit: int | None = None) -> list[Challenge]:
    c, one, other = ChallengeRow, PlayerRow.alias(), PlayerRow.alias()
    found = (
        c.select(
            *(c.id, c.category, c.challenger, c.challenged, one.name, other.name, c.issued_at, c.expires_at),
            *(c.ended_at, c.result, MeetingRow.offered_at, MeetingRow.challenge, c.status),
        )
        .join_from(c, one, on=c.challenger == one.id)
        .join_from(c, other, on=c.challenged == other.id)
        .join_from(c, MeetingRow, JOIN.LEFT_OUTER, on=MeetingRow.challenge == c.id)
        .where(condition)
        .order_by(c.ended_at.desc(), c.id.desc())
        .limit(limit)
    )
    return [
        Challenge._make((*plain, met is not None, ChallengeStatus(status)))
        for *plain, met, status in bulk.rows(found)
    ]
