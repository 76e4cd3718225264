"""Parses the command line and runs one command."""

import argparse
import importlib
import io
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from console import __version__
from console.errors import Refusal

if TYPE_CHECKING:  # the window starts through here, and need not load what lays out tables
    from console.cli.report import Report

_INTERRUPTED = 130  # the shell's exit status after Ctrl+C

# Command -> (module in this package, summary). Only the command that is asked for gets imported.
COMMANDS = {
    "setup": ("setup", "create a league from a venue file or a preset"),
    "juggle": ("juggle", "run one pass of the juggler on a lobby file"),
    "replay": ("replay", "run the stored passes again under other rules"),
    "record": ("record", "record the result of a duel"),
    "players": ("players", "list the players and their preferences"),
    "leaderboard": ("leaderboard", "print a category's board"),
    "adjust": ("adjust", "set a player's rating or points by hand"),
    "ban": ("ban", "ban a player, for a time or for good, or lift a ban"),
    "event": ("event", "start or end an event, or show its standings"),
    "tournament": ("tournament", "create a tournament, withdraw an entrant, or show how it stands"),
    "balance": ("balance", "split players into even teams"),
    "evaluate": ("evaluate", "score how well a rating model predicts a file of results"),
    "check": ("check", "list the faults of a FlexMatch rule set"),
    "match": ("match", "match a file of tickets under a FlexMatch rule set"),
    "simulate": ("simulate", "simulate an evening"),
    "import": ("importing", "import a roster or results"),
    "export": ("exporting", "export results, the roster, a board, rating histories or a recap"),
    "publish": ("publish", "write the ladder as a static site"),
    "restore": ("restore", "put a backup in the database's place"),
    "serve": ("serve", "serve the players' pages and the API, without a window"),
}


def parse(words: Sequence[str]) -> argparse.Namespace:
    if len(words) == 1 and words[0].lower().endswith(".juggler") and not words[0].startswith("--"):
        words = [f"--db={words[0]}"]  # as a file manager passes a file that is dropped on the program
    parser = argparse.ArgumentParser(
        prog="juggler",
        description="Runs a games night. Without a command, or with only a .juggler file, opens the window.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"Juggler Console {__version__}")
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "--db", dest="opens", type=Path, metavar="PATH", help="open this database, not the default one"
    )
    source.add_argument("--demo", action="store_true", help="a simulated crowd on a throwaway database")
    source.add_argument("--self-test", action="store_true", help="check that this installation is whole")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    asked = next((word for word in words if word in COMMANDS), None)
    for name, (module_name, summary) in COMMANDS.items():
        description = f"{summary[0].upper()}{summary[1:]}."
        command = commands.add_parser(name, help=summary, description=description, allow_abbrev=False)
        if name == asked:
            module = importlib.import_module(f"console.cli.{module_name}")
            module.configure(command)
            command.add_argument("--json", action="store_true", help="print one JSON value instead of text")
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(words)
    if arguments.command and (arguments.opens or arguments.demo or arguments.self_test):
        parser.error(f"{words[0]} is for the window. A command's own flags come after its name.")
    return arguments


def run(arguments: argparse.Namespace) -> int:
    try:
        report: Report = arguments.run(arguments)
        if report.notice:
            print(report.notice, file=sys.stderr)
        _print(json.dumps(report.data, allow_nan=False) if arguments.json else report.text)
    except Refusal as refusal:
        print(f"juggler: {refusal}", file=sys.stderr)
        return 1
    except OSError as error:  # such as a path that is too long, or in a folder that may not be entered
        print(f"juggler: {error.filename or arguments.command}: {error.strerror or error}.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    return report.status


def _print(text: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may not fit the terminal's encoding
    try:
        print(text, flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again at exit
        if not isinstance(error, BrokenPipeError):  # piped into `head`
            raise Refusal(f"The answer cannot be written: {error.strerror}.") from error
