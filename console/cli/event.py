"""juggler event"""

import argparse

from console.cli.arguments import text
from console.cli.database import add_database_option, opened
from console.cli.report import Report, table, timestamp
from console.desk.core.action import Desk
from console.desk.events import events, sequel, sign_ups, standings
from console.desk.events.events import Event
from console.errors import Refusal
from console.words import count


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "verb", choices=["start", "end", "show", "next"], help="next starts one like the latest"
    )
    parser.add_argument("name", nargs="?", type=text, metavar="NAME", help="for show, default: the latest")
    add_database_option(parser)


def run(arguments: argparse.Namespace) -> Report:
    verb, name = arguments.verb, arguments.name
    if verb == "start" and name is None:
        raise Refusal("An event needs a name: juggler event start NAME.")
    if verb in ("end", "next") and name is not None:
        raise Refusal(f"event {verb} takes no name.")
    with opened(arguments.db) as desk:
        if verb == "start":
            events.start(desk, name)
        elif verb == "end":
            events.end(desk)
        elif verb == "next":
            sequel.start(desk, events.find(desk).id)
        return _report(desk, events.find(desk, name if verb == "show" else None))


def _report(desk: Desk, event: Event) -> Report:
    with desk.reading():
        found, guests = standings.of_event(desk, event), sign_ups.guests(desk, event)
    signed_up, came = [g.name for g in guests if g.signed_up], [g.name for g in guests if g.came]
    data = {
        "name": event.name,
        "started_at": timestamp(event.started_at),
        "ended_at": None if event.ended_at is None else timestamp(event.ended_at),
        "games": found.games,
        "signed_up": signed_up,
        "came": came,
        "standings": [
            {
                "place": line.place,
                "name": line.name,
                "points": line.points,
                "parts": found.parts_as_json(line),
            }
            for line in found.lines
        ],
    }
    tally = f"{len(signed_up):,} signed up, {len(came):,} came, {count(found.games, 'game')}."
    rows = [(line.place, line.name, line.points, found.sum_of(line)) for line in found.lines]
    board = f"\n\n{table(('Place', 'Player', 'Points', 'From'), rows)}" if rows else ""
    return Report(data, f"{event.name}\n{event.dates}. {tally}{board}")
