"""Who may be named in public, and results as the public sees them."""

import itertools
from collections.abc import Collection, Mapping
from operator import itemgetter

from console.desk.ladder import scores
from console.desk.league.categories import CategoryInfo
from console.files.export.site.content import CategoryTag, Person, Result
from console.store import bulk

FORMER = Person("Former player")


def tag_of(category: CategoryInfo) -> CategoryTag:
    return CategoryTag(category.title, category.colour)


def everybody() -> dict[int, Person]:
    """By id, in order of name. Those with a rating or a game have a page. Call while reading."""
    found = bulk.execute(
        "SELECT id, name, listed, id IN (SELECT player FROM standing) FROM player ORDER BY key"
    )
    return {
        player: Person(name, player if has_page else None) if listed else FORMER
        for player, name, listed, has_page in found
    }


class Results:
    """Notes, and who recorded a result, are not read. Use it while reading."""

    def __init__(self, people: Mapping[int, Person], categories: Collection[CategoryInfo]) -> None:
        self._people = people
        self._tags = {category.id: tag_of(category) for category in categories}

    def latest(self, limit: int) -> list[Result]:
        newest = "SELECT id FROM result WHERE NOT voided ORDER BY played_at DESC, id DESC LIMIT ?"
        wanted = [result for (result,) in bulk.execute(newest, (limit,))]
        found = self.by_id(wanted)
        return [found[result] for result in wanted]

    def by_id(self, results: Collection[int]) -> dict[int, Result]:
        return {
            id: result for chunk in bulk.chunks(sorted(results)) for id, result in self._read(chunk).items()
        }

    def _read(self, results: Collection[int]) -> dict[int, Result]:
        entries = bulk.execute(
            "SELECT r.id, r.played_at, r.category_id, r.score, r.walkover, "
            "e.rank, e.team, e.player_id, e.forfeit FROM result r JOIN entry e ON e.result_id = r.id "
            f"WHERE r.id IN ({bulk.slots(len(results))}) ORDER BY r.id, e.rank, e.team, e.id",
            list(results),
        )
        found = {}
        for (result, at, category, score, walkover), grouped in itertools.groupby(
            entries, itemgetter(slice(5))
        ):
            rows = [row[5:] for row in grouped]
            sides = [
                (rank, [self._people[player] for _, _, player, _ in side])
                for (rank, _), side in itertools.groupby(rows, itemgetter(0, 1))
            ]
            by_forfeit = len(sides) == 2 and any(
                forfeit and rank > sides[0][0] for rank, _, _, forfeit in rows
            )
            how = "walkover" if walkover else "by forfeit" if by_forfeit else ""
            ranks = {team: rank for rank, team, _, _ in rows}
            told = scores.winner_first(score, [ranks[team] for team in sorted(ranks)])
            found[result] = Result(at, self._tags[category], sides, ", ".join(filter(None, (told, how))))
        return found
