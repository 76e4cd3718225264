"""Results that players report. One counts once the other side agrees, or the operator confirms it."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from console.desk.core.action import Desk, Edit, action
from console.desk.floor import games, messages
from console.desk.floor.state import Attendee, BattleInfo, Floor, present, read_floor
from console.desk.ladder import results
from console.desk.ladder.results import NewResult
from console.errors import Refusal
from console.lobby import State
from console.store import bulk
from console.store.models.lan import VoteRow
from console.words import listing

Ranks = tuple[int, ...]
NOT_SO: Ranks = ()  # a vote against what was reported, without another version


@dataclass(frozen=True)
class ReportedResult:
    battle: BattleInfo
    votes: Mapping[int, Ranks]  # by player, earliest first

    @property
    def versions(self) -> list[Ranks]:
        return [ranks for ranks in dict.fromkeys(self.votes.values()) if ranks]

    @property
    def disputed(self) -> bool:
        return len(set(self.votes.values())) > 1

    def backers(self, ranks: Ranks) -> list[Attendee]:
        return [player for player in self.battle.playing if self.votes.get(player.id) == ranks]

    def account(self, ranks: Ranks) -> str:
        """'Ana beat Bo, says Ana (disputed by Bo)'."""
        backers = [player.name for player in self.backers(ranks)]
        against = [p.name for p in self.battle.playing if self.votes.get(p.id, ranks) != ranks]
        said = (
            f"{in_words(self.battle, ranks)}, {'says' if len(backers) == 1 else 'say'} {listing(backers, 3)}"
        )
        return f"{said} (disputed by {listing(against, 3)})" if against else said

    @property
    def agreed(self) -> bool:
        """Nobody objects, and more than half of the sides agree. A lone team needs two of its players."""
        if self.disputed or not self.versions:
            return False
        backers, sides = self.backers(self.versions[0]), len(self.battle.teams)
        return len(backers) > 1 if sides == 1 else 2 * len({player.team for player in backers}) > sides


def game_of(battle: BattleInfo) -> str:
    """Tells this game from the battle's next one, and from itself with other teams."""
    lineup = [sorted(player.id for player in team) for team in battle.teams]
    in_series = (len(battle.series.games),) if battle.series else ()
    return hashlib.sha256(repr((battle.id, battle.started_at, lineup, *in_series)).encode()).hexdigest()[:12]


def _check_game(battle: BattleInfo, game: str | None) -> None:
    if game is not None and game != game_of(battle):
        raise Refusal(f"That game is over, or its teams have changed. {battle.name} has moved on.")


def in_words(battle: BattleInfo, ranks: Sequence[int], reader: int | None = None) -> str:
    """The player who is the `reader` is called "you"."""
    result = NewResult([[player.id for player in team] for team in battle.teams], ranks)
    return results.headline(result, {p.id: "you" if p.id == reader else p.name for p in battle.playing})


def open_reports(desk: Desk, floor: Floor) -> dict[int, ReportedResult]:
    """By battle. Votes on a game that has ended are ignored, and count again if its end is undone."""
    running = {battle.id: battle for battle in floor.battles.values() if battle.running}
    votes: dict[int, dict[int, Ranks]] = {}
    with desk.reading():
        for battle, game, player, ranks in bulk.execute(
            "SELECT battle, game, player, ranks FROM vote ORDER BY id"
        ):
            if battle in running and game_of(running[battle]) == game:
                votes.setdefault(battle, {})[player] = tuple(json.loads(ranks))
    reports = {battle: ReportedResult(floor.battles[battle], cast) for battle, cast in votes.items()}
    return {battle: report for battle, report in reports.items() if report.versions}


