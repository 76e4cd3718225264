"""juggler players"""

import argparse

from console.cli.database import add_database_option, opened
from console.cli.report import Report, table
from console.desk import categories, roster


def configure(parser: argparse.ArgumentParser) -> None:
    add_database_option(parser)


def run(arguments: argparse.Namespace) -> Report:
    with opened(arguments.db) as desk, desk.reading():
        keys = [category.key for category in categories.listed(desk)]
        members = roster.members(desk)
    words = [{key: member.liking(key).word for key in keys} for member in members]
    pairs = list(zip(members, words, strict=True))
    return Report(
        [{"name": member.name, "level": member.level, "preferences": likings} for member, likings in pairs],
        table(
            ["Name", "Level", *keys],
            ([member.name, member.level, *likings.values()] for member, likings in pairs),
        ),
    )
