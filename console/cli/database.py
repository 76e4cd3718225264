"""What the commands that work on a database share."""

import argparse
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from console.desk.core import rating_backlog
from console.desk.core.action import COMMAND_LINE, Desk
from console.desk.database import open_desk
from console.desk.league import categories
from console.desk.league.categories import CategoryInfo
from console.errors import Refusal
from console.store import backups, faults


def add_database_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--db", type=Path, required=True, metavar="PATH", help="the database file")


def add_category_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--category", metavar="C", help="default: 1v1, or a league's only category")


def chosen_category(desk: Desk, text: str | None) -> CategoryInfo:
    known = categories.listed(desk)
    return known[0] if text is None and len(known) == 1 else categories.pick(known, text or "1v1")


@contextmanager
def opened(path: Path, create: bool = False) -> Iterator[Desk]:
    """The desk, with its ratings up to date."""
    try:
        with closing(open_desk(path, create=create, actor=COMMAND_LINE)) as desk:
            rating_backlog.catch_up(desk.store)
            yield desk
    except faults.Unrecognised as error:
        if backup := backups.to_offer(path):
            made = f"{backup.at.astimezone():%Y-%m-%d %H:%M}"
            offer = f"To go back to the backup of {made}, run: juggler restore --db {path}"
            raise Refusal(f"{error}\n{offer}") from error
        raise
