"""Reading results: one at a time, or a page of those that match a search."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from console.desk.core import rating_backlog
from console.desk.core.action import Desk, query
from console.desk.core.rating_backlog import Moment
from console.desk.ladder import results, scores
from console.desk.ladder.results import NewResult
from console.desk.league import categories
from console.errors import Refusal
from console.names import name_key
from console.rating.replay import shown_rating
from console.store import bulk
from console.store.models.results import AmendmentRow

PAGE = 100
MAX_WORDS = 8
RARE = 5000  # fewer matches are looked up; with more, the log is walked until the page is full
SAMPLED = 2000  # how many of the latest results are tried, to guess whether a walk will be short
COUNTED = 20_000  # words with more matches are taken to be equally common
_RESULT_COLUMNS = (  # in the order of Logged's fields
    "id",
    "category_id",
    "played_at",
    "walkover",
    "voided",
    "score",
    "note",
    "battle",
    "seconds",
    "recorded_by",
    "recorded_at",
)
_NAMED = (
    "SELECT id FROM player WHERE (listed AND key LIKE ? ESCAPE '!') OR name LIKE ? ESCAPE '!' "
    "UNION ALL SELECT player_id FROM alias WHERE key LIKE ? ESCAPE '!'"
)

Condition = tuple[str, list[Any]]


class _Term(NamedTuple):
    source: Condition  # selects the ids of the results that match
    test: Condition  # whether one result does


class Participant(NamedTuple):
    player: int
    name: str
    team: int
    rank: int
    level: int
    forfeit: bool


class Logged(NamedTuple):
    id: int
    category: int
    played_at: float
    walkover: bool
    voided: bool
    score: str
    note: str
    battle: str
    seconds: float | None
    recorded_by: str
    recorded_at: float
    amended: bool
    sides: Sequence[Sequence[Participant]]

    @property
    def moment(self) -> Moment:
        return self.played_at, self.id

    @property
    def parts(self) -> list[Participant]:
        """The best placed first."""
        return sorted((part for side in self.sides for part in side), key=lambda part: part.rank)

    @property
    def plain(self) -> NewResult:
        return NewResult(
            [[part.player for part in side] for side in self.sides],
            [side[0].rank for side in self.sides],
            self.played_at,
            forfeits={part.player for part in self.parts if part.forfeit},
            walkover=self.walkover,
            score=self.score,
            note=self.note,
        )

    @property
    def headline(self) -> str:
        return results.headline(self.plain, {part.player: part.name for part in self.parts})

    @property
    def headline_score(self) -> str:
        return scores.winner_first(self.score, [side[0].rank for side in self.sides])


class Amendment(NamedTuple):
    at: float
    actor: str
    action: str
    details: str


class Recent(NamedTuple):
    by_player: dict[int, int]  # the result that was recorded last, of those played lately
    revision: int  # rises whenever any result is amended


@dataclass(frozen=True)
class ResultFilter:
    text: str = ""  # each word must be in a player's name or alias, or in the note
    category: int | None = None
    since: float | None = None
    before: float | None = None


class LogPage(NamedTuple):
    """Newest first. `newer` and `older` are where the neighbouring pages start, if there are any."""

    results: list[Logged]
    newer: Moment | None
    older: Moment | None


@query
def get(result: int) -> Logged:
    for found in _read([result]):
        return found
    raise Refusal("That result no longer exists.")


@query
def find(result: int) -> Logged | None:
    return next(iter(_read([result])), None)


@query
def recent(since: float) -> Recent:
    latest = bulk.execute(
        "SELECT e.player_id, max(r.id) FROM result r CROSS JOIN entry e ON e.result_id = r.id "
        "WHERE r.played_at >= ? GROUP BY +e.player_id",
        (since,),
    )
    by_player = dict(latest)
    [(revision,)] = bulk.execute("SELECT coalesce(max(id), 0) FROM amendment")
    return Recent(by_player, revision)


@query
def page(search: ResultFilter, start: Moment = rating_backlog.END) -> LogPage:
    """Pages are found by where they start and never by an offset, so the last is as quick as the first."""
    conditions = _conditions(search)
    found = _moments([*conditions, ("(played_at, id) <= (?, ?)", [*start])], "DESC", PAGE + 1)
    newer = []
    if start != rating_backlog.END:
        newer = _moments([*conditions, ("(played_at, id) > (?, ?)", [*start])], "ASC", PAGE + 1)
    newer_start = newer[PAGE - 1] if len(newer) > PAGE else rating_backlog.END
    older_start = found[PAGE] if len(found) > PAGE else None
    return LogPage(_read([result for _, result in found[:PAGE]]), newer_start if newer else None, older_start)


@query
def has_later(category: int, moment: float) -> bool:
    """Whether a result played at that moment would come before one that is in the log."""
    return bool(_moments([("category_id = ? AND played_at > ?", [category, moment])], "DESC", 1))


@query
def amendments(result: int) -> list[Amendment]:
    """Oldest first."""
    found = AmendmentRow.select(*(getattr(AmendmentRow, name) for name in Amendment._fields))
    ordered = found.where(AmendmentRow.result == result).order_by(AmendmentRow._meta.primary_key)
    return [Amendment(*row) for row in bulk.rows(ordered)]


def rating_changes(desk: Desk, result: Logged) -> dict[int, tuple[int, int]] | None:
    """Each player's rating before and after it. Empty if it is not rated, and None until it is replayed."""
    with desk.reading():
        settings = categories.get(desk, result.category).rating
        if result.voided or result.walkover or not settings.rated or len(result.sides) < 2:
            return {}
        behind = "SELECT 1 FROM backlog WHERE category = ? AND (played_at, result) <= (?, ?)"
        if bulk.exists(behind, (result.category, *result.moment)):
            return None
        players = [part.player for part in result.parts]
        before, after = (
            rating_backlog.resume(result.category, settings, players, (result.played_at, result.id + step))
            for step in (0, 1)
        )
    return {
        p: (shown_rating(settings, before.state_of(p)), shown_rating(settings, after.state_of(p)))
        for p in players
    }


