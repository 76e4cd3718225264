"""Who could take a seat that has fallen free."""

from collections.abc import Iterator, Sequence

from console.desk.core.action import query
from console.desk.floor import lengths
from console.desk.floor.refereeing import Officials
from console.desk.floor.state import Attendee, BattleInfo, Floor
from console.lobby import State, eligibility
from console.referee.referee import Cause, Objection
from console.store import bulk


def suitable(officials: Officials, battle: BattleInfo, leaver: Attendee | None = None) -> Iterator[Attendee]:
    """Those who could be seated there, in the leaver's place if there is one. Longest wait first."""
    floor, now = officials.floor, officials.desk.clock()
    stayers = _stayers(battle, leaver)
    too_long = lengths.too_long(officials.desk, floor)
    searching = _searching(officials.desk, battle.category.id)
    for waiter in () if battle.in_tournament else floor.waiting:
        if (
            _is_free(floor, battle, waiter)
            and (waiter.ticket is None or waiter.ticket in searching)
            and battle.category.key not in too_long.get(waiter.id, ())
            and waiter.just_left(now) != battle.id
            and eligibility.may_play(waiter, battle.category)
            and all(_is_near(floor, battle, waiter, stayer, now) for stayer in stayers)
            and not objection(officials, battle, waiter, leaver)
        ):
            yield waiter


def objection(
    officials: Officials, battle: BattleInfo, newcomer: Attendee, leaver: Attendee | None
) -> Objection | None:
    """The referee's, unless it is to their number, which one who steps in does not spoil."""
    if leaver and leaver.state is State.PLAYING:
        sides = [[newcomer if player.id == leaver.id else player for player in team] for team in battle.teams]
        found = officials.objection_to_sides(battle, sides)
        if found == officials.objection_to_sides(battle, battle.teams):  # the operator overruled it before
            return None
    else:
        group = officials.players(battle.category, [*_stayers(battle, leaver), newcomer])
        found = officials.referee(battle).objection(group)
    return found if found and found.cause is not Cause.NUMBERS else None


@query
def _searching(category: int) -> set[int]:
    """The tickets for this very game that have no match yet. A seat in it is just what they wait for."""
    open_tickets = "SELECT id FROM ticket WHERE category_id = ? AND ended_at IS NULL AND matched_at IS NULL"
    return {ticket for (ticket,) in bulk.execute(open_tickets, [category])}


def _stayers(battle: BattleInfo, leaver: Attendee | None) -> Sequence[Attendee]:
    players = battle.playing if leaver and leaver.state is State.PLAYING else battle.seated
    return [player for player in players if leaver is None or player.id != leaver.id]


def _is_free(floor: Floor, battle: BattleInfo, waiter: Attendee) -> bool:
    if waiter.pinned or waiter.reserved or waiter.battle == battle.id:
        return False
    if sum(mate.state is State.READY for mate in floor.party_of(waiter)) > 1:
        return False
    if waiter.battle is None:
        return True
    own = floor.battles[waiter.battle]
    stuck = own.managed and (own.running or own.lacks > 0)
    return stuck and waiter.preference(battle.category.key) >= waiter.preference(own.category.key)


def _is_near(floor: Floor, battle: BattleInfo, one: Attendee, other: Attendee, now: float) -> bool:
    category = battle.category
    if category.rating_gap is None:
        return True
    widening = floor.rules.widening(now - min(one.waiting_since, other.waiting_since))
    return abs(one.ratings[category.key] - other.ratings[category.key]) <= category.rating_gap + widening
