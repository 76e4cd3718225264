"""An event that took place, as a venue for the Lab: who came and went when, and how long the games took."""

import statistics
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from console.desk.core.action import Desk
from console.desk.database import DeskAddress
from console.desk.events import stints
from console.desk.events.events import Event
from console.desk.events.stints import WAITS, Doing, Stint
from console.desk.lab.venue import LEAST_SECONDS, read_venue
from console.desk.league import roster
from console.errors import Refusal
from console.lobby import Player
from console.simulation import Contender, EveningSettings, StudyResult, Venue, run_study
from console.simulation.crowd import MOST_PLAYERS, RealEvening, Visit
from console.words import count


def read_event(desk: Desk, event: Event) -> tuple[Venue, str]:
    """With today's battles, ratings and preferences. The sentence says how the event really went."""
    with desk.reading():
        venue, found, end = read_venue(desk), stints.by_player(desk, event), stints.until(desk, event)
        names = roster.names_of(desk, found)
    players = {player.name: player for player in venue.roster or ()}
    present = {
        player: [s for s in own if s.doing is not Doing.AWAY and s.end > s.start]
        for player, own in found.items()
    }
    came = {names[player]: own for player, own in present.items() if own and names[player] in players}
    games = [game for played in stints.games(found).values() for game, _ in played]
    if not games or len(came) < 2:
        raise Refusal(f"No game of {event.name} was started on the Floor, so there is nothing to play again.")
    if len(came) > MOST_PLAYERS:
        raise Refusal(f"{len(came):,} people came to {event.name}, and the Lab takes {MOST_PLAYERS} at most.")
    start = min(own[0].start for own in came.values())
    by_battle, by_category = defaultdict(list), defaultdict(list)
    for game in games:
        if (seconds := game.end - game.start) >= LEAST_SECONDS and not (event.is_open and game.end == end):
            by_battle[game.battle, game.game].append(seconds)
            by_category[game.game].append(seconds)
    visits = tuple(_visit(players[name], own, start) for name, own in came.items())
    real = RealEvening(max(visit.leaves for visit in visits), visits, dict(by_battle))
    waits = [wait for own in came.values() for wait in _waits(own)] or [0]
    minutes = statistics.fmean(waits) / 60
    went = f"As it happened: {count(len(games), 'game')}, and a mean wait of {minutes:.1f} min."
    return replace(venue, real=real, game_seconds={**venue.game_seconds, **by_category}), went


def study_event(
    address: DeskAddress,
    event: Event,
    settings: EveningSettings,
    contenders: Sequence[Contender],
    progress: Callable[[float], None],
) -> tuple[list[StudyResult], str]:
    """For a worker process."""
    with address.desk() as desk:
        venue, went = read_event(desk, event)
    return run_study(venue, settings, contenders, progress), went


def _visit(player: Player, own: Sequence[Stint], start: float) -> Visit:
    breaks = tuple(
        (one.end - start, later.start - start) for one, later in pairwise(own) if later.start > one.end
    )
    tickets = tuple((stint.start - start, stint.game) for stint in own if stint.doing is Doing.QUEUED)
    return Visit((player,), own[0].start - start, own[-1].end - start, breaks, tickets)


def _waits(own: Sequence[Stint]) -> list[float]:
    """A wait goes on through joining or leaving a queue."""
    waits: list[float] = []
    for before, stint in zip([None, *own], own, strict=False):
        if stint.doing in WAITS:
            goes_on = before is not None and before.doing in WAITS and before.end == stint.start
            waits.append(stint.end - stint.start + (waits.pop() if goes_on else 0))
    return waits
