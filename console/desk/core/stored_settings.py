"""Settings that belong to the whole database, each class of them in a section of its own."""

import functools
import json
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar, cast

from console.desk.core.action import Desk, Edit, action
from console.settings import Settings, setting
from console.store import bulk
from console.store.models.league import SettingRow
from console.words import listing

S = TypeVar("S", bound=Settings)


@dataclass(frozen=True)
class FloorSettings(Settings):
    section = "FloorSettings"

    automatic: bool = setting(
        False,
        "Automatic mode",
        "Juggle on a timer and after each result, and apply the moves without asking.",
        group="Automatic mode",
    )
    interval: int = setting(
        30,
        "Juggle every",
        "The time between automatic passes.",
        low=1,
        high=3600,
        unit="s",
        group="Automatic mode",
    )
    start_ready: bool = setting(
        False,
        "Also starts battles",
        "Automatic mode also starts each managed battle that has enough players.",
        group="Automatic mode",
    )
    start_after: int = setting(
        30,
        "Start after",
        "How long after its last player arrived a battle is started, so that people can reach their seats.",
        high=3600,
        unit="s",
        zero="at once",
        group="Automatic mode",
    )
    keep_passes: int = setting(
        90,
        "Keep passes for",
        "Older passes are deleted. Results and ratings are always kept.",
        high=36_500,
        unit="days",
        zero="ever",
        group="History",
    )


def load(desk: Desk, kind: type[S]) -> S:
    with desk.reading():
        found = bulk.execute('SELECT "values" FROM setting WHERE section = ?', (kind.section,))
        return cast(S, _parsed(cast(Hashable, kind), next((stored for (stored,) in found), "{}")))


def floor_settings_in_force(desk: Desk) -> FloorSettings:
    stored = load(desk, FloorSettings)
    if desk.automatic is None:
        return stored
    return replace(stored, automatic=desk.automatic, start_ready=desk.automatic)


@functools.lru_cache(maxsize=128)
def _parsed(kind: type[Settings], stored: str) -> Settings:
    return kind.from_json(json.loads(stored))


@action
def change(edit: Edit, kind: type[Settings], values: Mapping[str, Any]) -> str:
    before = load(edit.desk, kind)
    after = before.changed(values)
    if after != before:
        write(edit, kind.section, after)
    switched = [getattr(after, name) for name in _differing(before, after)]
    if len(switched) == 1 and isinstance(switched[0], bool):
        return f"Switch {describe(before, after)} {'on' if switched[0] else 'off'}"
    return f"Change {describe(before, after)}"


def write(edit: Edit, section: str, settings: Settings) -> None:
    if row := SettingRow.get_or_none(SettingRow.section == section):
        edit.update(SettingRow, row.id, values=settings.to_json())
    else:
        edit.insert(SettingRow, section=section, values=settings.to_json())


def describe(before: Settings, after: Settings) -> str:
    specs = before.specs()
    return listing([f"'{specs[name].label}'" for name in _differing(before, after)])


def _differing(before: Settings, after: Settings) -> list[str]:
    return [name for name in before.specs() if getattr(before, name) != getattr(after, name)]
