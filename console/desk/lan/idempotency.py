"""Makes a request that is sent again take effect only once, even across a restart."""

from collections.abc import Callable
from typing import NamedTuple

from console.desk.core.action import Desk, Edit, editing, query
from console.desk.lan.access import digest
from console.errors import Refusal
from console.rating.state import DAY
from console.store import bulk
from console.store.models.results import ResultRow

KEPT_FOR = DAY


class Receipt(NamedTuple):
    changed: bool
    result: int | None  # the result that it recorded
    repeated: bool


def once(desk: Desk, key: str | None, request: str, act: Callable[[Edit], str]) -> Receipt:
    """The receipt is written in the action's own transaction, so there is never one without the other."""
    with editing(desk) as edit:
        if key is not None and (earlier := _earlier(key, request)):
            return earlier
        edit.label = act(edit)
        recorded = edit.change.created(ResultRow)
        receipt = Receipt(bool(edit.patch), next(iter(recorded), None), repeated=False)
        if key is not None:
            bulk.execute("DELETE FROM receipt WHERE at < ?", [edit.now - KEPT_FOR])
            row = (digest(key), digest(request), edit.now, receipt.changed, receipt.result)
            bulk.insert("receipt", ("digest", "request", "at", "changed", "result"), [row])
    return receipt


@query
def took_effect(key: str) -> bool:
    return bulk.exists("SELECT 1 FROM receipt WHERE digest = ?", [digest(key)])


def _earlier(key: str, request: str) -> Receipt | None:
    for asked, changed, result in bulk.execute(
        "SELECT request, changed, result FROM receipt WHERE digest = ?", [digest(key)]
    ):
        if asked != digest(request):
            raise Refusal("That Idempotency-Key was already used for a different request.")
        return Receipt(bool(changed), result, repeated=True)
    return None
