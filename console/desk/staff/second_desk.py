"""Makes two desks that act on one thing have one effect, and tells the slower one who was quicker.

A desk is shown each thing with a mark of how it stands, and hands that mark back with what it wants done.
"""

import hashlib
from collections.abc import Callable
from typing import NoReturn

from console.desk.core.action import OPERATOR, Desk, Edit
from console.desk.floor.state import BattleInfo
from console.desk.ladder import result_log
from console.desk.ladder.result_log import Logged
from console.desk.undo import latest_touch
from console.errors import Refusal
from console.store.table import Record
from console.tournament.model import Match


def mark_of_battle(battle: BattleInfo) -> str:
    lineup = sorted((player.id, player.team if battle.running else None) for player in battle.players)
    return _mark(battle.id, battle.started_at, lineup, battle.series and len(battle.series.games))


def mark_of_result(desk: Desk, result: Logged) -> str:
    return _mark(result.id, len(result_log.amendments(desk, result.id)) if result.amended else 0)


def mark_of_match(match: Match) -> str:
    return _mark(match.meeting, match.status.value, sorted(match.playing), sorted(match.ranks.items()))


def check(edit: Edit, seen: str | None, now: str, what: str, table: type[Record], row: int) -> None:
    """Refuses if the thing, which is that row, no longer stands as it was `seen`."""
    if seen is not None and seen != now:
        too_late(edit, f"{what} has changed in the meantime.", table, row)


def once(edit: Edit, act: Callable[[], str], in_vain: str, table: type[Record], row: int) -> str:
    """Refuses, saying that it is `in_vain`, if the action finds nothing left to do."""
    written = len(edit.patch)
    label = act()
    if len(edit.patch) == written:
        too_late(edit, in_vain, table, row)
    return label


def too_late(edit: Edit, sentence: str, table: type[Record], row: int) -> NoReturn:
    earlier = latest_touch(edit.desk, table, row)
    if earlier is None:
        cause = ""
    elif earlier.actor.startswith(OPERATOR):  # the label may tell who is kept apart, which is private
        cause = " The last change was made at the host's desk."
    else:
        by = "you" if earlier.actor == edit.actor else earlier.actor
        cause = f" The last change was “{earlier.label}”, by {by}."
    raise Refusal(f"{sentence}{cause} Nothing more was done.")


def _mark(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]
