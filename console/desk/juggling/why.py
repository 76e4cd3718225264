"""Why somebody is where they are now: from the record where it has the answer, or else from a trial pass."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from console.desk.core.action import Desk
from console.desk.floor import lengths, reservations
from console.desk.floor.state import Attendee, Floor
from console.desk.juggling import passes, proposals
from console.desk.juggling.proposals import ProposalStatus
from console.desk.juggling.stale_moves import PlannedMove
from console.juggler.debug import Trace
from console.lobby import State
from console.store import bulk
from console.store.models.passes import PassRow, ProposalRow
from console.words import listing

RECENT_PROPOSALS = 200  # that are searched for the move that seated a player


class Decided(NamedTuple):
    pass_id: int
    at: float
    name: str  # as that pass knew the player


class Answer(NamedTuple):
    sentence: str
    decided: Decided | None = None


def on_record(desk: Desk, floor: Floor, attendee: Attendee) -> Answer | None:
    """None if only a pass on the present floor can say."""
    if attendee.in_tournament:
        return Answer(reservations.why(desk, attendee) or f"{attendee.name} is in a tournament match.")
    answer = _about_casual_games(desk, floor, attendee)
    return answer and answer._replace(sentence=after_next_match(desk, attendee, answer.sentence))


def after_next_match(desk: Desk, attendee: Attendee, sentence: str) -> str:
    """An entrant is first told how they stand in their tournament."""
    return f"{reservations.why(desk, attendee)} {sentence}".lstrip()


def _about_casual_games(desk: Desk, floor: Floor, attendee: Attendee) -> Answer | None:
    name, battle = attendee.name, floor.battles.get(attendee.battle or 0)
    if battle and attendee.reserved and attendee.state is State.READY:
        cause = f" ({attendee.because})" if attendee.because else ""
        return Answer(f"{name} has a seat reserved in {battle.name}{cause}, which the juggler leaves alone.")
    if attendee.ticket is not None and attendee.state is not State.PLAYING:
        queue = next(category.title for category in floor.categories if category.id == attendee.queue)
        return Answer(f"{name} is in the {queue} queue, and the juggler leaves those who queue alone.")
    if proposal := proposals.current(desk, floor):
        for move in proposal.standing:
            if move.player == attendee.id and move.target is not None:
                sentence = f"The proposal moves {name} to {floor.battles[move.target].name}: {move.because}."
                return Answer(sentence, Decided(proposal.pass_id, proposal.at, move.name))
    if battle is None:
        keys = lengths.too_long(desk, floor, lengths.changeover(floor)).get(attendee.id, ())
        titles = listing([each.title for each in floor.categories if each.key in keys], joint="or")
        is_held = keys and attendee.state is State.READY
        return Answer(f"That leaves no time for a game of {titles}.") if is_held else None
    playing = attendee.state is State.PLAYING
    # A move is no longer the answer once the battle that it led to cannot start.
    if attendee.moved_at is not None and attendee.because and (playing or not floor.obstacle(battle)):
        moved = (
            f"is playing in {battle.name}, and was moved there" if playing else f"was moved to {battle.name}"
        )
        return Answer(f"{name} {moved}: {attendee.because}.", _moving_pass(desk, attendee))
    return (
        Answer(f"{name} is playing in {battle.name}, and nobody is moved during a game.") if playing else None
    )


def from_trial(trial: Trace, name: str) -> str:
    for move in trial.outcome.moves:
        if move.player == name and move.target is not None:
            return f"A pass now would move {name} to {move.target}: {move.because}."
    return trial.why(name).sentence


def passed_over_by(desk: Desk, attendee: Attendee) -> Decided | None:
    """The last pass that gave out seats during this wait. A trial would only find them taken."""
    with desk.reading():
        latest = _applied(PassRow.at >= attendee.waiting_since, most=1)
        return next((Decided(pass_id, at, attendee.name) for _, pass_id, at in latest), None)


def left_out_because(packed: bytes, name: str) -> str:
    """Empty unless that pass left them out. It needs no database, so it can run in another process."""
    return passes.retrace(packed).unseated().get(name, "")


def _moving_pass(desk: Desk, attendee: Attendee) -> Decided | None:
    with desk.reading():
        for moves, pass_id, at in _applied(PassRow.at <= attendee.moved_at, most=RECENT_PROPOSALS):
            for move in (
                PlannedMove.from_json(move) for move in json.loads(moves) if move["player"] == attendee.id
            ):
                if move.target == attendee.battle and not move.dropped:
                    return Decided(pass_id, at, move.name)
    return None


def _applied(when: object, most: int) -> Iterable[tuple[str, int, float]]:
    """The moves, the pass and its time, of the proposals that were applied. The latest comes first."""
    return bulk.rows(
        ProposalRow.select(ProposalRow.moves, PassRow.id, PassRow.at)
        .join(PassRow)
        .where(ProposalRow.status == ProposalStatus.APPLIED, when)
        .order_by(-ProposalRow.id)
        .limit(most)
    )
