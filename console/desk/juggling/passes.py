"""The record of the juggler's passes: what it saw and what it decided."""

import json
import zlib
from dataclasses import dataclass, replace
from typing import NamedTuple

from peewee import JOIN

from console.desk.core.action import AUTOMATIC, Desk, Edit, existing, query
from console.desk.juggling.snapshot import Snapshot
from console.desk.league import roster
from console.errors import Refusal
from console.juggler import Outcome, juggle
from console.juggler.debug import Trace, trace
from console.juggler.pool import Pool
from console.lobby import Lobby
from console.lobby.codec import lobby_from_json, lobby_to_json
from console.lobby.fields import Fields
from console.rating.state import DAY
from console.store import bulk
from console.store.models.passes import PassRow, ProposalRow

SOLVER_GRACE = 15  # seconds past its own limit, for starting the process, before it is given up on


@dataclass(frozen=True)
class Decision:
    outcome: Outcome
    pool: int
    content: bytes


class PassSummary(NamedTuple):
    id: int
    at: float
    actor: str
    strategy: str
    pool: int
    seated: int
    moves: int
    repeats: int
    note: str
    status: str | None  # of its proposal, if it made one


def decide(lobby: Lobby) -> Decision:
    """All the slow part of a pass. It needs no database, so it can run in another process."""
    return decision_of(lobby, juggle(lobby))


def decide_without_solver(lobby: Lobby) -> Decision:
    """For when the process that ran `decide` was lost."""
    outcome = juggle(replace(lobby, rules=replace(lobby.rules, strategy="classic")))
    return decision_of(
        lobby, replace(outcome, note="The solver failed or was stopped, so Classic's seating stands.")
    )


def patience(lobby: Lobby) -> float:
    return lobby.rules.time_limit + SOLVER_GRACE


def keep(edit: Edit, snapshot: Snapshot, decision: Decision) -> int:
    """Stores the pass. An idle automatic pass takes the place of one just before it."""
    if roster.erased(edit.desk) != snapshot.erased:
        raise Refusal("A name was erased while the juggler was at work, so that pass was dropped.")
    outcome, repeats = decision.outcome, 1
    for last, actor, moves, earlier in list(
        bulk.execute('SELECT id, actor, moves, repeats FROM "pass" ORDER BY id DESC LIMIT 1')
    ):
        if edit.actor == actor == AUTOMATIC and not outcome.moves and not moves:
            repeats += earlier
            bulk.delete("pass", [last])
    if days := snapshot.floor.settings.keep_passes:
        bulk.execute('DELETE FROM "pass" WHERE at < ?', (edit.now - days * DAY,))
    return bulk.append(
        "pass",
        at=snapshot.at,
        actor=edit.actor,
        strategy=outcome.strategy,
        pool=decision.pool,
        seated=len(outcome.seats()),
        moves=len(outcome.moves),
        repeats=repeats,
        note=outcome.note,
        content=decision.content,
    )


@query
def listed(span: tuple[float, float] | None = None) -> list[PassSummary]:
    """Newest first; with a span, only those within it."""
    columns = [getattr(PassRow, name) for name in PassSummary._fields[:-1]]
    joined = PassRow.select(*columns, ProposalRow.status).join(ProposalRow, JOIN.LEFT_OUTER)
    if span:
        joined = joined.where(PassRow.at.between(*span))
    return [PassSummary(*row) for row in bulk.rows(joined.order_by(-PassRow.id))]


@query
def latest() -> tuple[int, float] | None:
    """The id and the time of the newest pass."""
    newest = bulk.execute('SELECT id, at FROM "pass" ORDER BY id DESC LIMIT 1')
    return next(((pass_id, at) for pass_id, at in newest), None)


@query
def left_out() -> bool:
    """Whether the newest pass left anybody without a game."""
    return any(some for (some,) in bulk.execute('SELECT seated < pool FROM "pass" ORDER BY id DESC LIMIT 1'))


def load(desk: Desk, pass_id: int) -> tuple[Lobby, Outcome]:
    return _unpack(packed(desk, pass_id))


@query
def packed(pass_id: int) -> bytes:
    return bytes(existing(PassRow, pass_id).content)


def retrace(content: bytes) -> Trace:
    """The steps of a packed pass. It needs no database, so it can run in another process."""
    return trace(*_unpack(content)).prepared()


def pack(lobby: Lobby, outcome: Outcome) -> bytes:
    return zlib.compress(json.dumps({"lobby": lobby_to_json(lobby), "outcome": outcome.to_json()}).encode())


def _unpack(content: bytes) -> tuple[Lobby, Outcome]:
    try:
        stored = Fields(json.loads(zlib.decompress(content)), "")
        return lobby_from_json(stored.required("lobby")), Outcome.from_json(stored.required("outcome"))
    except (zlib.error, ValueError, Refusal) as error:
        raise Refusal(f"That pass is damaged in the database, and cannot be shown: {error}") from error


def decision_of(lobby: Lobby, outcome: Outcome) -> Decision:
    return Decision(outcome, sum(unit.size for unit in Pool(lobby).units), pack(lobby, outcome))
