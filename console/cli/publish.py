"""juggler publish"""

import argparse
import sys
from pathlib import Path

from console.cli.database import add_database_option, opened
from console.cli.report import Report
from console.desk.publishing import destination, site
from console.words import count


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, metavar="FOLDER", help="it is made if need be; open its index.html"
    )
    add_database_option(parser)
    parser.add_argument(
        "--title", metavar="TEXT", help="default: the last one given, or else the league's file name"
    )
    parser.add_argument(
        "--automatic",
        action=argparse.BooleanOptionalAction,
        help="write it again after results, while a window or serve has the league open",
    )


def run(arguments: argparse.Namespace) -> Report:
    folder, league = arguments.folder, arguments.db
    with opened(league) as desk:
        last = destination.of(desk.store.path)
        title = last.title if arguments.title is None else destination.valid_title(arguments.title)
        try:
            pages = site.publish(desk, folder, title, _show_progress)
        finally:
            _show_progress(None)
        if arguments.automatic is not None:
            destination.remember(desk.store.path, folder, title, arguments.automatic)
        elif arguments.title is not None:  # a site that is kept up to date stays where it is
            kept = last.folder if last.automatic and last.folder else folder
            destination.remember(desk.store.path, kept, title, last.automatic)
    return Report(
        {"folder": str(folder), "pages": pages}, f"Wrote {count(pages, 'page')}. Open {folder / 'index.html'}"
    )


def _show_progress(fraction: float | None) -> None:
    """Only on a terminal. None wipes it."""
    if sys.stderr and sys.stderr.isatty():
        words = "" if fraction is None else f"Writing the site: {fraction:.0%}"
        print(f"\r{words:<24}\r", end="", file=sys.stderr, flush=True)
