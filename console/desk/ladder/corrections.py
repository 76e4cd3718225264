"""Correcting and voiding results, and what that did to the ratings."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from console.desk.core import rating_backlog
from console.desk.core.action import Desk, Edit, action
from console.desk.ladder import result_log, results
from console.desk.ladder.results import NewResult
from console.desk.league import categories, roster
from console.rating import stored_state
from console.rating.replay import raw_points
from console.store import bulk
from console.store.models.ratings import StandingRow
from console.store.models.results import EntryRow, ResultRow
from console.words import count


class RatingFigures(NamedTuple):
    skill: int
    points: float  # raw


Ratings = Mapping[tuple[int, int], RatingFigures]  # by category and player


class RatingShift(NamedTuple):
    category: int
    player: int
    name: str
    before: RatingFigures | None  # None without any result that counts
    after: RatingFigures | None

    @property
    def size(self) -> float:
        return abs(self.after.skill - self.before.skill) if self.before and self.after else float("inf")


@action
def correct(edit: Edit, result: int, category: int, new: NewResult) -> str:
    """Its battle, its length, whether it is void and the levels of those who stay in it are kept."""
    old = result_log.get(edit.desk, result)
    info = categories.get(edit.desk, category)
    levels = results.vet(edit, info, [new])
    if category != old.category or len({part.rank for part in old.parts}) > 1:  # an old draw may stay one
        info.check_draw(new.ranks)
    edit.update(
        ResultRow,
        result,
        category=category,
        played_at=old.played_at if new.played_at is None else new.played_at,
        walkover=new.walkover,
        score=new.score,
        note=new.note,
    )
    # Entries are matched by player, because a later split finds its own by their ids.
    entries = {row.player_id: row.id for row in EntryRow.select().where(EntryRow.result == result)}
    edit.delete(EntryRow, [entry for player, entry in entries.items() if player not in levels])
    numbers = {frozenset(part.player for part in side): side[0].team for side in old.sides}
    if numbers.keys() != set(map(frozenset, new.teams)):  # the same sides in another order are no change
        numbers = {frozenset(team): number for number, team in enumerate(new.teams)}
    for team, rank in zip(new.teams, new.ranks, strict=True):
        for player in team:
            place = {"team": numbers[frozenset(team)], "rank": rank, "forfeit": player in new.forfeits}
            if player in entries:
                edit.update(EntryRow, entries[player], **place)
            else:
                edit.insert(EntryRow, result=result, player=player, level=levels[player], **place)
    return f"Correct: {results.headline(new, roster.names_of(edit.desk, new.players))}"


@action
def set_voided(edit: Edit, chosen: Sequence[int], voided: bool) -> str:
    """A void result stays in the log, and counts for nothing."""
    what = result_log.get(edit.desk, chosen[0]).headline if len(chosen) == 1 else count(len(chosen), "result")
    edit.update(ResultRow, chosen, voided=voided)
    return f"{'Void' if voided else 'Restore'}: {what}"


def ratings(desk: Desk) -> Ratings:
    """Everybody's, to hold against later ones."""
    found, now, s = {}, desk.clock(), StandingRow
    with desk.reading():
        for category in categories.listed(desk):
            timeline = rating_backlog.timeline(category.id)
            standings = s.select(s.player, s.rating, s.state).where(s.category == category.id)
            for player, rating, stored in bulk.rows(standings):
                state = timeline.brought_forward(category.rating, player, stored_state.unpack(stored))
                found[category.id, player] = RatingFigures(
                    rating, round(raw_points(category.rating, state, now), 2)
                )
    return found


def shifts_since(desk: Desk, before: Ratings) -> list[RatingShift] | None:
    """The largest first. None while the replay is still under way."""
    with desk.reading():
        if rating_backlog.is_behind(desk.store):
            return None
        after = ratings(desk)
        moved = [key for key in before.keys() | after.keys() if before.get(key) != after.get(key)]
        names = {row[0]: row[1] for row in bulk.fetch("player", ("id", "name"), [key[1] for key in moved])}
    shifts = [
        RatingShift(*key, names[key[1]], before.get(key), after.get(key)) for key in moved if key[1] in names
    ]
    return sorted(shifts, key=lambda shift: (-shift.size, shift.name.casefold()))
