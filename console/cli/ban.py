"""`juggler ban`."""

import argparse

from console.cli.arguments import text
from console.cli.database import add_database_option, opened
from console.cli.report import Report, timestamp
from console.desk.league import bans, categories, roster
from console.errors import Refusal


def configure(parser: argparse.ArgumentParser) -> None:
    add_database_option(parser)
    parser.add_argument("name", type=text, metavar="NAME", help="a player on the roster")
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--days", type=float, metavar="N", help="default: for good")
    length.add_argument("--lift", action="store_true", help="end their bans, or that from --category")
    parser.add_argument("--category", type=text, metavar="C", help="from this game only; default: from all")
    parser.add_argument("--reason", type=text, default="", metavar="TEXT", help="players do not see it")


def run(arguments: argparse.Namespace) -> Report:
    with opened(arguments.db) as desk:
        player = roster.called(desk, arguments.name)
        game = None if arguments.category is None else categories.find(desk, arguments.category)
        own = [each for each in bans.in_force(desk) if each.player == player]
        if not arguments.lift:
            change = bans.ban(desk, player, arguments.days, game.id if game else None, arguments.reason)
            shown = bans.record_of(desk, player)[0]
        else:
            own = [each for each in own if game is None or each.category == game.id]
            if game and not own:
                raise Refusal(f"{arguments.name} has no ban from {game.title} alone.")
            change = bans.lift(desk, player, own[0].id if game else None)
            shown = next(each for each in bans.record_of(desk, player) if each.ban.id == own[0].id)
        ban = shown.ban
        key = None if ban.category is None else categories.get(desk, ban.category).key
    data = {
        "name": ban.name,
        "category": key,
        "at": timestamp(ban.at),
        "until": None if ban.until is None else timestamp(ban.until),
        "reason": shown.reason,
        "lifted": arguments.lift,
    }
    return Report(data, f"Done: {change.label}." if arguments.lift else ban.sentence)
