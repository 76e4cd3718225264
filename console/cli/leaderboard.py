"""juggler leaderboard"""

import argparse

from console.cli.database import add_category_option, add_database_option, chosen_category, opened
from console.cli.report import Report, table
from console.desk.ladder import boards, seasons
from console.desk.ladder.boards import Board, Standing


def configure(parser: argparse.ArgumentParser) -> None:
    add_database_option(parser)
    add_category_option(parser)
    parser.add_argument(
        "--board", choices=[board.value for board in Board], default="skill", help="default: skill"
    )
    parser.add_argument("--all", action="store_true", help="include inactive players")
    parser.add_argument(
        "--season", metavar="NAME", help="that season's players and records, by its name or 'current'"
    )


def run(arguments: argparse.Namespace) -> Report:
    with opened(arguments.db) as desk:
        category = chosen_category(desk, arguments.category)
        season, where = seasons.ALL_TIME, f"{category.title} yet"
        if arguments.season is not None:
            season = seasons.find(desk, category.id, arguments.season)
            where = f"{category.title} in {season.name}"
        standings = boards.leaderboard(desk, category.id, Board(arguments.board), arguments.all, season)
    rows = [
        [
            s.place or "-",
            f"{s.name} ?" if s.provisional else s.name,
            s.score,
            s.state.mu,
            s.state.sigma,
            s.state.wins,
            s.state.losses,
            s.state.draws,
        ]
        for s in standings
    ]
    header = ["#", "Name", "Rating", "Mu", "Sigma", "Wins", "Losses", "Draws"]
    if category.tiers:
        header.append("Tier")
        rows = [[*row, s.tier.name if s.tier else ""] for row, s in zip(rows, standings, strict=True)]
    text = "\n".join([table(header, rows), *boards.footnotes(standings)])
    return Report([_json(s) for s in standings], text if rows else f"There are no results in {where}.")


def _json(standing: Standing) -> dict[str, object]:
    state = standing.state
    return {
        "place": standing.place,
        "name": standing.name,
        "rating": standing.score,
        "mu": state.mu,
        "sigma": state.sigma,
        "wins": state.wins,
        "losses": state.losses,
        "draws": state.draws,
        "level": standing.level,
        "provisional": standing.provisional,
        "tier": standing.tier.name if standing.tier else None,
        "hidden": standing.hidden,
    }
