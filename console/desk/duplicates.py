"""Which of a file's matches the database already holds."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from datetime import timedelta
from itertools import chain

from console.desk.core import query
from console.desk.results import NewResult
from console.desk.stored_results import stored_results
from console.files.cells import score_pairs
from console.store import bulk
from console.store.models.imports import UndatedRow
from console.store.models.results import ResultRow


@query
def already_stored(categories: Sequence[int], incoming: Sequence[NewResult]) -> set[int]:
    """Their positions. Each stored result pairs with one row only, so two identical rows are two matches."""
    used = [each for each in categories if ResultRow.select().where(ResultRow.category == each).exists()]
    if not used:
        return set()
    times = [result.played_at for result in incoming if result.played_at is not None]
    span = (min(times) - 1, max(times) + 1) if times and len(times) == len(incoming) else ()
    undated = {result for (result,) in bulk.rows(UndatedRow.select(UndatedRow.result))}
    waiting: dict[Hashable, list[int]] = defaultdict(list)
    for position in reversed(range(len(incoming))):
        result = incoming[position]
        waiting[_content(result), _instant(result)].append(position)
    found = set()
    for result_id, _, stored in chain(*(stored_results(category, *span) for category in used)):
        content = _content(stored)
        rows = waiting.get((content, _instant(stored))) or (
            result_id in undated and waiting.get((content, None))
        )
        if rows:
            found.add(rows.pop())
    return found


def _content(result: NewResult) -> Hashable:
    """A note, the spelling of the score, or having been voided does not make it another match."""
    places = sorted(set(result.ranks)) if len(result.ranks) > 1 else [1, *result.ranks]
    sides = sorted(
        (places.index(rank), *sorted(team)) for team, rank in zip(result.teams, result.ranks, strict=True)
    )
    return *sides, result.walkover, bool(result.forfeits), score_pairs(result.score) or result.score


def _instant(result: NewResult) -> timedelta | None:
    # Rounded to the microsecond, as an export writes it.
    return None if result.played_at is None else timedelta(seconds=result.played_at)
