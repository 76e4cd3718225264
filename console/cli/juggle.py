"""`juggler juggle`: one pass on a lobby file."""

import argparse
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from console.cli.report import Report, table
from console.errors import Refusal
from console.files.documents.lobby import read_lobby
from console.files.documents.saved_pass import SavedPass, save_pass
from console.files.values.dates import local_time
from console.juggler import juggle
from console.juggler.debug import Trace, remedy, trace
from console.juggler.strategies import warm_up
from console.juggler.ways_out import ways_out
from console.lobby import JugglerRules
from console.names import name_key


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lobby", type=Path, metavar="LOBBY", help="a lobby as JSON")
    parser.add_argument(
        "--strategy",
        choices=list(JugglerRules.specs()["strategy"].choices or ()),
        help="the default is best, unless the file's rules name one",
    )
    parser.add_argument("--trace", action="store_true", help="also print every step of the pass")
    parser.add_argument("--why", metavar="PLAYER", help="also say why, and what would seat a player left out")
    parser.add_argument("--save", type=Path, metavar="FILE", help="also write a pass file, to open in Passes")


def run(arguments: argparse.Namespace) -> Report:
    lobby = read_lobby(arguments.lobby)
    if arguments.strategy:
        lobby = replace(lobby, rules=replace(lobby.rules, strategy=arguments.strategy))
    warm_up(lobby)
    start = time.perf_counter()
    outcome = juggle(lobby)
    seconds = time.perf_counter() - start
    traced = trace(lobby, outcome)
    if arguments.save:
        _save(arguments.save, arguments.lobby, SavedPass(lobby, outcome, local_time(time.time())))
    stored = outcome.to_json()
    data = {key: stored[key] for key in ("bins", "moves", "strategy", "proven", "note")}
    data |= {"unseated": traced.unseated(), "seconds": seconds}
    data["ways_out"] = [
        {"sentence": way.sentence, "seated": way.seated, "price": way.price}
        for way in ways_out(lobby, outcome)
    ]
    if arguments.trace:
        data["quality"] = {name: it._asdict() for name in outcome.bins if (it := traced.quality(name))}
        data["steps"] = [traced.step_to_json(it.number) | {"number": it.number + 1} for it in traced.steps]
    if arguments.why is not None:
        data["why"] = _why(traced, arguments.why)
    return Report(data, _text(traced, data), notice=outcome.note)


def _save(path: Path, source: Path, saved: SavedPass) -> None:
    if path.exists() and path.samefile(source):
        raise Refusal(f"--save {path}: that is the lobby file. Give the pass another name.")
    save_pass(path, saved)


def _why(traced: Trace, player: str) -> dict[str, Any]:
    player = next((p.name for p in traced.lobby.players if name_key(p.name) == name_key(player)), player)
    why = traced.why(player)
    found = None if why.battle else remedy(traced.lobby, player)
    return {
        "sentence": why.sentence,
        "step": why.step,
        "number": why.step + 1,
        "remedy": found.sentence if found else None,
    }


def _text(traced: Trace, data: dict[str, Any]) -> str:
    outcome, parts = traced.outcome, []
    if "steps" in data:
        parts.append("\n".join(map(_step_line, data["steps"])))
    if outcome.bins:
        rows = [(battle, len(players), ", ".join(players)) for battle, players in outcome.bins.items()]
        parts.append(table(("Battle", "Seated", "Players"), rows))
    if outcome.moves:
        moves = [(m.player, m.source or "waiting", m.target or "waiting", m.because) for m in outcome.moves]
        parts.append(table(("Player", "From", "To", "Because"), moves))
    parts += ["\n".join(data["unseated"].values()), traced.sentence(traced.last)]
    parts.append("\n".join(f"{way['sentence']} {way['price']}" for way in data["ways_out"]))
    if why := data.get("why"):
        parts.append(f"Step {why['number']}: {why['sentence']} {why['remedy'] or ''}".rstrip())
    return "\n\n".join(filter(None, parts))


def _step_line(step: dict[str, Any]) -> str:
    depth = len(step.keys() & {"priority", "cycle"})  # a cycle lies within a priority
    return f"{step['number']:>5}  {'  ' * depth}{step['sentence']}"
