"""Reads the plan of a tournament."""

from contextlib import suppress
from datetime import date, datetime, time
from pathlib import Path
from typing import NamedTuple

from console.errors import Refusal, refusing_at
from console.files.text import read_json
from console.files.values.dates import epoch_seconds
from console.json_checks import of_kind, shown
from console.lobby.fields import Fields, number, text, whole
from console.tournament.model import Format, Plan

_FORMATS = {format.value: format for format in Format}
_KEYS = (
    *(
        "name",
        "category",
        "format",
        "entrants",
        "seeding",
        "best_of",
        "best_of_rounds",
        "third_place",
        "rounds",
    ),
    *(
        "groups",
        "advance",
        "playoff",
        "heat_size",
        "team_size",
        "battles",
        "rest_minutes",
        "open_entry",
        "starts_at",
    ),
)
_LATEST = 10**10  # seconds, in the year 2286


class PlanFile(NamedTuple):
    name: str
    category: str
    plan: Plan  # with 0 for a `best_of` or a `heat_size` that is left to the category
    entrants: list[tuple[tuple[str, ...], str]]  # the players of each, and the name of a team
    by_rating: bool
    team_size: int
    battles: int | None
    rest: float
    open_entry: bool
    starts_at: float | None


def read_plan(path: Path) -> PlanFile:
    value = read_json(path)
    with refusing_at(str(path)):
        return _plan_file(Fields(value, ""))


def _plan_file(fields: Fields) -> PlanFile:
    fields.refuse_misspelt(_KEYS)
    lengths = fields.mapping("best_of_rounds").items()
    plan = Plan(
        fields.choice("format", _FORMATS),
        best_of=fields.whole("best_of", 1) if fields.has("best_of") else 0,
        best_of_rounds=tuple((title, whole(it, f"best_of_rounds, {title}", 1)) for title, it in lengths),
        third_place=fields.flag("third_place", False),
        rounds=fields.whole("rounds", 1) if fields.has("rounds") else 0,
        groups=fields.optional_whole("groups", 1),
        advance=fields.optional_whole("advance", 0),
        playoff=fields.choice("playoff", _FORMATS) if fields.has("playoff") else Format.SINGLE,
        heat_size=fields.whole("heat_size", 2) if fields.has("heat_size") else 0,
    )
    listed = of_kind(fields.required("entrants"), list, "entrants:")
    return PlanFile(
        fields.text("name"),
        fields.optional_text("category") or "1v1",
        plan,
        [_entrant(item, f"entrants[{at}]") for at, item in enumerate(listed)],
        fields.has("seeding") and fields.choice("seeding", {"listed": False, "rating": True}),
        fields.optional_whole("team_size", 1),
        fields.optional_whole("battles", None),
        60 * fields.optional_number("rest_minutes", 0),
        fields.flag("open_entry", False),
        _moment(fields.required("starts_at")) if fields.has("starts_at") else None,
    )


def _entrant(item: object, place: str) -> tuple[tuple[str, ...], str]:
    if not isinstance(item, dict):
        return (text(item, place),), ""
    team = Fields(item, place)
    team.required("players")
    return team.texts("players"), team.optional_text("name") or ""


def _moment(value: object) -> float:
    if not isinstance(value, str):
        return number(value, "starts_at", high=_LATEST)
    with suppress(ValueError, OverflowError):
        is_today = len(value) <= len("19:30:00") and ":" in value
        moment = (
            datetime.combine(date.today(), time.fromisoformat(value))
            if is_today
            else datetime.fromisoformat(value)
        )
        return epoch_seconds(moment)
    raise Refusal(f"starts_at: must be a time like 19:30 or 2025-03-14T19:30, not {shown(value)}.")
