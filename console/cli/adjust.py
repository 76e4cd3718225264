"""juggler adjust"""

import argparse

from console.cli.arguments import moment, text
from console.cli.database import (
    add_category_option,
    add_database_option,
    chosen_category,
    opened,
)
from console.cli.report import Report, timestamp
from console.desk.core import rating_backlog
from console.desk.ladder import adjustments, boards
from console.desk.league import roster


def configure(parser: argparse.ArgumentParser) -> None:
    add_database_option(parser)
    parser.add_argument("name", type=text, metavar="NAME", help="a player on the roster")
    parser.add_argument("--rating", type=_rating, metavar="R", help="their skill rating from then on")
    parser.add_argument("--points", type=float, metavar="P", help="their raw points from then on")
    add_category_option(parser)
    parser.add_argument("--at", metavar="TIME", help="from when, such as 2025-03-14T19:30; default: now")
    parser.add_argument("--reason", type=text, default="", metavar="TEXT", help="players do not see it")


def run(arguments: argparse.Namespace) -> Report:
    at = moment(arguments.at)
    with opened(arguments.db) as desk:
        category = chosen_category(desk, arguments.category)
        player = roster.called(desk, arguments.name)
        adjustments.adjust(
            desk, player, category.id, arguments.rating, arguments.points, at, arguments.reason
        )
        rating_backlog.catch_up(desk.store)
        made = max(adjustments.of_player(desk, player), key=lambda adjustment: adjustment.id)
        name, present = roster.who(desk, [player]), boards.skill(desk, category, player)
    data = {
        "id": made.id,
        "name": name,
        "category": category.key,
        "at": timestamp(made.at),
        "rating": made.rating,
        "points": made.points,
        "reason": made.reason,
        "rating_now": present,
    }
    return Report(data, f"Adjusted {name} in {category.title} to {made.figures}. Rating now: {present}.")


def _rating(argument: str) -> int:
    """Other tools give ratings with fractions, and ours are whole."""
    try:
        return round(float(argument))
    except (ValueError, OverflowError) as error:
        raise argparse.ArgumentTypeError(f"{argument!r} is not a number") from error
