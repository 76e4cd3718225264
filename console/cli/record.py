"""juggler record"""

import argparse
import time

from console.cli.arguments import moment, text
from console.cli.database import add_category_option, add_database_option, chosen_category, opened
from console.cli.report import Report, timestamp
from console.desk.core import rating_backlog
from console.desk.core.action import editing
from console.desk.database import is_absent
from console.desk.ladder import boards, results
from console.desk.ladder.results import NewResult
from console.desk.league import categories, roster
from console.lobby import DEFAULT_CATEGORIES
from console.names import name_key, valid_name


def configure(parser: argparse.ArgumentParser) -> None:
    add_database_option(parser)
    parser.add_argument("winner", type=text, metavar="A", help="who won")
    parser.add_argument("loser", type=text, metavar="B", help="who lost")
    add_category_option(parser)
    how = parser.add_mutually_exclusive_group()
    how.add_argument("--draw", action="store_true", help="they drew")
    how.add_argument("--forfeit", action="store_true", help="B abandoned the game: a rated loss")
    how.add_argument("--walkover", action="store_true", help="it was never played, and is not rated")
    parser.add_argument(
        "--at", metavar="TIME", help="when it was played, such as 2025-03-14T19:30; default: now"
    )
    parser.add_argument("--score", type=text, default="", help="such as 2:1")
    parser.add_argument("--note", type=text, default="")


def run(arguments: argparse.Namespace) -> Report:
    names = [valid_name(arguments.winner), valid_name(arguments.loser)]
    played_at = moment(arguments.at)

    def duel(winner: int, loser: int) -> NewResult:
        return NewResult(
            [[winner], [loser]],
            [1, 1 if arguments.draw else 2],
            played_at,
            forfeits=[loser] if arguments.forfeit else [],
            walkover=arguments.walkover,
            score=arguments.score,
            note=arguments.note,
        )

    if is_absent(arguments.db):  # bad input must not leave a new database behind
        categories.pick(DEFAULT_CATEGORIES, arguments.category or "1v1")
        loser = 0 if name_key(names[0]) == name_key(names[1]) else 1  # stand-in ids: one name, one player
        results.check(duel(0, loser), dict(enumerate(names)), time.time())
    with opened(arguments.db, create=True) as desk:
        category = chosen_category(desk, arguments.category)
        with editing(desk) as edit:
            result = duel(*roster.enrol(edit, names))
            category.check_draw(result.ranks)
            [result_id] = results.insert(edit, category.id, [result])
            stored = roster.names_of(desk, result.players)
            edit.label = f"Record: {results.headline(result, stored)}"
        rating_backlog.catch_up(desk.store)
        ratings = {name: boards.skill(desk, category, player) for player, name in stored.items()}
    data = {
        "id": result_id,
        "category": category.key,
        "played_at": timestamp(played_at),
        "teams": [[name] for name in stored.values()],
        "ranks": result.ranks,
        "forfeit": arguments.forfeit,
        "walkover": arguments.walkover,
        "score": result.score,
        "note": result.note,
        "ratings": ratings,
    }
    now = ", ".join(f"{name} {rating}" for name, rating in ratings.items())
    return Report(data, f"{results.headline(result, stored)} in {category.title}. Ratings now: {now}.")
