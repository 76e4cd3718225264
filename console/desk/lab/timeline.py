"""An event from start to end: a row for each battle and each player, and the passes among them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from console.desk.core.action import Desk
from console.desk.database import DeskAddress
from console.desk.events import stints
from console.desk.events.events import Event
from console.desk.events.stints import WAITS, Stint
from console.desk.juggling import passes
from console.desk.juggling.passes import PassSummary
from console.desk.league import roster
from console.errors import Refusal
from console.lobby import Lobby, State
from console.memory import without_cycle_collection
from console.names import name_key
from console.store import bulk


class Lane(NamedTuple):
    name: str
    stints: Sequence[Stint]
    player: int | None = None  # None for a battle
    casts: Sequence[Sequence[str]] = ()  # who played each game of a battle
    longest_wait: Stint | None = None


@dataclass(frozen=True)
class EventTimeline:
    start: float
    end: float
    battles: Sequence[Lane]
    players: Sequence[Lane]  # whoever had the longest wait first
    passes: Sequence[PassSummary]  # oldest first

    def passes_during(self, stint: Stint) -> list[PassSummary]:
        return [each for each in self.passes if stint.start <= each.at <= stint.end]


@without_cycle_collection()
def of_event(desk: Desk, event: Event) -> EventTimeline:
    with desk.reading():
        found = stints.by_player(desk, event)
        names = roster.names_of(desk, found)
        made = passes.listed(desk, event.span)[::-1]
    battles = [
        Lane(battle, [game for game, _ in games], None, [[names[p] for p in cast] for _, cast in games])
        for battle, games in stints.games(found).items()
    ]
    battles.sort(key=lambda lane: (lane.stints[0].game, len(lane.name), name_key(lane.name)))
    players = [Lane(names[player], own, player, (), _longest_wait(own)) for player, own in found.items()]
    players.sort(key=lambda lane: (wait.start - wait.end if (wait := lane.longest_wait) else 0, lane.name))
    return EventTimeline(event.started_at, stints.until(desk, event), battles, players, made)


def _longest_wait(own: Sequence[Stint]) -> Stint | None:
    waits = {stint.end - stint.start: stint for stint in reversed(own) if stint.doing in WAITS}
    return waits[max(waits)] if waits else None


def leaving_out(desk: Desk, player: int, among: Sequence[int]) -> dict[int, str]:
    """Those passes that saw the player waiting and gave them no game, each with their name in it."""
    with desk.reading():
        known = bulk.execute(
            "SELECT key FROM player WHERE id = ? UNION SELECT key FROM alias WHERE player_id = ?",
            (player, player),
        )
        keys = {key for (key,) in known}
    found = {}
    for pass_id in among:
        try:
            lobby, outcome = passes.load(desk, pass_id)
        except Refusal:  # deleted meanwhile, or damaged
            continue
        if (name := _waiting_as(lobby, keys)) and name not in outcome.seats():
            found[pass_id] = name
    return found


def leaving_out_at(address: DeskAddress, player: int, among: Sequence[int]) -> dict[int, str]:
    """For a worker process."""
    with address.desk() as desk:
        return leaving_out(desk, player, among)


def _waiting_as(lobby: Lobby, keys: set[str]) -> str | None:
    return next((p.name for p in lobby.players if p.state is State.READY and name_key(p.name) in keys), None)
