"""What there is to tell of an event."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from statistics import median
from typing import Any

from console.desk.core import rating_backlog
from console.desk.core.action import Desk
from console.desk.events import sign_ups, standings
from console.desk.events.events import Event
from console.desk.events.standings import EventStandings
from console.desk.league.categories import CategoryInfo
from console.files.export import recap as documents
from console.files.export.recap import Bracket, Highlight, Placing, Recap
from console.rating.highlights import Highlights, highlights
from console.rating.standings import tally
from console.store import bulk
from console.words import count, listing

MOST_NAMES = 6
MOST_LEADERS = 4  # they are set large


def of_event(desk: Desk, event: Event) -> Recap:
    with desk.reading():
        table = standings.of_event(desk, event)
        came = sum(guest.came for guest in sign_ups.guests(desk, event))
        rated = {
            info.title: _highlights(info, event) for info in table.categories.values() if info.rating.rated
        }
        names = dict(bulk.execute("SELECT id, name FROM player"))
        waits = _waits(event)
    return Recap(
        event.name,
        f"{event.dates}  ·  {count(came, 'player')}  ·  {count(table.games, 'game')}",
        list(_champions(table)),
        [*_upset(rated, names), *_most_improved(rated, names), *waits],
        [Placing(line.place, line.name, line.points, table.sum_of(line)) for line in table.lines],
        str(event.scoring),
        [Bracket(contest.name, contest.rounds) for contest in table.contests if contest.rounds],
    )


def export(desk: Desk, event: Event, path: Path) -> int:
    """Returns how many players it lists."""
    recap = of_event(desk, event)
    documents.write(path, recap)
    return len(recap.standings)


def _champions(table: EventStandings) -> Iterator[Highlight]:
    """The event's comes first."""
    if best := [line for line in table.lines if line.place == 1 and line.points]:
        title = "In the lead" if table.event.is_open else "Champion" if len(best) == 1 else "Champions"
        points = count(best[0].points, "point") + (" each" if len(best) > 1 else "")
        if any(line.place > 1 and line.points == best[0].points for line in table.lines):
            points += ", ahead on record"
        yield Highlight(title, listing([line.name for line in best], MOST_LEADERS), points)
    for contest in table.contests:
        if contest.champion:
            yield Highlight(contest.name, contest.champion, "Won the tournament")
    for category in table.categories.values():
        firsts = [
            (line.name, f"1st of {part.field:,}: {tally(part.record)}")
            for line in table.lines
            for part in line.parts
            if part.category == category.id and part.place == 1 and part.record and part.record.score
        ]
        if firsts:
            how = firsts[0][1] if len({how for _, how in firsts}) == 1 else "Level on the share of games won"
            yield Highlight(category.title, listing([name for name, _ in firsts], MOST_NAMES), how)


def _highlights(category: CategoryInfo, event: Event) -> Highlights:
    owned = f"SELECT id FROM result WHERE category_id = ? AND {event.owns_result}"
    results = {result for (result,) in bulk.execute(owned, (category.id, *event.span))}
    start, games = (event.started_at, 0), []
    for result, game in rating_backlog.games(category.id, start):
        if game.at > event.span[1]:
            break
        if result in results:
            games.append(game)
    players: set[Any] = {player for game in games for team in game.teams for player in team}
    replay = rating_backlog.resume(category.id, category.rating, players, start)
    ahead = rating_backlog.timeline(category.id, players).after(event.started_at)
    return highlights(replay, ahead.with_games(games))


def _upset(rated: Mapping[str, Highlights], names: Mapping[object, str]) -> Iterator[Highlight]:
    if upsets := [(found.upset, title) for title, found in rated.items() if found.upset]:
        upset, title = min(upsets, key=lambda each: each[0].chance)
        winners, losers = (
            listing([names[player] for player in side]) for side in (upset.winners, upset.losers)
        )
        chance = f"{upset.chance:.0%}" if upset.chance >= 0.01 else "under 1%"
        yield Highlight(
            "Biggest upset", f"{winners} beat {losers}", f"{title}: the ratings gave them {chance}"
        )


def _most_improved(rated: Mapping[str, Highlights], names: Mapping[object, str]) -> Iterator[Highlight]:
    gains = {(p, title): gain for title, found in rated.items() for p, gain in found.gains.items()}
    if gains and (most := max(gains.values())) > 0:
        best = [key for key, gain in gains.items() if gain == most]
        who, where = sorted({names[player] for player, _ in best}), sorted({title for _, title in best})
        yield Highlight("Most improved", listing(who), f"Rating up {most:,} in {listing(where)}")


def _waits(event: Event) -> list[Highlight]:
    stored = bulk.execute("SELECT seconds FROM waits WHERE at BETWEEN ? AND ?", event.span)
    waits = [wait for (seconds,) in stored for wait in json.loads(seconds)]
    if not waits:
        return []
    typical, longest = _minutes(median(waits)), _minutes(max(waits))
    return [Highlight("Typical wait for a game", typical.capitalize(), f"The longest was {longest}")]


def _minutes(seconds: float) -> str:
    return count(round(seconds / 60), "minute") if seconds >= 60 else "under a minute"
