"""What a channel or a webhook has been sent, and what it has yet to be. It outlasts restarts and outages."""

import hashlib
from collections.abc import Mapping
from typing import NamedTuple

from console.desk.core.action import Desk, query
from console.desk.events import events
from console.desk.events.events import Event
from console.desk.ladder import result_log
from console.desk.ladder.result_log import Logged
from console.store import bulk

RESULTS, AMENDMENTS, RECAPS = "results", "amendments", "recaps"  # each marks the last id that was sent
MOST_AT_ONCE = 2000
_NOT_IMPORTED = "id NOT IN (SELECT result FROM imported WHERE result > ?)"


class Unsent(NamedTuple):
    results: list[Logged]  # oldest first
    amended: list[Logged]  # those from before, which have been corrected or voided since
    marks: dict[str, int]  # to `note` once these are sent


def outlet(address: str) -> str:
    """A webhook's address is a secret, so only its digest comes near the league."""
    return hashlib.sha256(address.encode(errors="backslashreplace")).hexdigest()[:32]


@query
def noted(outlet: str) -> dict[str, int]:
    return dict(bulk.execute('SELECT "key", number FROM discord_post WHERE outlet = ? ORDER BY id', [outlet]))


def note(desk: Desk, outlet: str, numbers: Mapping[str, int | None]) -> None:
    """None forgets a key."""
    with desk.store.writing():
        for key, number in numbers.items():
            bulk.execute('DELETE FROM discord_post WHERE outlet = ? AND "key" = ?', [outlet, key])
            if number is not None:
                bulk.insert("discord_post", ("outlet", "key", "number"), [(outlet, key, number)])


def begin(desk: Desk, outlet: str) -> None:
    """A new outlet hears of what happens from now on, and not of the league's past."""
    with desk.store.writing():
        if RESULTS not in noted(desk, outlet):
            ended = _last_ended(desk)
            note(desk, outlet, _latest() | {RECAPS: ended.id if ended else 0})


def has_unsent(desk: Desk, outlet: str) -> bool:
    """Quick enough to ask every moment."""
    with desk.reading():
        return _is_behind(noted(desk, outlet)) or unsent_recap(desk, outlet) is not None


def unsent(desk: Desk, outlet: str) -> Unsent | None:
    """None if the marks are up to date. Imported results are passed over."""
    with desk.reading():
        sent, marks = noted(desk, outlet), _latest()
        if not _is_behind(sent):
            return None
        new = _ids(
            f"SELECT id FROM result WHERE id > ? AND NOT voided AND {_NOT_IMPORTED} ORDER BY id LIMIT ?",
            (sent[RESULTS], sent[RESULTS], MOST_AT_ONCE),
        )
        # A merge amends every game of a player, so only what touches a few results at once is news.
        amended = _ids(
            "SELECT DISTINCT result FROM amendment WHERE id > ?1 AND result <= ?2 AND at IN "
            "(SELECT at FROM amendment WHERE id > ?1 GROUP BY at HAVING count(*) <= 10) ORDER BY result",
            (sent[AMENDMENTS], sent[RESULTS]),
        )
        marks[RESULTS] = new[-1] if len(new) == MOST_AT_ONCE else max(marks[RESULTS], sent[RESULTS])
        return Unsent(_logged(desk, new), _logged(desk, amended), marks)


def unsent_recap(desk: Desk, outlet: str) -> Event | None:
    """Of several that ended while nothing could be sent, only the last is still news."""
    ended = _last_ended(desk)
    return ended if ended and ended.id > noted(desk, outlet)[RECAPS] else None


def _last_ended(desk: Desk) -> Event | None:
    return next((event for event in events.listed(desk, 2) if not event.is_open), None)


def _latest() -> dict[str, int]:
    return {RESULTS: _last("result"), AMENDMENTS: _last("amendment")}


def _is_behind(sent: Mapping[str, int]) -> bool:
    return any(sent[key] < last for key, last in _latest().items())


def _last(table: str) -> int:
    [(last,)] = bulk.execute(f"SELECT coalesce(max(id), 0) FROM {table}")
    return int(last)


def _ids(sql: str, values: tuple[int, ...]) -> list[int]:
    return [row_id for (row_id,) in bulk.execute(sql, values)]


def _logged(desk: Desk, results: list[int]) -> list[Logged]:
    return [found for result in results if (found := result_log.find(desk, result))]
