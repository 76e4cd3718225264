"""juggler tournament"""

import argparse
import math
from dataclasses import replace
from pathlib import Path
from typing import Any

from console.cli.arguments import text
from console.cli.database import add_database_option, opened
from console.cli.report import Report, table, timestamp
from console.desk.core.action import Desk, editing
from console.desk.league import categories, roster
from console.desk.league.categories import CategoryInfo
from console.desk.tournaments import entries, hosting, state, view
from console.desk.tournaments.entries import Entry
from console.desk.tournaments.state import Setup
from console.desk.tournaments.view import MatchView, Phase, Stage, TournamentView
from console.errors import Refusal, refusing_at
from console.files.documents.tournament_plan import PlanFile, read_plan
from console.files.values.dates import local_time
from console.names import name_key
from console.tournament.model import Plan, Table

_USAGE = {"create": ["PLAN"], "withdraw": ["NAME", "ENTRANT"], "show": ["NAME"]}


def configure(parser: argparse.ArgumentParser) -> None:
    add_database_option(parser)
    parser.add_argument("verb", choices=_USAGE, help="create PLAN, withdraw NAME ENTRANT, or show NAME")
    parser.add_argument("words", nargs="+", type=text, metavar="WORD", help="the plan's file, or the names")


def run(arguments: argparse.Namespace) -> Report:
    verb, words = arguments.verb, arguments.words
    if len(words) != len(_USAGE[verb]):
        raise Refusal(
            f"Write it as: tournament {verb} {' '.join(_USAGE[verb])}. Quote a name that has spaces."
        )
    written = read_plan(Path(words[0])) if verb == "create" else None
    with opened(arguments.db) as desk:
        if written:
            with refusing_at(words[0]):
                _create(desk, written)
        cup = state.find(desk, written.name if written else words[0])
        if verb == "withdraw":
            player = roster.find(desk, words[1:]).get(name_key(words[1]), 0)
            alone = cup.entrant_of.get(player)
            entrant = alone if alone and not alone.is_team else cup.entrant_called(words[1])
            entries.withdraw(desk, cup.id, entrant.id)
        shown = view.show(desk, cup.id)
    return Report(_data(shown), _text(shown))


def _create(desk: Desk, written: PlanFile) -> None:
    category = categories.find(desk, written.category)
    setup = Setup(
        *(written.name, category.id, _filled_in(written, category), written.team_size),
        *(written.battles, written.rest, written.open_entry, written.starts_at),
    )
    entrants = [Entry(*each) for each in written.entrants]
    with editing(desk) as edit:
        at_once = written.starts_at is None or written.starts_at <= edit.now
        edit.label = hosting.create.within(edit, setup, entrants, at_once, written.by_rating)
        if not (at_once or written.open_entry) and (shortfall := state.find(desk, written.name).shortfall):
            raise Refusal(f"{written.name} could not begin: {shortfall}.")


def _filled_in(written: PlanFile, category: CategoryInfo) -> Plan:
    plan, side = written.plan, max([1, written.team_size, *(len(players) for players, _ in written.entrants)])
    heat_size = plan.heat_size or hosting.usual_heat_size(category, side)
    return replace(plan, best_of=plan.best_of or category.best_of, heat_size=heat_size)


def _data(cup: TournamentView) -> dict[str, Any]:
    matches = sorted(cup.matches.values(), key=lambda match: match.round.number)
    return {
        "name": cup.setup.name,
        "category": cup.category.key,
        "format": cup.setup.plan.format.value,
        "phase": cup.phase.value,
        "finished": cup.phase is Phase.FINISHED,
        "finishes_at": cup.finishes_at and timestamp(cup.finishes_at),
        "waiting_for": cup.waiting_for,
        "matches": [_match(match) for match in matches if match.is_real and match.stage is not Stage.WAITING],
        "upcoming": [_match(match) for match in matches if match.stage is Stage.WAITING],
        "byes": [
            {"round": match.round.number, "entrant": side.label}
            for match in matches
            for side in match.sides
            if match.stage is Stage.BYE and side.entrant
        ],
        "standings": _standings(cup, cup.standings),
        "groups": {group.title: _standings(cup, group) for group in cup.groups},
    }


def _match(match: MatchView) -> dict[str, Any]:
    return {
        "id": match.id,
        "round": match.round.number,
        "title": match.round.title,
        "best_of": match.round.best_of,
        "sides": [side.label for side in match.sides if side.entrant or match.stage is Stage.WAITING],
        "winner": match.winner,
        "walkover": match.walkover,
        "ranks": {side.label: side.rank for side in match.sides if side.rank},
        "score": match.score,
        "stage": match.stage.value,
        "battle": match.battle and match.battle.name,
    }


def _standings(cup: TournamentView, standings: Table) -> list[dict[str, Any]]:
    keys = [column.lower().replace(" ", "_").replace("-", "_") for column in standings.columns]
    return [
        {"place": row.place, "entrant": cup.entrants[row.entrant].name, "settled": row.settled}
        | dict(zip(keys, row.figures, strict=True))
        for row in standings.rows
    ]


def _text(cup: TournamentView) -> str:
    about = [f"{cup.setup.name}: {cup.setup.plan.caption} in {cup.category.title}.", cup.waiting_for]
    if cup.finishes_at is not None:
        verb = "finished at" if cup.phase is Phase.FINISHED else "should finish at about"
        about.append(f"It {verb} {local_time(cup.finishes_at):%H:%M}.")
    parts = [" ".join(filter(None, about))]
    if real := [match for match in cup.matches.values() if match.is_real]:
        parts.append(
            table(
                ("Match", "Round", "Sides", "State"),
                [(m.id, m.round.title, m.title, _state(m)) for m in real],
            )
        )
    for each in (*cup.groups, cup.standings):
        rows = [
            (
                row.place if row.settled or row.figures else "in",
                cup.entrants[row.entrant].name,
                *map(_figure, row.figures),
            )
            for row in each.rows
        ]
        parts += [table(("Place", each.title, *each.columns), rows)] if rows else []
    return "\n\n".join(parts)


def _figure(value: float) -> float:
    return int(value) if value == math.floor(value) else value


def _state(match: MatchView) -> str:
    if match.battle:
        return f"{match.stage} in {match.battle.name}"
    if match.stage is not Stage.DONE:
        return "if needed" if match.if_needed else match.stage.value
    if match.walkover:
        return f"{match.winner} won by walkover" if match.winner else "nobody came"
    return f"{f'{match.winner} won' if match.winner else 'drawn'} {match.score}".strip()
