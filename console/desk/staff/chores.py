"""The staff's actions. Unlike the operator, they cannot overrule the referee.

`seen` is the mark, from second_desk.py, with which the thing was shown. Without it, it is taken as it stands.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from console.desk.core.action import Edit, action
from console.desk.discord import members
from console.desk.floor import games, presence
from console.desk.floor.state import Attendee, BattleInfo, read_floor
from console.desk.ladder import corrections, result_log, results
from console.desk.ladder.result_log import Logged, ResultFilter
from console.desk.ladder.results import NewResult
from console.desk.lan import access, ready_check, reported_results, self_service
from console.desk.league import roster
from console.desk.staff import second_desk
from console.desk.tournaments import hosting, matches
from console.desk.tournaments import state as tournaments
from console.errors import Refusal
from console.lobby import State
from console.store.models.discord import MemberRow
from console.store.models.floor import BattleRow, PresenceRow
from console.store.models.lan import PhoneRow
from console.store.models.league import PlayerRow
from console.store.models.results import ResultRow
from console.store.models.tournaments import FixtureRow, TournamentRow
from console.tournament.model import Ranks

ANYWHERE = -1
SAME_GAME = 120  # seconds


@action
def check_in(edit: Edit, name: str) -> str:
    """A name that is new joins the roster."""
    [player] = roster.enrol(edit, roster.valid_names([name]))
    in_vain = f"{roster.who(edit.desk, [player])} is already checked in."
    return second_desk.once(
        edit, lambda: presence.check_in.within(edit, [player]), in_vain, PlayerRow, player
    )


@action
def check_out(edit: Edit, player: int) -> str:
    in_vain = f"{roster.who(edit.desk, [player])} is not checked in."
    return second_desk.once(
        edit, lambda: presence.check_out.within(edit, [player]), in_vain, PlayerRow, player
    )


@action
def set_state(edit: Edit, player: int, state: State) -> str:
    attendee = _attendee(edit, player)
    if attendee.state is state:
        second_desk.too_late(edit, f"{attendee.name} is already {state}.", PresenceRow, attendee.presence)
    return presence.set_state.within(edit, [player], state)


@action
def seat(edit: Edit, player: int, battle: int | None, seen_in: int | None = ANYWHERE) -> str:
    """`seen_in` is the battle in which they were shown, or None for the pool."""
    attendee = _attendee(edit, player)
    is_there = attendee.battle == battle and attendee.state is State.READY
    if is_there or seen_in not in (ANYWHERE, attendee.battle):
        where = "the pool" if attendee.battle is None else read_floor(edit.desk).battles[attendee.battle].name
        second_desk.too_late(edit, f"{attendee.name} is in {where} by now.", PresenceRow, attendee.presence)
    return self_service.take_seat.within(edit, player, battle)


@action
def start(edit: Edit, battle: int, at_once: bool = False, seen: str | None = None) -> str:
    """With a ready check if those are on, unless `at_once`."""
    info = _battle(edit, battle, seen)
    begin = ready_check.start_now if at_once else ready_check.begin
    in_vain = f"{info.name} is in its ready check."
    return second_desk.once(edit, lambda: begin.within(edit, battle), in_vain, BattleRow, battle)


@action
def stop(edit: Edit, battle: int, seen: str | None = None) -> str:
    _battle(edit, battle, seen)
    return games.stop.within(edit, battle)


@action
def finish(
    edit: Edit,
    battle: int,
    ranks: Sequence[int],
    forfeit: bool = False,
    score: str = "",
    seen: str | None = None,
) -> str:
    """It also settles whatever the players reported. With `forfeit`, the last side abandoned it."""
    _battle(edit, battle, seen)
    return reported_results.confirm.within(edit, battle, ranks, forfeit=forfeit, score=score)


@action
def dismiss_report(edit: Edit, battle: int, seen: str | None = None) -> str:
    in_vain = f"{_battle(edit, battle, seen).name} has no report."
    return second_desk.once(
        edit, lambda: reported_results.dismiss.within(edit, battle), in_vain, BattleRow, battle
    )


@action
def settle_claim(edit: Edit, phone: int, approve: bool) -> str:
    if all(claim.id != phone for claim in access.phones(edit.desk, access.PhoneStatus.PENDING)):
        second_desk.too_late(edit, "That phone is no longer waiting for approval.", PhoneRow, phone)
    return (access.approve if approve else access.refuse).within(edit, phone)


@action
def settle_member(edit: Edit, member: int, approve: bool) -> str:
    if all(claim.id != member for claim in members.listed(edit.desk, members.MemberStatus.PENDING)):
        second_desk.too_late(edit, "That account is no longer waiting for approval.", MemberRow, member)
    return (members.approve if approve else members.refuse).within(edit, member)


@action
def record(edit: Edit, category: int, result: NewResult, again: bool = False) -> str:
    """A game that had no battle. Unless `again`, it is taken for one that was recorded a moment ago."""
    for logged in () if again else result_log.page(edit.desk, ResultFilter(category=category)).results:
        if (
            edit.now - logged.recorded_at < SAME_GAME
            and not logged.voided
            and _sides(logged.plain) == _sides(result)
        ):
            sentence = "A game between these players was recorded a moment ago."
            second_desk.too_late(edit, sentence, ResultRow, logged.id)
    return results.record.within(edit, category, result)


@action
def correct(
    edit: Edit, result: int, ranks: Sequence[int], score: str | None = None, seen: str | None = None
) -> str:
    """`ranks` are in the order of its sides. A side that is no longer last has not forfeited."""
    old = _result(edit, result, seen)
    plain = old.plain
    last = {p for team, rank in zip(plain.teams, ranks, strict=False) if rank > min(ranks) for p in team}
    new = replace(plain, ranks=ranks, score=old.score if score is None else score)
    new = replace(new, forfeits=last.intersection(plain.forfeits))
    return corrections.correct.within(edit, result, old.category, new)


@action
def set_voided(edit: Edit, result: int, voided: bool, seen: str | None = None) -> str:
    if bool(_result(edit, result, seen).voided) == voided:
        second_desk.too_late(
            edit, f"That result is {'already' if voided else 'not'} void.", ResultRow, result
        )
    return corrections.set_voided.within(edit, [result], voided)


@action
def begin_tournament(edit: Edit, tournament: int) -> str:
    if (cup := tournaments.get(edit.desk, tournament)).begun:
        second_desk.too_late(edit, f"{cup.name} has already begun.", TournamentRow, tournament)
    return hosting.begin.within(edit, tournament)


@action
def decide_match(
    edit: Edit, tournament: int, match: str, ranks: Ranks, score: str = "", seen: str | None = None
) -> str:
    _check_match(edit, tournament, match, ranks, seen)
    return matches.decide.within(edit, tournament, match, ranks, score)


@action
def reopen_match(edit: Edit, tournament: int, match: str, seen: str | None = None) -> str:
    _check_match(edit, tournament, match, None, seen)
    return matches.reopen.within(edit, tournament, match)


@action
def mark_absent(
    edit: Edit, tournament: int, match: str, absent: Collection[int], seen: str | None = None
) -> str:
    _check_match(edit, tournament, match, None, seen)
    return matches.no_show.within(edit, tournament, match, absent)


def _sides(result: NewResult) -> set[frozenset[int]]:
    return set(map(frozenset, result.teams))


def _attendee(edit: Edit, player: int) -> Attendee:
    floor = read_floor(edit.desk)
    if player not in floor.attendees:
        second_desk.too_late(edit, f"{roster.who(edit.desk, [player])} is not checked in.", PlayerRow, player)
    return floor.attendees[player]


def _battle(edit: Edit, battle: int, seen: str | None) -> BattleInfo:
    info = read_floor(edit.desk).battle(battle)
    second_desk.check(edit, seen, second_desk.mark_of_battle(info), info.name, BattleRow, battle)
    return info


def _result(edit: Edit, result: int, seen: str | None) -> Logged:
    found = result_log.get(edit.desk, result)
    mark = second_desk.mark_of_result(edit.desk, found)
    second_desk.check(edit, seen, mark, "That result", ResultRow, result)
    return found


def _check_match(edit: Edit, tournament: int, match: str, ranks: Ranks | None, seen: str | None) -> None:
    cup = tournaments.get(edit.desk, tournament)
    found = cup.match(match)
    mark, fixture = second_desk.mark_of_match(found), cup.fixtures.get(found.meeting)
    second_desk.check(edit, seen, mark, cup.title(found), FixtureRow, fixture.id if fixture else 0)
    if not found.is_open and matches.would_undo(edit.desk, tournament, match, ranks):
        raise Refusal(f"Later matches rest on {cup.title(found)}, so only the host can change it.")
