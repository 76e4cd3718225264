"""juggler evaluate"""

import argparse
import time
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from console.cli.reading import add_reading_options, naming_the_flag, with_flags
from console.cli.report import Report, table
from console.errors import Refusal, refusing_at
from console.files.importing import read_history
from console.files.values.records import ImportedMatch, Options
from console.rating.fitting import FITTED, fit_first_half
from console.rating.margins import margin
from console.rating.replay import Game
from console.rating.scoring import Score, score
from console.rating.settings import RatingSettings
from console.words import count, listing


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("results", type=Path, metavar="RESULTS", help="a file of results, as for import")
    parser.add_argument(
        "--model",
        choices=("classic", "adaptive"),
        default="classic",
        help="adaptive is first fitted to the earlier half of the results (default: classic)",
    )
    parser.add_argument("--category", metavar="C", help="score only the results that the file puts in C")
    add_reading_options(parser)
    parser.add_argument("--skip-bad-rows", action="store_true", help="leave out what cannot be read")


def run(arguments: argparse.Namespace) -> Report:
    path = arguments.results
    options = replace(with_flags(Options(), arguments), as_is=arguments.as_is or arguments.skip_bad_rows)
    with naming_the_flag():
        reading = read_history(path, options)
    notes = list(reading.remarks)
    if reading.skipped:
        fault, rows = f"{path}, {reading.skipped[0]}.", count(len(reading.skipped), "row")
        if not arguments.skip_bad_rows:
            raise Refusal(f"{fault} Use --skip-bad-rows to leave out {rows} that cannot be used.")
        notes.append(f"Left out {rows}. The first is {fault}")
    with refusing_at(str(path)):
        games = _games(_of_category(reading.matches, arguments.category, notes))
        start = time.perf_counter()
        settings = RatingSettings()
        if arguments.model == "adaptive":
            settings = fit_first_half(games, settings)
        result = score(games, settings)
    data = {**asdict(result), "model": settings.model, "seconds": time.perf_counter() - start}
    text = _summary(result, settings, len(games))
    if settings.model == "adaptive":
        data["fitted"] = fitted = {name: getattr(settings, name) for name in FITTED}
        values = [(settings.specs()[name].label, float(value)) for name, value in fitted.items()]
        text += "\n\n" + table(("Fitted setting", "Value"), values)
    return Report(data, text, notice="\n".join(notes))


def _of_category(
    matches: Sequence[ImportedMatch], wanted: str | None, notes: list[str]
) -> Sequence[ImportedMatch]:
    named = sorted({match.category for match in matches if match.category})
    if wanted is None:
        if len(named) > 1:
            notes.append(f"{listing(named)} are scored as one. Use --category to choose.")
        return matches
    chosen = [match for match in matches if (match.category or "").casefold() == wanted.casefold()]
    if not chosen:
        raise Refusal(
            f"No result is in the category '{wanted}'. The file names {listing(named, 9) or 'none'}."
        )
    return chosen


def _games(matches: Sequence[ImportedMatch]) -> list[Game]:
    """The rated matches in order of time. One without a date stays beside the match above it."""
    at = next((match.played_at for match in matches if match.played_at is not None), 0.0)
    games = []
    for match in matches:
        at = at if match.played_at is None else match.played_at
        if len(match.teams) > 1 and not (match.walkover or match.voided):
            games.append(Game(at, match.teams, match.ranks, (), match.forfeit, margin(match.score)))
    return sorted(games, key=lambda game: game.at)


def _summary(result: Score, settings: RatingSettings, games: int) -> str:
    return (
        f"The {settings.model} model, on {count(result.pairs, 'pair')} of rivals "
        f"in the later half of {count(games, 'game')}\n"
        f"Log-loss  {result.log_loss:.4f}  (lower is better; a coin scores 0.6931)\n"
        f"Accuracy  {result.accuracy:.1%}"
    )
