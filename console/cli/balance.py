"""juggler balance PLAYERS [--teams N] [--on sum|power_mean]"""

import argparse
import time
from pathlib import Path

from console.cli.report import Report, table
from console.errors import refusing_at
from console.files.documents.entrants import read_entrants
from console.rating.balance import balance, strength


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "players", type=Path, metavar="PLAYERS", help='a JSON list of {"name", "elo", "party"?, "newcomer"?}'
    )
    parser.add_argument("--teams", type=int, default=2, metavar="N", help="how many teams (default: 2)")
    parser.add_argument(
        "--on", choices=("sum", "power_mean"), default="sum", help="what to make even (default: sum)"
    )


def run(arguments: argparse.Namespace) -> Report:
    entrants = read_entrants(arguments.players)
    start = time.perf_counter()
    with refusing_at(str(arguments.players)):
        teams = balance(entrants, arguments.teams, on=arguments.on)
    seconds = time.perf_counter() - start
    names = [[member.name for member in team] for team in teams]
    strengths = [strength(team, on=arguments.on) for team in teams]
    rows = [(index + 1, round(strengths[index]), ", ".join(team)) for index, team in enumerate(names)]
    return Report(
        {"teams": names, "strengths": strengths, "seconds": seconds},
        table(("Team", "Strength", "Players"), rows),
    )