def _conditions(search: ResultFilter) -> list[Condition]:
    limits = {
        "category_id = ?": search.category,
        "played_at >= ?": search.since,
        "played_at < ?": search.before,
    }
    words = list(dict.fromkeys(search.text.replace("\0", " ").split()))[:MAX_WORDS]
    conditions: list[Condition] = [(sql, [value]) for sql, value in limits.items() if value is not None]
    return conditions + _matching([word[: results.MAX_NOTE] for word in words])


def _matching(words: Sequence[str]) -> list[Condition]:
    """The ids of the results with all the words, if they are few; else tests for a walk through the log."""
    terms = _terms(words)
    if not terms or (len(terms) > 1 and _often_meet(terms)):
        return [term.test for term in terms]
    counts = [_frequency(term) for term in terms] if len(terms) > 1 else [0]
    listed = [term for term, n in zip(terms, counts, strict=True) if n < COUNTED] or terms[:1]
    source = " INTERSECT ".join(f"SELECT id FROM ({term.source[0]})" for term in listed)
    values = [value for term in listed for value in term.source[1]]
    if others := [term.test for term in terms if term not in listed]:
        tests, more = _all_of(others)
        source = f"SELECT result.id FROM ({source}) hit CROSS JOIN result ON result.id = hit.id WHERE {tests}"
        values += more
    found = [str(result) for (result,) in bulk.execute(f"{source} LIMIT {RARE}", values)]
    if len(found) < RARE:
        return [(f"id IN ({', '.join(found) or 0})", [])]
    return [term.test for term in terms]


def _terms(words: Sequence[str]) -> list[_Term]:
    """The words that are in nobody's name make one term, so that the notes are read once for them all."""
    terms, in_notes_only = [], []
    for word in words:
        names, (noted, notes) = [_pattern(name_key(word) or word)] * 3, _noted(word)
        if not list(bulk.execute(f"{_NAMED} LIMIT 1", names)):
            in_notes_only.append((noted, notes))
            continue
        entries = f"SELECT result_id AS id FROM entry WHERE player_id IN ({_NAMED})"
        # The unary plus stops SQLite from using the index by player, so it looks up by result.
        played = f"EXISTS (SELECT 1 FROM entry WHERE result_id = result.id AND +player_id IN ({_NAMED}))"
        source = f"{entries} UNION ALL SELECT id FROM result WHERE {noted}"
        terms.append(_Term((source, names + notes), (f"({noted} OR {played})", notes + names)))
    if in_notes_only:
        noted, notes = _all_of(in_notes_only)
        terms.append(_Term((f"SELECT id FROM result WHERE {noted}", notes), (noted, notes)))
    return terms


def _noted(word: str) -> Condition:
    # LIKE ignores the case of ASCII letters only.
    spellings = [word] if word.isascii() else {word, word.lower(), word.upper(), word.capitalize()}
    likes = " OR ".join(["note LIKE ? ESCAPE '!'"] * len(spellings))
    return f"note != '' AND ({likes})", [_pattern(spelling) for spelling in spellings]


def _often_meet(terms: Sequence[_Term]) -> bool:
    """Whether the results stored last fill a page, so that a walk will soon be over."""
    tests, values = _all_of([term.test for term in terms])
    recent = f"id > (SELECT max(id) FROM result) - {SAMPLED}"
    found = bulk.execute(f"SELECT id FROM result WHERE {recent} AND {tests} LIMIT {PAGE}", values)
    return len(list(found)) == PAGE


def _frequency(term: _Term) -> int:
    source, values = term.source
    [(matches,)] = bulk.execute(f"SELECT count(*) FROM ({source} LIMIT {COUNTED})", values)
    return int(matches)


def _all_of(conditions: Sequence[Condition]) -> Condition:
    return " AND ".join(sql for sql, _ in conditions), [value for _, values in conditions for value in values]


def _pattern(word: str) -> str:
    return "%" + word.replace("!", "!!").replace("%", "!%").replace("_", "!_") + "%"


def _moments(conditions: Sequence[Condition], direction: str, limit: int) -> list[Moment]:
    tests, values = _all_of(conditions)
    found = bulk.execute(
        f"SELECT played_at, id FROM result WHERE {tests} "
        f"ORDER BY played_at {direction}, id {direction} LIMIT {limit}",
        values,
    )
    return [(played_at, result) for played_at, result in found]


def _read(wanted: Sequence[int]) -> list[Logged]:
    slots = bulk.slots(len(wanted)) or "0"
    entries = bulk.execute(
        "SELECT e.result_id, p.id, p.name, e.team, e.rank, e.level, e.forfeit FROM entry e "
        f"JOIN player p ON p.id = e.player_id WHERE e.result_id IN ({slots}) "
        "ORDER BY e.result_id, e.team, e.id",
        wanted,
    )
    sides: dict[int, list[list[Participant]]] = {}
    for (result, _), side in itertools.groupby(entries, key=lambda entry: (entry[0], entry[3])):
        sides.setdefault(result, []).append([Participant(*entry[1:]) for entry in side])
    amended = {
        row[0] for row in bulk.execute(f"SELECT result FROM amendment WHERE result IN ({slots})", wanted)
    }
    rows = {row[0]: row for row in bulk.fetch("result", _RESULT_COLUMNS, wanted)}
    return [Logged._make((*rows[i], i in amended, sides[i])) for i in wanted if i in rows]
