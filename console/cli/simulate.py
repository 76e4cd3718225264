"""`juggler simulate`: whole evenings with a synthetic crowd."""

import argparse
import time
from typing import Any

from console.cli.arguments import assignment
from console.cli.report import Report, table
from console.errors import Refusal, refusing_at
from console.lobby import JugglerRules
from console.simulation import (
    METRICS,
    EveningSettings,
    StudyResult,
    run_study,
    standard_contenders,
    synthetic_venue,
)
from console.words import count

_STRATEGIES = ("none", "classic", "best")
_SEEDS = int(EveningSettings.specs()["seed"].high)


def configure(parser: argparse.ArgumentParser) -> None:
    usual = EveningSettings()
    parser.add_argument("--players", type=int, default=usual.players, metavar="N", help="default %(default)s")
    parser.add_argument("--seed", type=int, default=usual.seed, metavar="S", help="default %(default)s")
    parser.add_argument(
        "--strategy", choices=(*_STRATEGIES, "all"), default="best", help="default best; all compares them"
    )
    parser.add_argument("--evenings", type=int, default=1, metavar="N", help="average over so many evenings")
    parser.add_argument("--hours", type=float, default=usual.hours, metavar="H", help="default %(default)g")
    parser.add_argument(
        "--stations", type=int, default=0, metavar="N", help="machines that all battles share"
    )
    parser.add_argument(
        "--set", action="append", default=[], metavar="RULE=VALUE", help="for example overdue_minutes=10"
    )


def run(arguments: argparse.Namespace) -> Report:
    settings = _settings(arguments)
    names = _STRATEGIES if arguments.strategy == "all" else (arguments.strategy,)
    contenders = standard_contenders(_rules(arguments.set))
    start = time.perf_counter()
    venue = synthetic_venue(settings)
    study = run_study(venue, settings, [contenders[name] for name in names])
    found = {name: _to_json(result) for name, result in zip(names, study, strict=True)}
    data = {
        **(found if arguments.strategy == "all" else found[arguments.strategy]),
        "strategy": arguments.strategy,
        "players": settings.players,
        "seed": arguments.seed,
        "evenings": settings.evenings,
    }
    return Report(data, _text(study, settings, time.perf_counter() - start))


def _settings(arguments: argparse.Namespace) -> EveningSettings:
    settings = EveningSettings(seed=arguments.seed % _SEEDS)
    for name in ("players", "hours", "stations", "evenings"):
        with refusing_at(f"--{name}"):
            settings = settings.changed({name: getattr(arguments, name)})
    return settings


def _rules(edits: list[str]) -> JugglerRules:
    rules = JugglerRules()
    for edit in edits:
        with refusing_at(f"--set {edit}"):
            name, value = assignment(edit)
            if name == "strategy":
                raise Refusal("Use --strategy.")
            rules = rules.changed({name: value})
    return rules


def _to_json(result: StudyResult) -> dict[str, Any]:
    estimates = {metric.key: result.estimate(metric) for metric in METRICS}
    data: dict[str, Any] = {key: it and it.mean for key, it in estimates.items()}
    data["mean_liking"] = data["mean_liking"] or 0.0  # always a number, even if nobody played
    if len(result.evenings) > 1:
        data["margins"] = {key: it and it.margin for key, it in estimates.items()}
    return data


def _text(study: list[StudyResult], settings: EveningSettings, seconds: float) -> str:
    rows = []
    for metric in METRICS:
        if any(estimates := [result.estimate(metric) for result in study]):
            cells = [it.text(metric.decimals) if it else "-" for it in estimates]
            rows.append([metric.heading, *cells])
    footer = f"{count(settings.evenings, 'evening')} of {settings.players} players, in {seconds:.1f} s."
    if settings.evenings > 1:
        footer += " ± gives the 95% confidence interval."
    return f"{table(['', *(result.contender.name for result in study)], rows)}\n\n{footer}"
