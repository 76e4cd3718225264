"""What searches leave behind, outside the journal: why each ticket waits, and the searches that matched."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from console.desk.core.action import query
from console.desk.queues import player_ids
from console.desk.queues.player_ids import Masker
from console.errors import Refusal
from console.flexmatch.language.wording import figure
from console.flexmatch.search.blockers import Blocker
from console.flexmatch.search.outcome import Metrics, RuleMetric, summed
from console.flexmatch.search.run import ENGINE_VERSION, SearchRecord
from console.store import bulk
from console.store.models.queue import SearchRow, TicketNoteRow, TicketRow

SEARCHES_KEPT = 100
ENDED_KEPT = 500
_STORED = "SELECT ticket, metrics, coalesce(hindrance, 'null') FROM ticket_note"


class Hindrance(NamedTuple):
    """What stopped a ticket in the latest search, in words."""

    cause: str  # a `blockers.Cause`
    sentence: str
    rule: str = ""
    subject: str = ""
    measured: str = ""
    relation: str = ""
    limit: str = ""


class TicketNote(NamedTuple):
    metrics: Metrics = ()
    hindrance: Hindrance | None = None


class Notes(Mapping[int, TicketNote]):
    """By ticket. Each is decoded when it is asked for, since few of them are."""

    def __init__(self, stored: Mapping[int, tuple[str, str]]) -> None:
        self._stored = stored
        self._decoded: dict[int, TicketNote] = {}
        self._unmask = player_ids.unmasker(words.replace("\\u001f", "\x1f") for _, words in stored.values())

    def __getitem__(self, ticket: int) -> TicketNote:
        if ticket not in self._decoded:
            metrics, words = map(json.loads, self._stored[ticket])
            hindrance = Hindrance(*map(self._unmask, words)) if words else None
            self._decoded[ticket] = TicketNote(tuple(map(RuleMetric._make, metrics)), hindrance)
        return self._decoded[ticket]

    def __iter__(self) -> Iterator[int]:
        return iter(self._stored)

    def __len__(self) -> int:
        return len(self._stored)


def read(tickets: Iterable[int]) -> Notes:
    wanted = set(tickets)
    rows = bulk.execute(_STORED) if wanted else ()
    return Notes({row[0]: row[1:] for row in rows if row[0] in wanted})


@query
def of_ticket(ticket: int) -> TicketNote:
    found = bulk.execute(f"{_STORED} WHERE ticket = ?", (ticket,))
    return Notes({row[0]: row[1:] for row in found}).get(ticket, TicketNote())


def write(masker: Masker, metrics: Mapping[int, Metrics], blockers: Mapping[int, Blocker]) -> None:
    """Adds one search's metrics to each ticket's, and replaces what hinders it."""
    earlier = read(metrics)
    rows = [
        (
            ticket,
            json.dumps(summed(earlier.get(ticket, TicketNote()).metrics, latest)),
            json.dumps(_in_words(masker, blockers[ticket]), ensure_ascii=False)
            if ticket in blockers
            else None,
        )
        for ticket, latest in metrics.items()
    ]
    replacing = (
        "ON CONFLICT (ticket) DO UPDATE SET metrics = excluded.metrics, hindrance = excluded.hindrance"
    )
    bulk.insert("ticket_note", ("ticket", "metrics", "hindrance"), rows, replacing)


def keep_search(masker: Masker, record: SearchRecord, at: float) -> int:
    search: int = SearchRow.create(at=at, content=player_ids.renamed_search(record.to_json(), masker.name)).id
    SearchRow.delete().where(SearchRow.id <= search - SEARCHES_KEPT).execute()
    return search


@query
def kept_search(search: int) -> tuple[SearchRecord, float]:
    """The search, with its players' present names, and when it ran."""
    row = SearchRow.get_or_none(SearchRow.id == search)
    if row is None:
        raise Refusal(f"That search is no longer kept; only the latest {SEARCHES_KEPT} are.")
    try:
        unmask = player_ids.unmasker(p["PlayerId"] for t in row.content["tickets"] for p in t["Players"])
        record = SearchRecord.from_json(player_ids.renamed_search(row.content, unmask))
    except KeyError as error:  # an erased name was also a word of the format
        raise Refusal("That search can no longer be shown, since a name in it was erased.") from error
    if record.engine != ENGINE_VERSION:
        record.trace()  # refuses unless this engine comes to the same matches
    return record, row.at


def prune() -> None:
    """Forgets all but the latest tickets to end. Whatever ended one of the others cannot be undone."""
    t = TicketRow
    latest = t.select(t.id).where(t.ended_at.is_null(False)).order_by(-t.ended_at, -t.id).limit(ENDED_KEPT)
    t.delete().where(t.ended_at.is_null(False), t.id.not_in(latest)).execute()
    TicketNoteRow.delete().where(TicketNoteRow.ticket.not_in(t.select(t.id))).execute()


def _in_words(masker: Masker, blocker: Blocker) -> Hindrance:
    found = Hindrance(blocker.cause, masker.sentence(blocker.sentence), blocker.rule or "")
    reading = blocker.reading
    if reading is None or reading.measured is None:
        return found
    measured, limit = figure(reading.measured), figure(reading.limit)
    if measured == limit:  # rounding would hide the difference
        measured, limit = str(reading.measured), str(reading.limit)
    words = map(masker.sentence, (reading.subject, measured, reading.relation, limit))
    return Hindrance(*found[:3], *words)