@action
def report(edit: Edit, player: int, ranks: Sequence[int], game: str | None = None) -> str:
    """Agreeing is reporting the same. A player's new report replaces their earlier one."""
    floor, attendee, battle = _playing(edit, player, game)
    teams = [[member.id for member in team] for team in battle.teams]
    results.check(NewResult(teams, ranks), {p.id: p.name for p in battle.playing}, edit.now)
    battle.category.check_draw(ranks)
    ranks = _plain(ranks)
    _vote(edit, battle, player, ranks)
    if open_reports(edit.desk, floor)[battle.id].agreed:
        return confirm.within(edit, battle.id, ranks)
    return f"{attendee.name} reports from {battle.name}: {in_words(battle, ranks)}"


@action
def dispute(edit: Edit, player: int, game: str | None = None) -> str:
    floor, attendee, battle = _playing(edit, player, game)
    found = open_reports(edit.desk, floor).get(battle.id)
    if found is None or not any(ranks for voter, ranks in found.votes.items() if voter != player):
        raise Refusal(f"Nobody else has reported a result for {battle.name}.")
    _vote(edit, battle, player, NOT_SO)
    return f"{attendee.name} disputes the report from {battle.name}"


@action
def concede(edit: Edit, player: int, game: str | None = None) -> str:
    """Counts at once in a duel. Nobody can give up for their team mates, so in a team it is a report."""
    _, attendee, battle = _playing(edit, player, game)
    if len(battle.teams) > 2:
        raise Refusal(f"{battle.name} goes on without you. Report its winner when it ends.")
    ranks = [2 if attendee in team else 1 for team in battle.teams]
    if (attendee,) in battle.teams:
        return confirm.within(edit, battle.id, ranks)
    return report.within(edit, player, ranks)


@action
def confirm(
    edit: Edit,
    battle: int,
    ranks: Sequence[int],
    game: str | None = None,
    forfeit: bool = False,
    score: str = "",
) -> str:
    """With `forfeit`, whoever is last abandoned the game."""
    info = read_floor(edit.desk).battle(battle)
    _check_game(info, game)
    _clear(edit, battle)
    teams = [[player.id for player in team] for team in info.teams]
    quitters = results.quitters(teams, ranks) if forfeit and info.running else ()
    return games.finish.within(edit, battle, ranks, quitters, score)


@action
def dismiss(edit: Edit, battle: int) -> str:
    """The game goes on."""
    floor = read_floor(edit.desk)
    info = floor.battle(battle)
    if battle in open_reports(edit.desk, floor):
        text = f"The desk dismissed the report\nNothing counted. Report again when {info.name} ends."
        messages.tell(edit, (player.id for player in info.playing), text)
    _clear(edit, battle)
    return f"Dismiss the report from {info.name}"


def _playing(edit: Edit, player: int, game: str | None) -> tuple[Floor, Attendee, BattleInfo]:
    floor = read_floor(edit.desk)
    [attendee] = present(edit.desk, floor, [player])
    if attendee.state is not State.PLAYING or attendee.battle is None:
        raise Refusal(f"{attendee.name} is not playing.")
    _check_game(floor.battles[attendee.battle], game)
    return floor, attendee, floor.battles[attendee.battle]


def _plain(ranks: Sequence[int]) -> Ranks:
    """[1, 5] says the same as [1, 2]."""
    if len(ranks) == 1:
        return (min(2, ranks[0]),)
    return tuple(1 + sum(other < rank for other in ranks) for rank in ranks)


def _vote(edit: Edit, battle: BattleInfo, player: int, ranks: Ranks) -> None:
    game = game_of(battle)
    outdated = VoteRow.select().where(
        VoteRow.battle == battle.id, (VoteRow.player == player) | (VoteRow.game != game)
    )
    edit.delete(VoteRow, [row.id for row in outdated])
    edit.insert(VoteRow, battle=battle.id, game=game, player=player, ranks=ranks)


def _clear(edit: Edit, battle: int) -> None:
    edit.delete(VoteRow, [row.id for row in VoteRow.select().where(VoteRow.battle == battle)])
