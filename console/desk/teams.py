"""Who plays with whom inside a battle."""

from collections.abc import Sequence
from typing import NamedTuple

from console.desk import derived
from console.desk.categories import Shape
from console.desk.core import Desk, Edit, action
from console.desk.floor import Attendee, BattleInfo, Floor, present, read_floor
from console.errors import Refusal
from console.rating.party import party_skill
from console.rating.replay import is_provisional
from console.store.models.floor import PresenceRow

Teams = Sequence[Sequence[Attendee]]


class Lineup(NamedTuple):
    teams: Teams
    left_out: Sequence[Attendee] = ()


def draw(desk: Desk, floor: Floor, battle: BattleInfo, override: bool = False) -> Lineup:
    """The teams in which the seated players would start. With `override`, parties may be split."""
    return Lineup(battle.teams or even_teams(desk, floor, battle, keep_parties=not override))


def even_teams(desk: Desk, floor: Floor, battle: BattleInfo, keep_parties: bool = True) -> Teams:
    category, players = battle.category, battle.players
    if category.shape is Shape.COOP:
        return [players]
    if category.shape is Shape.FREE_FOR_ALL or len(players) == 2:
        return [[player] for player in players]
    from console.rating.balance import Entrant, balance  # brings numpy, which start-up can do without

    with desk.reading():
        replay = derived.resume(category.id, category.rating, [player.id for player in players])
    # A party that fills the battle came to play each other.
    keep_parties = keep_parties and len({player.party for player in players}) > 1
    entrants = [
        Entrant(
            player.name,
            player.ratings[category.key],
            player.party if keep_parties else None,
            is_provisional(category.rating, replay.form_of(player.id)),
        )
        for player in players
    ]
    rules, by_name = floor.rules, {player.name: player for player in players}
    sides = balance(
        entrants,
        on=category.rating.balance_on,
        exponent=rules.party_exponent,
        solo_from=rules.party_solo_from,
    )
    return [[by_name[entrant.name] for entrant in side] for side in sides]


def team_skill(floor: Floor, battle: BattleInfo, team: Sequence[Attendee]) -> int:
    ratings = [player.ratings[battle.category.key] for player in team]
    return party_skill(ratings, floor.rules.party_exponent, floor.rules.party_solo_from)


def win_chance(desk: Desk, battle: BattleInfo) -> float | None:
    """The first team's, if there are two and the game is rated."""
    sides = [[player.id for player in team] for team in battle.teams]
    if len(sides) != 2 or not battle.category.rating.rated:
        return None
    with desk.reading():
        replay = derived.resume(battle.category.id, battle.category.rating, sides[0] + sides[1])
    return replay.win_chance(sides[0], sides[1], desk.clock())


@action
def swap(edit: Edit, player: int, rival: int) -> str:
    pair = present(edit.desk, read_floor(edit.desk), [player, rival])
    one, other = pair[0], pair[-1]
    if one.battle != other.battle or None in (one.team, other.team) or one.team == other.team:
        raise Refusal(f"{one.name} and {other.name} are not on opposite teams of one battle.")
    edit.update(PresenceRow, one.presence, team=other.team)
    edit.update(PresenceRow, other.presence, team=one.team)
    return f"Swap {one.name} and {other.name}"
