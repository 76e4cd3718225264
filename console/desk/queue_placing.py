"""Finding a battle for a queue's match."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from console.desk import presence, queue_state
from console.desk.core import Edit
from console.desk.floor import Attendee, BattleInfo, Floor
from console.desk.queue_state import QueueState
from console.flexmatch import life
from console.flexmatch.queue import Proposal, Queue
from console.lobby import State
from console.store.models.queue import TicketRow
from console.words import count, listing


class Berth(NamedTuple):
    battle: BattleInfo | None
    why_not: str = ""


def free_places(state: QueueState, battle: BattleInfo) -> int:
    """How many can still join a running battle."""
    teams_hold = max(stage.most_players for stage in state.rule_set.stages)
    free = min(battle.capacity, teams_hold) - len(battle.playing)
    return max(0, min(free, _spare_stations(state.floor, battle)) if battle.stations else free)


def largest_battle(state: QueueState) -> int | None:
    """The most players that any managed battle of the category can ever hold."""
    sizes = [
        min(battle.capacity, battle.stations.size) if battle.stations else battle.capacity
        for battle in _battles(state)
        if battle.managed
    ]
    return max(sizes, default=None)


def berth(state: QueueState, proposal: Proposal) -> Berth:
    """The emptiest, then smallest, free battle that holds the match, or why there is none."""
    players = _as_seated(state, proposal)
    if proposal.battle is not None:
        battle = state.floor.battles[int(proposal.battle)]
        if (free := free_places(state, battle)) < len(players):
            return Berth(None, f"{battle.name} has {count(free, 'free place')}, and it needs {len(players)}.")
        return Berth(battle)
    battles = _battles(state)
    if not battles:
        return Berth(None, f"There is no {state.category.title} battle. Add one on the Floor.")
    causes = {battle.id: _hindrance(state.floor, battle, players, proposal.created) for battle in battles}
    if vacant := [battle for battle in battles if not causes[battle.id]]:
        return Berth(min(vacant, key=lambda battle: (len(battle.seated), battle.capacity)))
    return Berth(None, f"{listing([f'{battle.name} {causes[battle.id]}' for battle in battles])}.")


def seatings(state: QueueState) -> Iterator[tuple[Proposal, BattleInfo]]:
    """The matches that can have a battle now, oldest first, each with its battle."""
    for proposal in state.queue.placing:
        if battle := berth(state, proposal).battle:
            yield proposal, battle
            comers = _as_seated(state, proposal)
            taken = (
                replace(battle, playing=battle.playing + comers)
                if battle.running
                else replace(battle, seated=comers)
            )
            state = replace(
                state, floor=replace(state.floor, battles={**state.floor.battles, battle.id: taken})
            )


def seat(edit: Edit, state: QueueState, proposal: Proposal, battle: BattleInfo) -> None:
    own = Queue(tuple(state.requests[ticket] for ticket in proposal.match.tickets), (proposal,))
    queue_state.save(edit, state, life.complete(own, proposal.id, edit.now).queue)
    outcome = "Joined the running" if battle.running else "Seated in"
    edit.update(TicketRow, map(int, proposal.match.tickets), message=f"{outcome} {battle.name}.")
    because = f"matched by the {state.category.title} queue"
    if proposal.match.region:
        because += f", to play in {proposal.match.region}"
    if not battle.running:
        presence.place(edit, state.floor, battle.seated, None)
    doing = State.PLAYING if battle.running else State.READY
    for number, team in state.newcomers(proposal).items():
        presence.place(
            edit, state.floor, team, battle.id, state=doing, reserved=True, team=number, because=because
        )


def _as_seated(state: QueueState, proposal: Proposal) -> tuple[Attendee, ...]:
    teams = state.newcomers(proposal).items()
    return tuple(player._replace(reserved=True, team=number) for number, team in teams for player in team)


def _battles(state: QueueState) -> list[BattleInfo]:
    return [battle for battle in state.floor.battles.values() if battle.category.id == state.category.id]


def _hindrance(floor: Floor, battle: BattleInfo, players: tuple[Attendee, ...], matched_at: float) -> str:
    if not battle.managed:
        return "is not managed"
    if len(players) > battle.capacity:
        return f"has only {count(battle.capacity, 'seat')}"
    if battle.running:
        return "is running"
    if not _gives_way(battle, matched_at):
        return f"has {count(len(battle.seated), 'player')} seated"
    if battle.stations and (spare := _spare_stations(floor, battle) + len(battle.seated)) < len(players):
        return f"needs {len(players)} of {battle.stations.name}, with {max(0, spare)} free"
    return floor.obstacle(replace(battle, seated=players))


def _gives_way(battle: BattleInfo, matched_at: float) -> bool:
    """The juggler also seats people for a battle's next game, which would keep a match waiting for ever.

    So those whom it placed make room, unless they were enough for a game before the match was made.
    """
    if any(sitter.manual or sitter.pinned or sitter.reserved for sitter in battle.seated):
        return False
    return sum((sitter.seated_at or 0) < matched_at for sitter in battle.seated) < battle.category.min_players


def _spare_stations(floor: Floor, battle: BattleInfo) -> int:
    """Those who sit waiting for a start have a claim on theirs too."""
    sharing = [other for other in floor.battles.values() if other.stations == battle.stations]
    return (battle.stations.size if battle.stations else 0) - sum(len(other.players) for other in sharing)
