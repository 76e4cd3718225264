"""Who plays with whom inside a battle."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from console.desk.core import rating_backlog
from console.desk.core.action import Desk, Edit, action
from console.desk.floor.refereeing import Officials, overruling
from console.desk.floor.state import Attendee, BattleInfo, present, read_floor
from console.errors import Refusal
from console.lobby import Player, Shape, Sides
from console.rating.replay import is_provisional
from console.referee.gathering import gather, parties_of, players_of
from console.referee.referee import Cause, Objection
from console.store.models.floor import PresenceRow

Teams = Sequence[Sequence[Attendee]]

REDRAWS = 6  # different sides that Redraw goes through before it is back at the best
_MENDED_BY_LEAVING_OUT = (Cause.NUMBERS, Cause.PARTY, Cause.BARRED)


class Lineup(NamedTuple):
    teams: Teams  # none if they cannot start
    left_out: Sequence[Attendee] = ()
    objection: Objection | None = None  # why not all of them can play


class Odds(NamedTuple):
    chance: float  # the first side's
    strengths: tuple[int, int]  # the figures that it comes from: the stronger side has the better chance


def draw(officials: Officials, battle: BattleInfo, override: bool = False) -> Lineup:
    """The teams in which the seated players would start. With `override`, the referee is overruled."""
    if battle.in_tournament:  # it asks the referee itself, about less
        return Lineup(battle.teams)
    players = officials.players(battle.category, battle.players)
    referee = officials.referee(battle)
    if battle.teams:
        if battle.reserved:  # the rule set has had its say, with the expansions of that moment
            sides = [officials.players(battle.category, team) for team in battle.teams]
            objection = referee.objection_to_company(players) or referee.objection_to_lineup(sides)
        else:
            objection = officials.objection_to_sides(battle, battle.teams)
        return Lineup(() if objection and not override else battle.teams, (), objection)
    objection = referee.objection(players)
    if objection and override:
        return Lineup(_attendees(battle, referee.forced_sides(players)), (), objection)
    if objection and objection.cause in _MENDED_BY_LEAVING_OUT:
        if not (game := gather(referee, [], parties_of(players), len(players))):
            return Lineup((), (), _root_cause(officials, battle, objection))
        players = players_of(game)
    elif objection:
        return Lineup((), (), objection)
    teams = next(_lawful_teams(officials, battle, players))
    playing = {player.name for player in players}
    return Lineup(teams, [sitter for sitter in battle.players if sitter.name not in playing], objection)


def drawn(officials: Officials, battle: BattleInfo, override: bool = False) -> Lineup:
    """As `draw`, but refuses if they cannot start."""
    lineup = draw(officials, battle, override)
    if not lineup.teams:
        raise _cannot_start(battle, lineup.objection)
    return lineup


def odds(desk: Desk, battle: BattleInfo, teams: Teams = ()) -> Odds | None:
    """For its own teams unless others are given. None unless there are two, and the game is rated."""
    teams, category = teams or battle.teams, battle.category
    if len(teams) != 2 or not category.rating.rated:
        return None
    one, other = ([player.id for player in team] for team in teams)
    with desk.reading():
        replay = rating_backlog.resume(category.id, category.rating, one + other)
    now = desk.clock()
    # In the classic model with equal sides, these are simply each side's ratings added up.
    middle = sum(player.ratings[category.key] for team in teams for player in team) / 2
    lead = category.rating.scale * (replay.outlook(one, now)[0] - replay.outlook(other, now)[0])
    return Odds(replay.win_chance(one, other, now), (round(middle + lead / 2), round(middle - lead / 2)))


def can_vary(battle: BattleInfo) -> bool:
    """Whether its players could be on other sides than they are, or would be."""
    if battle.in_tournament or (battle.series and battle.series.games):
        return False
    if battle.teams:
        return 1 < len(battle.teams) < len(battle.players)
    return battle.category.shape is Shape.TWO_TEAMS and len(battle.players) > 2


@action
def redraw(edit: Edit, battle: int) -> str:
    """The best lawful sides; or, if it has those, the next best."""
    floor = read_floor(edit.desk)
    info, officials = floor.battle(battle), Officials(edit.desk, floor)
    if not info.running and (obstacle := floor.obstacle(info)):
        raise Refusal(f"{info.name} {obstacle}.")
    _check_open_to_change(info)
    players = officials.players(info.category, info.players)
    options = list(islice(_lawful_teams(officials, info, players), REDRAWS))
    if not options:
        raise _cannot_start(info, officials.referee(info).objection(players))
    current = {frozenset(player.id for player in team) for team in info.teams}
    same = [{frozenset(player.id for player in team) for team in teams} == current for teams in options]
    if all(same):
        raise Refusal(f"No other sides are lawful in {info.name}.")
    chosen = options[(same.index(True) + 1) % len(options) if any(same) else 0]
    for number, team in enumerate(chosen):
        edit.update(PresenceRow, [player.presence for player in team], team=number)
    return f"{'Redraw' if current else 'Draw'} the teams of {info.name}"


@action
def swap(edit: Edit, player: int, rival: int) -> str:
    pair = present(edit.desk, read_floor(edit.desk), [player, rival])
    one, other = pair[0], pair[-1]
    if one.battle != other.battle or None in (one.team, other.team) or one.team == other.team:
        raise Refusal(f"{one.name} and {other.name} are not on opposite teams of one battle.")
    _check_open_to_change(read_floor(edit.desk).battles[one.battle or 0])
    edit.update(PresenceRow, one.presence, team=other.team)
    edit.update(PresenceRow, other.presence, team=one.team)
    floor = read_floor(edit.desk)
    battle = floor.battles[one.battle or 0]
    objection = Officials(edit.desk, floor).objection_to_sides(battle, battle.teams) if battle.teams else None
    return f"Swap {one.name} and {other.name}{overruling(objection)}"


def _check_open_to_change(battle: BattleInfo) -> None:
    if battle.in_tournament:
        raise Refusal(f"{battle.name} has a tournament match, so its teams stay as they are.")
    if battle.series and battle.series.games:
        raise Refusal(f"The series in {battle.name} is under way, so its teams stay as they are.")


def _lawful_teams(officials: Officials, battle: BattleInfo, players: Sequence[Player]) -> Iterator[Teams]:
    category, remembered = battle.category, battle.players if can_vary(battle) else ()
    with officials.desk.reading():
        replay = rating_backlog.resume(category.id, category.rating, [each.id for each in remembered])
    newcomers = {
        each.name for each in remembered if is_provisional(category.rating, replay.state_of(each.id))
    }
    for sides in officials.referee(battle, remembered).lawful_sides(players, newcomers):
        yield _attendees(battle, sides)


def _root_cause(officials: Officials, battle: BattleInfo, objection: Objection) -> Objection:
    """An odd number is not what is in the way if one player fewer would break another rule."""
    if objection.cause is Cause.NUMBERS:
        other = officials.referee(battle).objection(officials.players(battle.category, battle.players[:-1]))
        if other and other.cause is not Cause.NUMBERS:
            return other
    return objection


def _attendees(battle: BattleInfo, sides: Sides) -> Teams:
    by_name = {player.name: player for player in battle.players}
    return [[by_name[name] for name in side] for side in sides]


def _cannot_start(battle: BattleInfo, objection: Objection | None) -> Refusal:
    return Refusal(f"{battle.name} cannot start: {objection.clause if objection else 'it has no sides'}.")
