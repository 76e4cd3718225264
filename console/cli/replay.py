"""`juggler replay`: the stored passes again, under other rules."""

import argparse
from collections.abc import Sequence
from typing import Any

from console.cli.arguments import assignment, text
from console.cli.database import add_database_option, opened
from console.cli.report import Report, table, timestamp
from console.desk.events import events
from console.desk.juggling.passes import PassSummary
from console.desk.lab.replay import replay
from console.desk.league import categories
from console.desk.league.categories import CategoryInfo
from console.errors import Refusal, refusing_at
from console.files.values.dates import local_time
from console.juggler.debug.what_if import LIMITS, Knob, in_words
from console.lobby import JugglerRules
from console.words import listing


def configure(parser: argparse.ArgumentParser) -> None:
    add_database_option(parser)
    parser.add_argument("--event", type=text, metavar="NAME", help="default: every stored pass")
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        type=text,
        metavar="NAME=VALUE",
        help="a rule, such as overdue_minutes=10, or a category's limit, such as teams.min_players=4",
    )


def run(arguments: argparse.Namespace) -> Report:
    with opened(arguments.db) as desk:
        edits = dict(_edit(each, categories.listed(desk)) for each in arguments.set)
        event = None if arguments.event is None else events.find(desk, arguments.event)
        found = replay(desk, event, edits)
    data = {
        "passes": found.passes,
        "changed": len(found.changed),
        "differences": [
            _named(each.stored)
            | {
                "seated_before": each.seated_before,
                "seated": each.seated,
                "players": [
                    {"name": it.player, "before": it.before, "after": it.after} for it in each.differences
                ],
            }
            for each in found.changed
        ],
        "unrepeatable": [_named(each.stored) | {"why": each.why} for each in found.unrepeatable],
    }
    rows = [
        (
            f"{local_time(it.stored.at):%Y-%m-%d %H:%M:%S}",
            it.seated_before,
            it.seated,
            in_words(it.differences),
        )
        for it in found.changed
    ]
    listed = [table(("Pass", "Seated", "Would seat", "What differs"), rows), ""] if rows else []
    return Report(data, "\n".join([*listed, found.sentence, *found.caveats]))


def _edit(written: str, known: Sequence[CategoryInfo]) -> tuple[Knob, Any]:
    with refusing_at(f"--set {written}"):
        name, value = assignment(written)
        category, dot, limit = name.rpartition(".")
        if not dot:
            JugglerRules().changed({name: value})
            return Knob("rule", "", name), value
        if limit not in LIMITS:
            raise Refusal(f"A category's limits are {listing(list(LIMITS))}.")
        if limit == "rating_gap" and value == "any":
            value = None
        elif type(value) is not int or value < 0:
            raise Refusal("A limit is a whole number, from 0 up.")
        return Knob("limit", categories.pick(known, category).key, limit), value


def _named(stored: PassSummary) -> dict[str, Any]:
    return {"pass": stored.id, "at": timestamp(stored.at)}
