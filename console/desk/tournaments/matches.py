"""Deciding a match by hand, correcting one, and marking who did not come."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from console.desk.core.action import Desk, Edit, Follower, action
from console.desk.floor import games
from console.desk.floor.state import BattleInfo, read_floor
from console.desk.ladder import corrections, result_log, results
from console.desk.ladder.results import NewResult
from console.desk.league import categories
from console.desk.tournaments import settling, state
from console.desk.tournaments.state import Tournament
from console.errors import Refusal
from console.store import bulk
from console.store.journal import deltas_of
from console.store.models.results import EntryRow
from console.store.models.tournaments import FixtureRow
from console.store.table import ChangeKind
from console.tournament.model import Match, Ranks, Record, Status
from console.words import count, listing


def would_undo(desk: Desk, tournament: int, match: str, ranks: Ranks | None) -> list[str]:
    """The ids of the matches, played or running, that `decide` would undo; or `reopen`, given None."""
    cup = state.get(desk, tournament)
    return [lost.id for lost in settling.lost_with(desk, cup, _with(cup, cup.match(match), ranks))]


@action
def decide(edit: Edit, tournament: int, match: str, ranks: Ranks, score: str = "") -> str:
    """Records a whole match, or corrects it. `ranks` is by entrant, and 1 is best.

    The matches that are undone by a correction were still played, so they stay in the ratings.
    """
    cup = settling.settle(edit, tournament)
    found = cup.match(match)
    _check(cup, found, ranks)
    lost = [] if found.is_open else settling.lost_with(edit.desk, cup, _with(cup, found, ranks))
    battle = cup.battles(read_floor(edit.desk)).get(found.meeting)
    if battle and battle.running:
        return games.finish.within(edit, battle.id, _by_team(cup, battle, ranks), score=score, whole=True)
    sides = sorted(ranks, key=ranks.__getitem__)
    teams = {side: list(cup.entrants[side].players) for side in sides}
    result = cup.fixtures[found.meeting].result
    if result is None:
        new = NewResult(list(teams.values()), [ranks[side] for side in sides], score=score)
        categories.get(edit.desk, cup.setup.category).check_draw(new.ranks)
        [result] = results.insert(edit, cup.setup.category, [new])
    else:
        old = result_log.get(edit.desk, result)
        teams |= {side: own for side, (own, _) in _sides_in(edit.desk, cup, result).items() if side in teams}
        new = NewResult(list(teams.values()), [ranks[side] for side in sides], score=score, note=old.note)
        corrections.correct.within(edit, result, old.category, new)
    settling.file_result(edit, cup, found, ranks, result)
    edit.update(FixtureRow, cup.fixtures[found.meeting].id, absent=[s for s in found.sides if s not in ranks])
    settling.settle(edit, tournament)
    headline = results.headline(
        NewResult([[s] for s in sides], new.ranks), {s: cup.entrants[s].name for s in sides}
    )
    return f"{'Correct ' if found.status is Status.DONE else ''}{cup.name}: {headline}{_undoing(lost)}"


@action
def reopen(edit: Edit, tournament: int, match: str) -> str:
    """It is to be played after all, or again. Its result becomes void."""
    cup = settling.settle(edit, tournament)
    found = cup.match(match)
    fixture = cup.fixtures[found.meeting]
    if fixture.ranks is None and not fixture.absent:
        cause = "was given up by a withdrawal" if found.walkover else "has not been played"
        raise Refusal(f"{cup.title(found)} {cause}.")
    lost = settling.lost_with(edit.desk, cup, _with(cup, found, None))
    if fixture.result is not None:
        corrections.set_voided.within(edit, [fixture.result], True)
    settling.clear(edit, cup, [found.meeting])
    settling.settle(edit, tournament)
    return f"Reopen {cup.title(found)} in {cup.name}{_undoing(lost)}"


@action
def no_show(edit: Edit, tournament: int, match: str, absent: Collection[int]) -> str:
    """Those entrants lose this match by a walkover, which is not rated. A heat goes on without them."""
    cup = settling.settle(edit, tournament)
    found = _ready(cup, match)
    if not absent or not set(absent) <= set(found.playing):
        raise Refusal(f"Choose who is absent from {cup.title(found)}.")
    fixture = cup.fixtures[found.meeting]
    edit.update(FixtureRow, fixture.id, absent=sorted({*fixture.absent, *absent}))
    settling.settle(edit, tournament)
    return f"{cup.name}: {listing([cup.entrants[each].name for each in absent])} did not turn up"


@action
def allow(edit: Edit, tournament: int, match: str) -> str:
    """Overrules the referee for one match."""
    cup = settling.settle(edit, tournament)
    found = _ready(cup, match)
    edit.update(FixtureRow, cup.fixtures[found.meeting].id, overruled=True)
    return f"Let {cup.title(found)} play in {cup.name}, overruling the referee"


def take_result(edit: Edit, fixture: int, result: int) -> None:
    """From the floor. A draw in a match that needs a winner decides nothing, so it is called again."""
    cup = state.of_fixture(edit.desk, fixture)
    match = cup.match_of(fixture) if cup else None
    if cup and match and match.status is Status.READY:
        ranks = _ranks_in(edit.desk, cup, match.playing, result)
        if _decides(match, ranks):
            settling.file_result(edit, cup, match, ranks, result)
            settling.settle(edit, cup.id)


class CorrectionFollower(Follower):
    """A result that is corrected on the Ladder or the Floor is corrected in its tournament too."""

    follows = ChangeKind.RESULTS

    def follow(self, edit: Edit) -> None:
        for result in _reranked(edit):
            for (fixture,) in list(bulk.execute("SELECT id FROM fixture WHERE result_id = ?", (result,))):
                cup = state.of_fixture(edit.desk, fixture)
                if cup and (match := cup.match_of(fixture)):
                    _follow_correction(edit, cup, match, result)


def _follow_correction(edit: Edit, cup: Tournament, match: Match, result: int) -> None:
    ranks = _ranks_in(edit.desk, cup, match.ranks, result)
    if ranks != match.ranks:
        _check(cup, match, ranks)
        lost = settling.lost_with(edit.desk, cup, _with(cup, match, ranks))
        settling.refuse_to_lose(cup, lost, " To do so, correct it in the tournament's bracket.")
        settling.file_result(edit, cup, match, ranks, result)
        settling.settle(edit, cup.id)


def _reranked(edit: Edit) -> set[int]:
    found = set()
    for delta in deltas_of(edit.patch, EntryRow):
        rank, result = delta.columns.index("rank"), delta.columns.index("result_id")
        found |= {
            new[result] for old, new in zip(delta.before, delta.after, strict=False) if old[rank] != new[rank]
        }
    return found


def _ready(cup: Tournament, match: str) -> Match:
    found = cup.match(match)
    if found.status is not Status.READY:
        raise Refusal(f"{cup.title(found)} is over.")
    return found


def _decides(match: Match, ranks: Ranks) -> bool:
    return len(ranks) > 1 and not (match.needs_winner and len(set(ranks.values())) == 1)


def _check(cup: Tournament, match: Match, ranks: Ranks) -> None:
    if len(ranks) < 2 or not set(match.playing) <= ranks.keys() <= set(match.sides):
        raise Refusal(f"Each side of {cup.title(match)} in {cup.name} needs a place.")
    if not _decides(match, ranks):
        raise Refusal(f"{cup.title(match)} in {cup.name} needs a winner.")


def _with(cup: Tournament, match: Match, ranks: Ranks | None) -> Record:
    def others(filed: Collection[str]) -> list[str]:
        return [meeting for meeting in filed if meeting != match.meeting]

    record = cup.record
    decided = {meeting: record.results[meeting] for meeting in others(record.results)}
    return replace(
        record,
        results=decided if ranks is None else decided | {match.meeting: ranks},
        absent={meeting: record.absent[meeting] for meeting in others(record.absent)},
    )


def _sides_in(desk: Desk, cup: Tournament, result: int) -> dict[int, tuple[list[int], int]]:
    """By entrant: who played for them in that result, and their rank."""
    teams: dict[tuple[int, int], list[int]] = defaultdict(list)
    with desk.reading():
        entries = "SELECT team, rank, player_id FROM entry WHERE result_id = ? ORDER BY id"
        for team, rank, player in bulk.execute(entries, (result,)):
            teams[team, rank].append(player)
    return {
        cup.entrant_of[player].id: (team, rank)
        for (_, rank), team in teams.items()
        for player in team
        if player in cup.entrant_of
    }


def _ranks_in(desk: Desk, cup: Tournament, sides: Collection[int], result: int) -> dict[int, int]:
    return {side: rank for side, (_, rank) in _sides_in(desk, cup, result).items() if side in sides}


def _by_team(cup: Tournament, battle: BattleInfo, ranks: Ranks) -> list[int]:
    by_player = {player: rank for side, rank in ranks.items() for player in cup.entrants[side].players}
    return [min(by_player.get(player.id, len(ranks) + 1) for player in team) for team in battle.teams]


def _undoing(lost: Collection[Match]) -> str:
    return f", undoing {count(len(lost), 'later match', 'later matches')}" if lost else ""
