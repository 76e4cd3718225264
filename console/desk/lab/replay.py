"""Runs stored passes again, each on what it saw then, with some edits."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from console.desk.core.action import Desk
from console.desk.database import DeskAddress
from console.desk.events.events import Event
from console.desk.juggling import passes
from console.desk.juggling.passes import PassSummary
from console.errors import Refusal
from console.juggler import Outcome, juggle
from console.juggler.debug.what_if import Difference, Edits, differences, with_edits
from console.juggler.outcome import ENGINE_VERSION
from console.juggler.strategies import warm_up
from console.lobby import Lobby
from console.words import count

_NEAR_THE_LIMIT = 0.5  # a pass that takes this share of its time limit here may have run out of it then


class Changed(NamedTuple):
    stored: PassSummary
    seated_before: int
    seated: int
    differences: tuple[Difference, ...]


class Unrepeatable(NamedTuple):
    stored: PassSummary
    why: str


@dataclass
class Replay:
    passes: int = 0
    changed: list[Changed] = field(default_factory=list)
    unrepeatable: list[Unrepeatable] = field(default_factory=list)  # they differ even with no edit

    @property
    def sentence(self) -> str:
        total = count(self.passes, "pass", "passes")
        if not self.changed:
            return (
                f"No pass would differ: {total} replayed."
                if self.passes
                else "There is no stored pass to replay."
            )
        more = sum(each.seated > each.seated_before for each in self.changed)
        fewer = sum(each.seated < each.seated_before for each in self.changed)
        seating = f"{more:,} would seat more players, and {fewer:,} fewer"
        if not (more or fewer):
            seating = "each would seat as many players as it did"
        return f"{len(self.changed):,} of {total} would differ: {seating}."

    @property
    def caveats(self) -> list[str]:
        reasons = [each.why for each in self.unrepeatable]
        return [
            f"{count(reasons.count(why), 'pass', 'passes')} cannot be repeated as stored: {why}"
            for why in dict.fromkeys(reasons)
        ]


def replay(
    desk: Desk, event: Event | None, edits: Edits, progress: Callable[[float], None] = lambda _share: None
) -> Replay:
    """Without an event, every stored pass. Nothing is written."""
    stored = passes.listed(desk, event.span) if event else passes.listed(desk)
    found = Replay(len(stored))
    for done, summary in enumerate(reversed(stored)):
        progress(done / len(stored))
        try:
            lobby, outcome = passes.load(desk, summary.id)
        except Refusal:
            found.unrepeatable.append(
                Unrepeatable(summary, "the record is damaged, or has just been deleted.")
            )
        else:
            _run_again(found, summary, lobby, outcome, edits)
    return found


def replay_at(
    address: DeskAddress, event: Event | None, edits: Edits, progress: Callable[[float], None]
) -> Replay:
    """For a worker process."""
    with address.desk() as desk:
        return replay(desk, event, edits, progress)


def _run_again(found: Replay, summary: PassSummary, lobby: Lobby, stored: Outcome, edits: Edits) -> None:
    edited = with_edits(lobby, edits)
    after, seconds = _timed(edited)
    if after.seats() == stored.seats():
        return
    # The edits are not to blame for a difference that shows without them.
    before, (control, seconds) = stored, (after, seconds) if edited == lobby else _timed(lobby)
    if control.seats() != stored.seats() and (why := _excuse(lobby, stored, seconds)):
        found.unrepeatable.append(Unrepeatable(summary, why))
        before = control
    if differing := differences(before, after):
        found.changed.append(Changed(summary, len(before.seats()), len(after.seats()), differing))


def _timed(lobby: Lobby) -> tuple[Outcome, float]:
    warm_up(lobby)
    start = time.monotonic()
    return juggle(lobby), time.monotonic() - start


def _excuse(lobby: Lobby, stored: Outcome, seconds: float) -> str:
    judged = "Edits are judged against what the juggler decides now."
    if stored.engine_version != ENGINE_VERSION:
        return f"another version of the juggler decided then. {judged}"
    if lobby.rules.strategy == "best" and (stored.note or seconds > _NEAR_THE_LIMIT * lobby.rules.time_limit):
        return f"Best's search was cut short, and how far it gets depends on the computer. {judged}"
    return ""
